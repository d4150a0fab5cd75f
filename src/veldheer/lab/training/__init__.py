"""Training a network by self-play."""
