"""Works out a correction: the change itself, and then the replay of what followed."""
