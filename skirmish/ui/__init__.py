"""The window: screens, panels, input, animation and sound."""
