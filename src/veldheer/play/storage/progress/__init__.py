"""What a visitor has learned: stars on the paths, and puzzles. Every call blocks its thread."""
