"""A worksheet of puzzles for a class, with its answers on a sheet apart."""
