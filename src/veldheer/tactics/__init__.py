"""Puzzles as data: their solutions, themes and files. Nothing here needs the engine."""
