"""The error for a command that the daemon refuses."""


class CommandError(ValueError):
    """The message names the cause. Nothing has changed."""
