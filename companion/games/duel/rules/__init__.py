"""The rules of the duel, with no storage, clock, randomness or screen."""
