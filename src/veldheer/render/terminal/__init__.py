"""A position as text for a terminal."""
