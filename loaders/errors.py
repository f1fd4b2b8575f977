"""Errors that a user can act on. The CLI prints them without a traceback."""


class ToolkitError(Exception):
    """Something outside the toolkit went wrong. The message names the file, the cause and the way out."""

    exit_status = 1


class UsageError(ToolkitError):
    """The request itself cannot be met, and nothing was written."""

    exit_status = 2
