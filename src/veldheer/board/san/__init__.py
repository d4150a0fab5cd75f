"""Standard algebraic notation for any game. docs/notation.md defines it for the variants."""
