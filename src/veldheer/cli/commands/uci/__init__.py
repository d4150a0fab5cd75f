"""`veldheer uci`."""
