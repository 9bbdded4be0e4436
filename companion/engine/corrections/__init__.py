"""Works out a correction: the change itself, then the refit and resume of what followed."""
