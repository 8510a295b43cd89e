"""Skirmish: a miniatures game on square and hex boards."""
