"""The map, the miniatures and the overlays, onto any surface and with no window."""
