"""Rebuilds the state of the table from its entries."""
