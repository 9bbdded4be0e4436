"""Puts the projections into words. Every front end shows these, so none can disagree."""
