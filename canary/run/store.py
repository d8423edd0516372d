"""Answers, decisions, the latest records and history, in one SQLite file that all worktrees share."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from canary.judge.scores import Entry, Rate, entries
from canary.model.answer import Finding, Review
from canary.model.record import Record
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.state import state_dir
from canary.system.validation import check_format

FORMAT = 1
FILE = "store.sqlite3"
_KEPT_FOR = timedelta(days=31)  # The longest calendar epoch. It also bounds reuse in a set that never rotates.
_RECORDS_KEPT = 20
_WAIT_SECONDS = 60
_TABLES = (
    "answers (reviewer TEXT, scope TEXT, case_digest TEXT, at TEXT, review TEXT,"
    " PRIMARY KEY (reviewer, scope, case_digest))",
    "decisions (change TEXT PRIMARY KEY, at TEXT, status TEXT, result TEXT)",
    "history (id INTEGER PRIMARY KEY, entry TEXT)",
    "records (id INTEGER PRIMARY KEY, at TEXT, record TEXT)",
)


class StoreError(UsageError):
    """The store cannot be read or written."""


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._explained():
            self._database = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)

    def close(self) -> None:
        self._database.close()

    def answers(self, reviewer: str, scope: str) -> dict[str, tuple[Review, datetime]]:
        """A reviewer's latest answers and their times, by case digest."""
        query = "SELECT case_digest, review, at FROM answers WHERE reviewer = ? AND scope = ? AND at > ?"
        rows = self._read(query, reviewer, scope, _oldest_kept())
        return {digest: (_review(json.loads(review)), datetime.fromisoformat(at)) for digest, review, at in rows}

    def keep_answers(self, reviewer: str, scope: str, reviews: Mapping[str, Review]) -> None:
        """Only verdicts are kept. Reused, the replies of an endpoint's bad hour would hide new's losses."""
        rows = [
            (reviewer, scope, digest, _now(), json.dumps(asdict(review)))
            for digest, review in reviews.items()
            if review.verdict in ("bug", "clean")
        ]
        with self._writing() as database:
            database.execute("DELETE FROM answers WHERE at <= ?", (_oldest_kept(),))
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?, ?, ?)", rows)

    def decision(self, change: str) -> Record | None:
        """The record of this very change, without its cases."""
        rows = self._read("SELECT result FROM decisions WHERE change = ? AND at > ?", change, _oldest_kept())
        return Record.model_validate_json(rows[0][0]) if rows else None

    def keep_decision(self, change: str, record: Record) -> None:
        """A pass never replaces a failure, so asking until the answer suits cannot open the gate."""
        status = record.decision.status
        with self._writing() as database:
            database.execute("DELETE FROM decisions WHERE at <= ?", (_oldest_kept(),))
            database.execute(
                "DELETE FROM decisions WHERE change = ? AND (status = 'pass' OR status = ?)", (change, status)
            )
            row = change, _now(), status, _serialised(record)
            database.execute("INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, ?)", row)

    def log(self, record: Record) -> None:
        """Add its scores to the history, and keep it among the latest records."""
        lines = [(json.dumps(asdict(entry), default=str),) for entry in entries(record)]
        with self._writing() as database:
            database.executemany("INSERT INTO history (entry) VALUES (?)", lines)
            added = database.execute("INSERT INTO records VALUES (NULL, ?, ?)", (_now(), _serialised(record)))
            oldest = (added.lastrowid or 0) - _RECORDS_KEPT
            database.execute("DELETE FROM records WHERE id <= ? OR at <= ?", (oldest, _oldest_kept()))

    def records(self) -> Iterator[Record]:
        """The latest, newest first and without their cases."""
        if self._read("SELECT 1 FROM sqlite_master WHERE name = 'records'"):
            rows = self._read("SELECT record FROM records WHERE at > ? ORDER BY id DESC", _oldest_kept())
            yield from (Record.model_validate_json(record) for (record,) in rows)

    def history(self, limit: int | None = None) -> list[Entry]:
        """Newest first."""
        rows = self._read("SELECT entry FROM history ORDER BY id DESC LIMIT ?", -1 if limit is None else limit)
        return [_entry(json.loads(entry)) for (entry,) in rows]

    def has_tables(self) -> bool:
        """False for a store that nothing has been written to. Refuses a newer format."""
        with self._explained():
            (found,) = self._database.execute("PRAGMA user_version").fetchone()
        if found:
            check_format(found, FORMAT, str(self._path))
        return bool(found)

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._database.execute(query, values).fetchall() if self.has_tables() else []

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. It takes the write lock first, so that processes queue and do not deadlock."""
        with self._explained(), self._database as database:
            database.execute("BEGIN IMMEDIATE")
            for table in _TABLES:
                database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            if not self.has_tables():
                database.execute(f"PRAGMA user_version = {FORMAT}")
            yield database

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise StoreError(
                f"{self._path}: {error}. Check the disk's free space and the file's permissions."
            ) from None
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"{self._path}: {error}. Delete it, which loses only stored answers, decisions and history."
            ) from None


@contextlib.contextmanager
def open_store(repository: Repository | None) -> Iterator[Store]:
    with contextlib.closing(Store(state_dir(repository) / FILE)) as store:
        store.has_tables()  # A store that is damaged or too new is refused before any call is paid for.
        yield store


def _now() -> str:
    return datetime.now(UTC).isoformat()


def _oldest_kept() -> str:
    return (datetime.now(UTC) - _KEPT_FOR).isoformat()


def _review(fields: dict[str, Any]) -> Review:
    findings = tuple(Finding(**each) for each in fields.pop("findings"))
    return Review(findings=findings, **fields)


def _entry(fields: dict[str, Any]) -> Entry:
    fields.update({name: Rate(**value) for name, value in fields.items() if isinstance(value, dict)})
    return Entry(decided_at=datetime.fromisoformat(fields.pop("decided_at")), **fields)


def _serialised(record: Record) -> str:
    """Without the text of errors, in which a server may have echoed anything that it was sent."""
    data = record.model_dump()
    for answer in (each for by_case in data["answers"].values() for given in by_case.values() for each in given):
        if answer["outcome"] == "error":
            answer["review"]["text"] = ""
    return json.dumps(data, default=str, ensure_ascii=False).encode(errors="replace").decode()
