"""Sockets, and passing each change of a game on to them."""
