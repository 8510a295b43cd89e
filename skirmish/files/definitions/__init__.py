"""How weapons, profiles, terrain, tables and rules are written, in scenarios and data files."""
