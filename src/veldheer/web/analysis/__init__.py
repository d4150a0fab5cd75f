"""The analysis board: reading games, setting up, correcting slips and reviewing."""
