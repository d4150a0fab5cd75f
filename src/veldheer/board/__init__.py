"""The public board: turns, FEN, SAN, and why a move is illegal."""
