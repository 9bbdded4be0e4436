"""The open session: the one place where commands are submitted and queries are asked."""
