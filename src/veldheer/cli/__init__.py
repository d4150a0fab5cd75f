"""The `veldheer` command."""
