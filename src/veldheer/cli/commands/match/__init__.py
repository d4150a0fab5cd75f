"""`veldheer match`."""
