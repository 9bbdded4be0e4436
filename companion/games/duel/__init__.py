"""Dice, Pen, & Paper: duels, rings and teams."""
