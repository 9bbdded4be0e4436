"""Making homebrew in a form, and telling how strong it is."""
