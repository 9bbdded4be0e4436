"""The rules of the score sheet, with no storage, clock, randomness or screen."""
