"""Files as people type them: read forgivingly, with every fault reported at its place."""
