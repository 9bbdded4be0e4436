"""Each kind of sentence that every game has, as patterns."""
