"""What the duel adds to the table language: routines, and abilities in any order."""
