"""Wishing Well and Poisoned Well."""
