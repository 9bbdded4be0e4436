"""The one service that every front end calls: read a line, run the rules, append."""
