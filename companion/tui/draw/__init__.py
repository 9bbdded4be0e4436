"""Pure functions from projections to rows of styled text."""
