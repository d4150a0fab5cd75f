"""`veldheer print`."""
