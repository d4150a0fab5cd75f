"""Who can play in a match: our engine, chance, or an outside program."""
