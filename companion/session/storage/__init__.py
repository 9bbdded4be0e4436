"""A session's file: keeping in step with it, moving it, and going on when it is lost."""
