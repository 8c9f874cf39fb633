"""Exceptions that several layers share."""


class UsageError(ValueError):
    """A command, setting or selection is invalid. No claim was run."""


class ClaimError(ValueError):
    """A claim violates the interface. The message names the cause and the remedy."""


class NotANumberError(ClaimError):
    """A side of a relation, or a sample, is NaN."""
