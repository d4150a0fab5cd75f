"""Our engine behind the Universal Chess Interface."""
