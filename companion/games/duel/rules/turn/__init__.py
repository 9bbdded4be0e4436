"""One side's turn: its state, what may be used in it, and how its blows are worked out."""
