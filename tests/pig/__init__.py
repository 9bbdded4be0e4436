"""Pig, a third game that lives only in the tests: it needs nothing outside this folder."""
