"""Turns a refused line into a plain one, by a table of patterns. Nothing below it knows."""
