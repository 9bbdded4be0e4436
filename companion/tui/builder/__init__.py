"""The forms for characters and homebrew. They draw what a game describes."""
