"""Game definitions: their schema, checks, geometry and tables."""
