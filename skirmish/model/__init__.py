"""Frozen values: figures, weapons, rule sets, the state, decisions, and the events that change it.

Saved battles hold these values under their field names, tags and enum values. Add to those
freely, with defaults; renaming or removing one needs a migration.
"""
