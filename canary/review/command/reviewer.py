"""Asking a program about a change."""

import contextlib
import re
import time
from collections.abc import Iterator
from dataclasses import replace

from canary.config.reviewer import ReviewerConfig
from canary.model.answer import Identity, Review
from canary.model.diff import Change
from canary.review.command.environment import users_environment
from canary.review.command.program import Program
from canary.review.command.workspace import File, Workspace, workspace
from canary.review.files import ReviewerFiles
from canary.review.replies.reading import ReplyReader
from canary.review.reviewer import CHARACTERS_PER_TOKEN, ReviewerRejected
from canary.review.secrecy import Secrets
from canary.system import limits
from canary.system.errors import UsageError
from canary.system.process import Finished, run_program

_SECRET_NAME = re.compile(r"((^|_|API)KEY|TOKEN|SECRET|PASSWORD)($|_)", re.IGNORECASE)
_SHELLS_OWN_STATUSES = 126  # and above: it could not start, or a signal ended it
_LAST_WORDS = 300  # characters


class CommandReviewer:
    def __init__(self, settings: ReviewerConfig, program: Program, files: ReviewerFiles, hidden: list[str]) -> None:
        self._program = program
        self._seconds = settings.timeout
        self._source = files.source
        self._reader = ReplyReader.of(settings, program.format)
        # However wide `watch` is, the program gets neither our config nor the folders that hold answers.
        answers = tuple(f"{folder}/" for folder in hidden)
        self._files = {
            path: File(content, files.is_executable(path))
            for path, content in files.contents.items()
            if not files.is_ours(path) and not path.startswith(answers)
        }
        parts = [program.arguments, program.model, self._reader, settings.base_url, settings.api_key_env]
        fingerprint = files.fingerprint(parts, self._files)
        self.identity = Identity(fingerprint, "command", program.label, program.model)

    async def ask(self, change: Change) -> Review:
        environment = {**users_environment(), **self._program.variables()}
        secrets = Secrets(value for name, value in environment.items() if _SECRET_NAME.search(name) and len(value) > 7)
        async with workspace(change, self._files, self._source) as place:
            started = time.monotonic()
            finished = await self._run(place, environment | {"PWD": str(place.root)}, change)
            seconds = time.monotonic() - started
            reply = self._reply(place, finished)
        review = self._read(reply, secrets, place, change)
        if failure := self._failure(finished, reply, review):
            said = secrets.hide((finished.errors or finished.output).decode(errors="replace")).strip()[-_LAST_WORDS:]
            review = Review("error", text=secrets.cause(f"{self._program.label} {failure}{said and ': '}{said}"))
        return replace(review, seconds=seconds)

    def fingerprint_for(self, change: Change) -> str:
        return self.identity.fingerprint

    def estimate_tokens(self, change: Change) -> int:
        return len(change.diff) // CHARACTERS_PER_TOKEN

    async def close(self) -> None:
        pass

    async def _run(self, place: Workspace, environment: dict[str, str], change: Change) -> Finished:
        command = list(self._arguments(place))
        if command[0] in self._files:
            command[0] = f"./{command[0]}"
        try:
            return await run_program(command, place.root, environment, self._seconds, change.diff.encode())
        except OSError as error:
            raise ReviewerRejected(
                f'{self._source.file}: the reviewer "{self._program.arguments[0]}" cannot start: {error.strerror}. '
                "It must be on PATH, or be an executable file that is committed."
            ) from None

    def _arguments(self, place: Workspace) -> Iterator[str]:
        for argument in self._program.arguments:
            if argument == "{files}":
                changed = [file.new_path for file in place.patch if file.new_path]
                yield from (f"./{path}" if path.startswith("-") else path for path in changed)
                continue
            flag, equals, value = argument.partition("=")
            located = self._located(argument, place) or flag + equals + (self._located(value, place) or value)
            yield located.replace("{diff}", str(place.diff_file)).replace("{output}", str(place.output_file))

    def _located(self, name: str, place: Workspace) -> str | None:
        """Paths in the config start at its folder, while the program starts at the top of the repository."""
        with contextlib.suppress(UsageError):
            if (path := self._source.path(name)) in self._files:
                return place.own_file(path)
        return None

    def _reply(self, place: Workspace, finished: Finished) -> bytes:
        if not any("{output}" in argument for argument in self._program.arguments):
            return finished.output
        if not place.output_file.is_file():
            return b""
        with place.output_file.open("rb") as file:
            return file.read(limits.REPLY_BYTES + 1)

    def _read(self, reply: bytes, secrets: Secrets, place: Workspace, change: Change) -> Review:
        text = reply.decode("utf-8-sig", errors="replace").replace(f"file://{place.root}/", "")
        return secrets.hide_in(self._reader.read(text.replace(f"{place.root}/", ""), change), change)

    def _failure(self, finished: Finished, reply: bytes, review: Review) -> str | None:
        if finished.status is None:
            return f"did not finish within {self._seconds:g} s (reviewer.timeout)"
        if len(reply) > limits.REPLY_BYTES:
            return f"wrote over the limit of {limits.REPLY_BYTES:,} bytes"
        if finished.status < 0:
            return f"was ended by signal {-finished.status}"
        # Linters exit with 1 when they have findings. A failing status with no findings is never "clean".
        if finished.status >= _SHELLS_OWN_STATUSES or (finished.status and review.verdict != "bug"):
            return f"exited with status {finished.status}"
        return None if reply.strip() else "gave no reply"
