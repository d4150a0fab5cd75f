"""Records of games: reading PGN, KIF and CSA, the game tree, and writing PGN."""
