"""Shogi's own formats: KIF, its short form KI2, and CSA. Sente is White."""
