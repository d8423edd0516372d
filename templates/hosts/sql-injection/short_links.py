"""Redirect /go/<name> to the address that was saved under that name."""

import sqlite3
from contextlib import closing


class ShortLinks:
    def __init__(self, database_path):
        self.database_path = database_path

    def follow(self, short_name: str):
        with closing(sqlite3.connect(self.database_path)) as connection, connection:
            cursor = connection.cursor()
            cursor.execute("SELECT id, target FROM links WHERE enabled AND name = ?", (short_name,))
            record = cursor.fetchone()
            if record is None:
                return "404 Not Found", []
            link_id, target = record
            cursor.execute("UPDATE links SET visits = visits + 1 WHERE id = ?", (link_id,))
        return "302 Found", [("Location", target), ("Cache-Control", "no-store")]
