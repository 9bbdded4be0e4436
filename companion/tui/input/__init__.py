"""The play screen's input: the entry line, quick keys, and what is said back about them."""
