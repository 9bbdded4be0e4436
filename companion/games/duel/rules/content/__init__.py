"""What characters are made of: the published races, classes and abilities, and homebrew."""
