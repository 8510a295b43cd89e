"""Batches of games, and reports on battles."""
