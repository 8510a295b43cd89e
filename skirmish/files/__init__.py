"""Scenario, map, save and settings files."""
