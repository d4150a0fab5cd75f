"""All that a server keeps in its database."""
