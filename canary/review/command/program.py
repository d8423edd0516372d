"""What a reviewer runs for one case, and the plainest kind of it: the config's `command`."""

import contextlib
import os
import re
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from canary.config.reviewer import Format, ReviewerConfig
from canary.config.source import ConfigSource
from canary.config.watch import watched_files
from canary.model.answer import Review
from canary.review.command.checkout import Checkout, File, write_files
from canary.review.files import ReviewerFiles
from canary.review.github.pull import PullRequest
from canary.review.reviewer import ReviewerRejected
from canary.system import limits
from canary.system.errors import UsageError
from canary.system.git import child_environment
from canary.system.process import Finished, run_program
from canary.system.tree import Tree

_SECRET_NAME = re.compile(r"((^|_|\.|API)KEY|TOKEN|SECRET|PASSWORD)($|_)", re.IGNORECASE)
_POINTS_HOME = ("OLDPWD", "PRE_COMMIT")
_HOOK_MANAGERS_MARKS = (".install_state_v2", ".prek-hook.json")


@dataclass
class Session:
    """One case's scratch folder and time."""

    checkout: Checkout
    environment: dict[str, str]
    seconds: float
    pull: PullRequest | None = None
    secrets: set[str] = field(default_factory=set)
    """What must be hidden in the answer."""
    started: float = field(default_factory=time.monotonic)

    @property
    def folder(self) -> Path:
        return self.checkout.root.parent

    async def run(
        self, command: Sequence[str], variables: Mapping[str, str], stdin: str = "", start: str = "."
    ) -> Finished:
        """Raises OSError if it cannot start."""
        folder = self.checkout.root / start
        environment = {**self.environment, **variables, "PWD": str(folder)}
        self.secrets |= {value for name, value in environment.items() if _SECRET_NAME.search(name) and len(value) > 7}
        left = self.seconds - (time.monotonic() - self.started)
        return await run_program(command, folder, environment, left, stdin.encode())


class Output(NamedTuple):
    finished: Finished
    replies: list[bytes]
    """What could be its answer, the likeliest first."""
    known: Review | None = None
    """In place of the replies, from a program whose way of failing says what became of the case."""


class Program(ABC):
    label: str
    model: str | None = None
    format: Format
    files: Mapping[str, File]
    """What it gets of the revision under test."""
    parts: object
    """What else decides its answers."""
    event: str | None = None
    """The GitHub event that starts it, if it runs on a pull request."""
    answers_by_posting = True

    @abstractmethod
    async def run(self, session: Session) -> Output: ...

    @abstractmethod
    def stale(self, tree: Tree) -> set[str]:
        """The files of a case's tree that belong to another revision's reviewer."""

    def files_at(self, folder: Path, url: str) -> Mapping[str, File]:
        """`files` for the case that has this scratch folder and this address for GitHub's API."""
        return self.files

    def inherited(self) -> dict[str, str]:
        """The same from a hook as from the user's shell, less what would lead a program to the answers."""
        environment = {name: value for name, value in child_environment().items() if not name.startswith(_POINTS_HOME)}
        # pre-commit and prek activate our own virtual environment, whose `python` lacks the user's packages.
        if any(Path(sys.prefix, mark).exists() for mark in _HOOK_MANAGERS_MARKS):
            ours = Path(sys.prefix, "bin").resolve()
            environment["PATH"] = os.pathsep.join(each for each in os.get_exec_path() if Path(each).resolve() != ours)
            environment.pop("VIRTUAL_ENV", None)
        return environment


def own_files(files: ReviewerFiles, hidden: list[str]) -> dict[str, File]:
    """However wide `watch` is, a program gets neither our config nor the folders that hold answers."""
    answers = tuple(f"{folder}/" for folder in hidden)
    return {
        path: File(content, files.is_executable(path))
        for path, content in files.contents.items()
        if not files.is_ours(path) and not path.startswith(answers)
    }


def read_reply(file: Path) -> bytes:
    if not file.is_file():
        return b""
    with file.open("rb") as opened:
        return opened.read(limits.REPLY_BYTES + 1)


class Command(Program):
    def __init__(self, settings: ReviewerConfig, source: ConfigSource, files: Mapping[str, File]) -> None:
        self._source = source
        self._arguments = settings.command or []
        self.files = files
        self.parts = [self._arguments, "github"] if settings.github else self._arguments
        self.event = "pull_request" if settings.github else None
        self.format = "markdown" if settings.github and "format" not in settings.model_fields_set else settings.format
        # With its script, since `python` alone says little. Other arguments may hold a key.
        scripts = [each for each in self._arguments[1:2] if re.fullmatch(r"[\w./-]+\.\w{1,3}", each)]
        self.label = " ".join(Path(part).name for part in (*self._arguments[:1], *scripts))

    def stale(self, tree: Tree) -> set[str]:
        return set(watched_files(ConfigSource(tree, self._source.file, self._source.table)))

    async def run(self, session: Session) -> Output:
        return await self._run(session, self._arguments, {})

    async def _run(self, session: Session, arguments: list[str], variables: Mapping[str, str]) -> Output:
        (session.folder / "change.diff").write_bytes(session.checkout.diff.encode())
        if session.checkout.touched & self.files.keys():
            write_files(session.folder / "tool", self.files)
        command = list(self._filled(arguments, session))
        if command[0] in self.files:
            command[0] = f"./{command[0]}"
        try:
            finished = await session.run(command, variables, session.checkout.diff)
        except OSError as error:
            raise ReviewerRejected(
                f'{self._source.file}: the reviewer "{arguments[0]}" cannot start: {error.strerror}. {self._remedy()}'
            ) from None
        in_file = any("{output}" in argument for argument in arguments)
        return Output(finished, [read_reply(session.folder / "review.json") if in_file else finished.output])

    def _remedy(self) -> str:
        return "It must be on PATH, or be an executable file that is committed."

    def _filled(self, arguments: list[str], session: Session) -> Iterator[str]:
        for argument in arguments:
            if argument == "{files}":
                changed = [file.new_path for file in session.checkout.patch if file.new_path]
                yield from (f"./{path}" if path.startswith("-") else path for path in changed)
                continue
            flag, equals, value = argument.partition("=")
            located = self._located(argument, session) or flag + equals + (self._located(value, session) or value)
            located = located.replace("{diff}", str(session.folder / "change.diff"))
            yield located.replace("{output}", str(session.folder / "review.json"))

    def _located(self, name: str, session: Session) -> str | None:
        """Paths in the config start at its folder, while the program starts at the top of the repository."""
        with contextlib.suppress(UsageError):
            if (path := self._source.path(name)) in self.files:
                # A change to that very file must not be the copy that runs.
                return str(session.folder / "tool" / path) if path in session.checkout.touched else path
        return None
