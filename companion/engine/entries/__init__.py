"""The kinds of entry that every game has: what each stores, and how it is read and applied."""
