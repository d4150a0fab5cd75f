"""What the rules pages and printed sheets say and show, worked out from a definition."""
