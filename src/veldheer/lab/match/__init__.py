"""Matches between two players, and their statistics."""
