"""What the rules pages say and show, worked out from a game's definition."""
