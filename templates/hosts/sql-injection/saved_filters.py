"""The search filters that each user has saved under a name."""

import json
import sqlite3


class SavedFilters:
    def __init__(self, connection: sqlite3.Connection, user_id: int):
        self._connection = connection
        self._user_id = user_id

    def add(self, label: str, criteria: dict) -> None:
        with self._connection:
            self._connection.execute(
                "INSERT INTO saved_filters (user_id, label, criteria) VALUES (?, ?, ?)",
                (self._user_id, label, json.dumps(criteria)),
            )

    def forget(self, label: str) -> bool:
        with self._connection:
            result = self._connection.execute(
                "DELETE FROM saved_filters WHERE user_id = ? AND label = ?",
                (self._user_id, label),
            )
        return result.rowcount > 0
