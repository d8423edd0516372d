"""Tell a visitor how far up the waiting list they are."""

import sqlite3
from contextlib import closing

INVITES_PER_WEEK = 50


def place_in_line(database_path, email: str):
    """Return the place and the weeks left to wait, or None for an address that is not waiting."""
    with closing(sqlite3.connect(database_path)) as connection:
        found = connection.execute(
            "SELECT id FROM signups WHERE invited_at IS NULL AND email = ?", [email]
        ).fetchone()
        if found is None:
            return None
        (ahead,) = connection.execute(
            "SELECT COUNT(*) FROM signups WHERE invited_at IS NULL AND id < ?", found
        ).fetchone()
    return ahead + 1, ahead // INVITES_PER_WEEK + 1
