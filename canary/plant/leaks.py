"""What a reviewer may see of a repository's past: source code that holds no secret and is not ignored today."""

import hashlib
import posixpath
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from pathspec import GitIgnoreSpec

from canary.model.languages import file_type
from canary.system import limits
from canary.system.git import CommitTree
from canary.system.tree import Entry, PartialTree, Tree

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

_NOT_CODE = {"yaml"}

# The scanner knows providers' formats. A team's own password has none, and shows only by the name that it is given.
_NAME = r"(?:pass(?:word|wd|phrase)|_pass|_pwd|secret|token|(?:api|access|auth|private|secret|signing)[_-]?key)"
_ASSIGNED = re.compile(rf"""{_NAME}["']?\]?(?: ?: ?\w+| string)?[ \t]*(?:=>|:=|[=:,])[ \t]*b?(["'`])(\S{{6,200}}?)\1""")
_EXPORTED = re.compile(rf"{_NAME}=()([^\s\"'`$;]{{6,200}})(?!\S)")
_PLACEHOLDER = re.compile(r"^(?:[/.#<%$^~]|https?:)|\$\{|\{\w*\}|\{\{|%s|\.\.\.|^(.)\1+$")
_WORDS = re.compile(r"[a-z_.:-]+")
_MENTION = re.compile(r"pass|pwd|secret|token|key")

_scanned: dict[bytes, bool] = {}


@cache
def _scanner() -> "Scanner":
    from kingfisher_sdk import Scanner

    return Scanner()  # It only matches patterns. Asking a provider is another class's job, which is never used.


def holds_secret(path: str, text: str) -> bool:
    content = text.encode(errors="replace")
    kind = file_type(path)
    is_shell = kind is not None and kind.language == "bash"
    key = hashlib.sha256(content).digest() + bytes(is_shell)
    if key not in _scanned:
        _scanned[key] = _names_a_secret(text.lower(), is_shell) or any(hit.visible for hit in _scanner().scan(content))
    return _scanned[key]


def _names_a_secret(text: str, is_shell: bool) -> bool:
    # No match spans lines, and `in` is many times quicker than a pattern that starts with alternatives.
    text = "\n".join(
        line
        for line in text.split("\n")
        if "pass" in line or "pwd" in line or "secret" in line or "token" in line or "key" in line
    )
    for pattern in (_ASSIGNED, _EXPORTED) if is_shell else (_ASSIGNED,):
        for found in pattern.finditer(text):
            value = found[2]
            if _WORDS.fullmatch(value):
                # Plain words are mostly labels and lists of field names, but some people choose them for passwords.
                is_secret = re.match(r"(password|passwd|passphrase|secret)\W*=", found[0]) and not _MENTION.search(
                    value
                )
            else:
                is_secret = value.isascii() and not _PLACEHOLDER.search(value)
            if is_secret:
                return True
    return False


class Screen:
    """Judges paths by one commit alone, so that the working tree and git's config have no say in a set."""

    def __init__(self, today: CommitTree) -> None:
        self.today = today
        self._ignored: dict[str, bool] = {"": False}

    def may_show(self, path: str) -> bool:
        """Whether this is a source or test file that is not ignored. Its text must still pass `holds_secret`."""
        kind = file_type(path)
        is_code = kind is not None and kind.language not in _NOT_CODE
        return is_code and not posixpath.basename(path).startswith(".env") and not self.ignores(path)

    def ignores(self, path: str) -> bool:
        return self._ignores(self._prefix + path)

    def _ignores(self, path: str) -> bool:
        """A folder's path ends in a slash. As in git, nothing below an ignored folder can be taken back."""
        if path not in self._ignored:
            folders = ["", *(path[: found.end()] for found in re.finditer("/(?=.)", path))]
            verdicts = (
                self._rules[folder].check_file(path.removeprefix(folder)).include
                for folder in reversed(folders)
                if folder in self._rules
            )
            self._ignored[path] = self._ignores(folders[-1]) or next((v for v in verdicts if v is not None), False)
        return self._ignored[path]

    @cached_property
    def _prefix(self) -> str:
        return self.today.repository.run("rev-parse", "--show-prefix")

    @cached_property
    def _rules(self) -> dict[str, GitIgnoreSpec]:
        repository, rules = self.today.repository, {}
        for record in repository.records("ls-tree", "-r", "-z", "--full-tree", self.today.commit):
            about, path = record.split("\t", 1)
            if posixpath.basename(path) == ".gitignore" and about.startswith("100"):
                lines = repository.blob(about.split()[2]).decode("utf-8-sig", errors="replace").splitlines()
                rules[path.removesuffix(".gitignore")] = GitIgnoreSpec.from_lines(filter(_is_pattern, lines))
        return rules


def _is_pattern(line: str) -> bool:
    """git passes over a line that it cannot read, where pathspec raises."""
    with suppress(ValueError, re.error):
        GitIgnoreSpec.from_lines([line])
        return True
    return False


class OldTree(Tree):
    """A past commit's files: those that are the same today, and of the others only source code with no secret."""

    def __init__(self, screen: Screen, commit: str, hidden: Collection[str] = ()) -> None:
        self._key = screen, commit, tuple(hidden)

    @property
    def entries(self) -> Mapping[str, Entry]:
        return _screened(*self._key).entries

    def content(self, path: str) -> bytes:
        return _screened(*self._key).content(path)


@lru_cache(maxsize=32)  # Nearly every case has a tree of its own, and a listing of each would fill the memory.
def _screened(screen: Screen, commit: str, hidden: tuple[str, ...]) -> Tree:
    repository = screen.today.repository
    old = CommitTree(repository, commit)
    listing = "diff-tree", "-r", "-z", "--name-only", "--no-renames", "--relative", commit, screen.today.commit
    changed = set(repository.records(*listing))

    def is_safe(path: str, entry: Entry) -> bool:
        if path not in changed:
            return commit == screen.today.commit or not screen.ignores(path)
        if not (entry.is_file and entry.size <= limits.SOURCE_FILE_BYTES and screen.may_show(path)):
            return False
        content = old.content(path)
        return b"\0" not in content and not holds_secret(path, content.decode(errors="replace"))

    return PartialTree(old, [*hidden, *(path for path, entry in old.entries.items() if not is_safe(path, entry))])
