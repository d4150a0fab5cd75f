"""The exercises of a rules page and of a path."""
