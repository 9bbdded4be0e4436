"""What is made from a session for people to read or keep: pages, logs and exports."""
