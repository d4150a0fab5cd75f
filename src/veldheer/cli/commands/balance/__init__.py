"""`veldheer balance`."""
