"""What front ends are shown of a snapshot: its JSON state, its board and its log lines."""
