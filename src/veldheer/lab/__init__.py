"""Experiments with the engine: matches and training."""
