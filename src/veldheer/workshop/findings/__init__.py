"""A definition's errors and warnings."""
