"""Errors that a person reads as they are: each names its cause and the fix."""


class OfficeError(Exception):
    """Shown without a traceback. From the command line it exits with `status`."""

    status = 1


class UsageError(OfficeError):
    """A bad config, flag or input file."""

    status = 2


class Cancelled(Exception):
    """Work gave up because its cancel event was set."""
