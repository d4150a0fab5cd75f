"""PDFs: a set to play with, and games as in a book."""
