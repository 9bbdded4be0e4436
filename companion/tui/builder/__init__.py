"""The character builder: the one part of the screen that knows a particular game."""
