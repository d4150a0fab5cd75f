"""Designing a game: what is wrong with a definition, and drafts of one."""
