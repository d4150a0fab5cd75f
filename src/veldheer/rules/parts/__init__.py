"""The rules that a game can be composed of, one in each module. See `rules/part.py`."""
