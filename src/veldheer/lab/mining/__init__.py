"""Finds puzzles in many games."""
