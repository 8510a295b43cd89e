"""The rulebook, read inside the game."""
