"""Studies: the work of the analysis board, kept in the database."""
