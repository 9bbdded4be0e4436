"""The rules of play that every game shares: questions, the turn driver, the hand and the roster."""
