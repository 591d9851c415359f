"""The root of every failure that a user can mend."""


class MathkgError(Exception):
    """A predictable failure. Its message is one line: the bad value, its place, and what to try."""
