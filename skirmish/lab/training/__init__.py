"""Learning the chance of winning by self-play. `python -m skirmish.lab.training` runs it."""
