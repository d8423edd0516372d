"""Exit codes, and the one kind of error that users are meant to read."""

from enum import IntEnum


class Exit(IntEnum):
    PASS = 0
    FAIL = 1
    USAGE = 2
    INCONCLUSIVE = 3


class UsageError(Exception):
    """Something the user must change. The message names the place, the cause and the next step."""
