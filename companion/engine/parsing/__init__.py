"""Reads words, names and faces as people type them. It knows nothing of the state of play."""
