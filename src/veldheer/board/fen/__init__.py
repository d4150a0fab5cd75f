"""Positions as text: FEN, EPD and SFEN."""
