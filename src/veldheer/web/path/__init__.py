"""The path along which a game is learned."""
