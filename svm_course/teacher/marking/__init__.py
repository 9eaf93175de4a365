"""The steps of `mark`, which `commands/mark.py` runs in order."""


class Refused(Exception):
    """Something cannot be used. The message says why, and what to do."""
