"""Pure functions from boards and logs to rows of styled text."""
