"""Which release this is. Saved battles record it."""

VERSION = "0.2.0"
