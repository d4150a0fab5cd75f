"""The search for the best step."""
