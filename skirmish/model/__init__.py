"""Frozen values: figures, weapons, rule sets, the state, decisions, and the events that change it.

Whatever is saved spells out its tag, its fields' names and its enum values. Rename the Python
names freely; to change a spelt-out one, add a migration.
"""
