"""The puzzle page, puzzles from a player's mistakes, and finding them for a design."""
