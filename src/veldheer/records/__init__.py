"""Records of games: reading and writing PGN, and the game tree."""
