"""The compiled core: position, steps, legality, endings, hashing and search. No I/O."""
