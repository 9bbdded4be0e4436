"""Writes a session out as Markdown, a script or JSON lines, and reads the last back."""
