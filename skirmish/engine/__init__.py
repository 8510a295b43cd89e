"""The referees: a battle in progress, what each side may see of it, and exact odds."""
