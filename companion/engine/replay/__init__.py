"""Folds entries into snapshots, and declares the interface that each game implements."""
