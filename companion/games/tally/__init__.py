"""The score sheet, for any game in which people add up points."""
