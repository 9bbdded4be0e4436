"""The duel in words: its questions, log, story, help and printed sheets."""
