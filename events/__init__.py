"""An append-only event log in one SQLite file, with undo, redo and corrections."""
