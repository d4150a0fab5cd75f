"""A game as people play it."""
