"""Turns what was typed or tapped into explicit answers, by playing it against the rules."""
