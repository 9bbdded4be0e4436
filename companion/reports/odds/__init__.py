"""Forecasts and the dice report."""
