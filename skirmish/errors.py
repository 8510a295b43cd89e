"""The one error that bad input raises."""


class SkirmishError(Exception):
    """Bad input. The message, for the user, names the file, the place, the cause and the mend."""
