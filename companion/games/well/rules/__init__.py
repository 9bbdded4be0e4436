"""The rules of the Well, with no storage, clock, randomness or screen."""
