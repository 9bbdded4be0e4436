"""The players' page: live, and served only to those who have its address."""
