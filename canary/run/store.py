"""Answers, decisions and history, in one SQLite file that all worktrees share."""

import contextlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from canary.judge.result import Result, Status
from canary.judge.scores import Rate
from canary.model.answer import Finding, Review
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.state import state_dir
from canary.system.validation import check_format

FORMAT = 1
FILE = "store.sqlite3"
_KEPT_FOR = timedelta(days=31)  # The longest calendar epoch. It also bounds reuse in a set that never rotates.
_WAIT_SECONDS = 60
_TABLES = (
    "answers (reviewer TEXT, scope TEXT, case_digest TEXT, at TEXT, review TEXT,"
    " PRIMARY KEY (reviewer, scope, case_digest))",
    "decisions (change TEXT PRIMARY KEY, at TEXT, status TEXT, result TEXT)",
    "history (id INTEGER PRIMARY KEY, entry TEXT)",
)


class StoreError(UsageError):
    """The store cannot be read or written."""


@dataclass(frozen=True)
class Entry:
    """One line of history."""

    decided_at: datetime
    status: Status
    basis: str
    set_id: str
    epoch: str | None
    name: str
    label: str
    recall: Rate
    precision: Rate
    pair_accuracy: Rate
    calls: int
    old_name: str | None = None
    old_label: str | None = None
    old_recall: Rate | None = None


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

    def decision(self, change: str) -> str | None:
        """The saved result of this very change."""
        rows = self._read("SELECT result FROM decisions WHERE change = ? AND at > ?", change, _oldest_kept())
        return rows[0][0] if rows else None

    def keep_decision(self, change: str, status: Status, result: str) -> None:
        """A pass never replaces a failure, so asking until the answer suits cannot open the gate."""
        with self._writing() as database:
            database.execute("DELETE FROM decisions WHERE at <= ?", (_oldest_kept(),))
            database.execute(
                "DELETE FROM decisions WHERE change = ? AND (status = 'pass' OR status = ?)", (change, status)
            )
            database.execute("INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, ?)", (change, _now(), status, result))

    def log(self, result: Result) -> None:
        new, old = result.new, result.old
        entry = Entry(
            decided_at=result.decided_at,
            status=result.status,
            basis=result.decision.basis,
            set_id=result.set_id,
            epoch=result.epoch,
            name=new.name,
            label=new.identity.label,
            recall=new.scores.recall,
            precision=new.scores.precision,
            pair_accuracy=new.scores.pair_accuracy,
            calls=result.calls,
            old_name=old.name if old else None,
            old_label=old.identity.label if old else None,
            old_recall=old.scores.recall if old else None,
        )
        with self._writing() as database:
            database.execute("INSERT INTO history (entry) VALUES (?)", (json.dumps(asdict(entry), default=str),))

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
            if not self.has_tables():
                for table in _TABLES:
                    database.execute(f"CREATE TABLE {table}")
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
