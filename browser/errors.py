"""The error that Clew shows to people."""


class ClewError(Exception):
    """A failure whose message names the cause and the remedy, in one line."""
