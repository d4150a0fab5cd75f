"""Makes a puzzle of a position, and rates it."""
