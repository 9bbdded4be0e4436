"""The character builder. It draws the form that a game describes."""
