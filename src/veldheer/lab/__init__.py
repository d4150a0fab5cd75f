"""Experiments with the engine: matches, playtests and training."""
