"""Games with a move that cannot be played: what can be read of them, and how to mend them."""
