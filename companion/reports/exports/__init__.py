"""The files that a night is written to."""
