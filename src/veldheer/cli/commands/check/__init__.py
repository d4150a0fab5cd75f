"""`veldheer check`."""
