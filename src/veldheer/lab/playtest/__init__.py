"""Playtests: many varied games of the engine against itself, and what they say about the rules."""
