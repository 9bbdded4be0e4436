"""The game-neutral things that front ends draw: boards, log lines, documents and results."""
