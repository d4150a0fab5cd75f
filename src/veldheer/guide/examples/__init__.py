"""The exercises on a rules page."""
