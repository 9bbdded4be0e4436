"""What every game shares. Nothing here names a game: each is known through its `GameSpec`."""
