"""The review of a game: which turns were mistakes, and what was better."""
