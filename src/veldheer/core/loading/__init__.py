"""Copies a definition into the tables."""
