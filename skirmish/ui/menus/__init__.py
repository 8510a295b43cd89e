"""The screens around the battle: the menu, setting up, quick battles and settings."""
