"""The group's record: a night's standings, and the standings across nights."""
