"""What is known of the other sessions: when they were played, by whom, and as what."""
