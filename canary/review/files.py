"""The files that a reviewer is built from, which are the watched ones and no others."""

import hashlib
import json
import posixpath
import tomllib
from collections import Counter
from collections.abc import Iterable
from typing import Any

from canary.config.reviewer import KeyInFile
from canary.config.source import ConfigSource
from canary.config.watch import watched_files
from canary.system.errors import UsageError
from canary.system.tree import decode
from canary.system.validation import parse_yaml


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(f'the key "{repeated[0]}" is given twice. Keep one')
    return dict(pairs)


class ReviewerFiles:
    def __init__(self, source: ConfigSource) -> None:
        self.source = source
        self.contents = watched_files(source)
        self._read_by_value: set[str] = set()
        self._beside: list[ReviewerFiles] = []

    def beside(self, source: ConfigSource) -> "ReviewerFiles":
        """Files that a flag names. They count in this fingerprint."""
        self._beside.append(ReviewerFiles(source))
        return self._beside[-1]

    def text(self, path: str, setting: str) -> str:
        """The text of a file that `setting` names. The caller puts what it uses of it in the fingerprint."""
        if path not in self.contents:
            raise UsageError(
                f'{self.source.file}: reviewer.{setting} names "{path}", and there is no such file. '
                "Check the path, and that the file is committed."
            )
        self._read_by_value.add(path)
        return decode(self.contents[path], path).replace("\r\n", "\n")

    def data(self, path: str, setting: str) -> Any:
        text, suffix = self.text(path, setting), posixpath.splitext(path)[1].lower()
        if suffix not in (".json", ".toml"):
            return parse_yaml(text, path)
        try:
            return json.loads(text, object_pairs_hook=_once_each) if suffix == ".json" else tomllib.loads(text)
        except ValueError as error:
            raise UsageError(f"{path}: not valid {suffix[1:].upper()}: {error}.") from None

    def value(self, place: KeyInFile, setting: str) -> Any:
        path = self.source.path(place.file)
        value, rest = self.data(path, setting), place.key
        while rest:
            table = dict(enumerate(value)) if isinstance(value, list) else value if isinstance(value, dict) else {}
            children = {str(key): child for key, child in table.items()}
            # The longest match, since a key may itself hold dots.
            step = max((key for key in children if f"{rest}.".startswith(f"{key}.")), key=len, default=None)
            if step is None:
                there = f"There it has: {', '.join(list(children)[:12])}." if children else "Nothing is below that."
                raise UsageError(
                    f'{path}: the key "{place.key}" stops at "{rest}". {there} Correct reviewer.{setting}.'
                )
            value, rest = children[step], rest[len(step) + 1 :]
        return value

    def is_executable(self, path: str) -> bool:
        return self.source.tree.is_executable(path)

    def is_ours(self, path: str) -> bool:
        return path == self.source.file and posixpath.basename(path) != "pyproject.toml"

    def fingerprint(self, settings: object, whole_files: Iterable[str] | None = None) -> str:
        """Of `settings` and `whole_files`: by default, the watched files that were not read into `settings`."""
        summaries = self._summaries(whole_files)
        for other in self._beside:
            summaries |= other._summaries()
        return digest([settings, summaries])

    def _summaries(self, whole_files: Iterable[str] | None = None) -> dict[str, object]:
        paths = self.contents.keys() - self._read_by_value if whole_files is None else whole_files
        return {path: self._summary(path) for path in paths if not self.is_ours(path)}

    def _summary(self, path: str) -> object:
        if path == self.source.file:
            tables = tomllib.loads(decode(self.contents[path], path))
            del tables["tool"]["canary"]
            return tables
        return hashlib.sha256(self.contents[path]).hexdigest(), self.is_executable(path)
