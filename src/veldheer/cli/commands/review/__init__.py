"""`veldheer review`."""
