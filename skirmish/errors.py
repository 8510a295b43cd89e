"""The one error that bad input raises."""


class SkirmishError(Exception):
    """Bad input. Its message is for the user: what is wrong, where, and how to put it right."""
