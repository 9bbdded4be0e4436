"""The players' page: live, read-only, and served only to those who have its address."""
