"""The games. Players appear here by id; their names belong to the roster."""

# Recorded with each match. A change to the order of questions needs a new version.
VERSION = 1
