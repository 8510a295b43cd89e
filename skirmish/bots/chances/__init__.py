"""The chance of winning from a position, as learned by self-play."""
