"""Diffs as people save them, made into what `git diff` prints.

unidiff reads garbage or colour as an empty patch, and drops the lines that a hunk's count leaves out.
So only text that has been through here is given to it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from canary.model.diff import quoted, unquoted
from canary.system.errors import UsageError
from canary.system.tree import inner_path

_START = "diff --git "
_KEPT = ("old mode ", "new mode ", "new file mode ", "deleted file mode ")
_MOVES = ("rename from ", "rename to ", "copy from ", "copy to ")
_DROPPED = ("index ", "similarity index ", "dissimilarity index ")
_TIMESTAMP = re.compile(r"\t.*| \d{4}-\d\d-\d\d \d\d:.*")
_NOTHING = "/dev/null"


@dataclass
class FileHeader:
    _start: str | None = None
    _modes: list[str] = field(default_factory=list)
    _moves: dict[str, str] = field(default_factory=dict)
    _names: list[str] = field(default_factory=list)

    @property
    def has_names(self) -> bool:
        return bool(self._names)

    def take(self, line: str) -> bool:
        """Read the next line, if it belongs to this header."""
        if len(self._names) < 2 and line.startswith(("--- ", "+++ ")[len(self._names)]):
            self._names.append(_unquoted(_TIMESTAMP.sub("", line[4:]).rstrip()))
        elif self._names:
            return False
        elif self._start is None and line.startswith(_START):
            self._start = line.removeprefix(_START)
        elif line.startswith(_KEPT):
            self._modes.append(line)
        elif move := next((move for move in _MOVES if line.startswith(move)), None):
            self._moves[move] = _unquoted(line.removeprefix(move))
        else:
            return line.startswith(_DROPPED)
        return True

    def paths(self, name: str) -> tuple[str | None, str | None]:
        """The path before and after, or None where there is no file."""
        old, new = self._moves.values() if len(self._moves) == 2 else (self._path(),) * 2
        created = self._names[:1] == [_NOTHING] or any(mode.startswith("new file") for mode in self._modes)
        deleted = self._names[1:] == [_NOTHING] or any(mode.startswith("deleted") for mode in self._modes)
        try:
            return None if created else inner_path(old), None if deleted else inner_path(new)
        except UsageError as error:
            raise UsageError(f"{name}: {error}") from None

    def _path(self) -> str:
        names = [name.replace("\\", "/") if self._start is None else name for name in self._names if name != _NOTHING]
        if len(names) < 2 and self._start:
            # Its two names are of one length, unless the user chose prefixes that are not.
            middle = len(self._start) // 2
            if self._start[middle] == " " or not names:
                names = [_unquoted(self._start[:middle]), _unquoted(self._start[middle + 1 :])]
        if len(names) < 2:
            return re.sub("^[ab]/", "", "".join(names))
        (old_prefix, _, old), (new_prefix, _, new) = (name.partition("/") for name in names)
        prefixed = (old_prefix, new_prefix) == ("a", "b") or (old_prefix != new_prefix and old == new != "")
        return new if prefixed and new else names[1]

    def lines(self, old: str | None, new: str | None, has_hunks: bool) -> list[str]:
        """The header as `file_diff` writes one."""
        before, after = quoted(f"a/{old or new}"), quoted(f"b/{new or old}")
        lines = [f"{_START}{before} {after}", *self._modes]
        if not (old and new) and not self._modes:
            lines.append(f"{'deleted' if old else 'new'} file mode 100644")
        lines += (move + quoted(path) for move, path in self._moves.items())
        for sign, path, name in (("---", old, before), ("+++", new, after)) if has_hunks else ():
            lines.append(f"{sign} {name if path else _NOTHING}" + ("\t" if path and " " in path else ""))
        return lines


def _unquoted(name: str) -> str:
    return unquoted(name, errors="replace")


_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@(.*)")
_ENCODED_MAIL = re.compile(r"(?i)content-transfer-encoding: *(quoted-printable|base64)")
_NO_NEWLINE = "\\ No newline at end of file"
_CONTEXT_LINES = 3
_MOST_LINES = 2_000_000  # Over all files. The lines above a hunk are held in memory, as blanks.


@dataclass
class _File:
    header: FileHeader = field(default_factory=FileHeader)
    hunks: list[str] = field(default_factory=list)
    last_start: int = 0


def plain_text(text: str) -> str:
    """The same text whichever line ends the editor or the checkout gave it."""
    return re.sub(r"(?<!\r)\r+\n", "\n", text) if "\n" in text else text.replace("\r", "\n")


def clean_diff(text: str, name: str) -> str:
    text = plain_text(text)
    if "\n\x1b[" in f"\n{text}":  # Otherwise an escape is part of the code.
        text = _COLOUR.sub("", text)
    files = list(_Reader(text, name).files())
    if not any(file.hunks for file in files):
        raise UsageError(f"{name}: it holds no unified diff (---, +++ and @@ lines). Save the output of `git diff`.")
    if (reach := sum(file.last_start for file in files)) > _MOST_LINES:
        raise UsageError(f"{name}: its hunks lie {reach:,} lines deep, which is too far. Check the numbers after @@.")
    seen = set()
    lines = []
    for file in files:
        old, new = file.header.paths(name)
        if (path := new or old) in seen:
            raise UsageError(
                f"{name}: it changes {path} twice, as a series of patches does. Save one diff of them all."
            )
        seen.add(path)
        lines += [*file.header.lines(old, new, bool(file.hunks)), *file.hunks]
    return "\n".join(lines) + "\n"


class _Reader:
    def __init__(self, text: str, name: str) -> None:
        self._lines = text.removesuffix("\n").split("\n")
        self._name = name
        self._at = 0

    def files(self) -> Iterator[_File]:
        """Each file's header and hunks. Mail headers, messages, statistics and signatures lie between them."""
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if line.startswith("diff --git ") or self._names_follow(self._at):
                yield self._file()
                continue
            if line.startswith(("diff --cc ", "diff --combined ")):
                raise self._error("this is the combined diff of a merge. Save a diff against one parent.")
            if line.startswith(("Binary files ", "GIT binary patch")):
                raise self._error("a binary change cannot be reviewed. Take that file out of the diff.")
            if encoding := _ENCODED_MAIL.match(line):
                raise self._error(f"the mail is encoded as {encoding[1]}. Apply it, and save the output of `git diff`.")
            if line.startswith("@@ -"):
                raise self._error("this hunk has no --- and +++ lines before it. Save the output of `git diff`.")
            self._at += 1

    def _file(self) -> _File:
        file = _File()
        start = self._at
        while self._at < len(self._lines) and file.header.take(self._lines[self._at].rstrip()):
            self._at += 1
        if self._at == start or (file.header.has_names and self._next().rstrip() == "+++"):
            raise self._error("this header has no file name. Give the path after --- and after +++.")
        if file.header.has_names and not self._next().startswith("@@"):
            raise self._error("a hunk should start here, with @@. Save the diff again.")
        while self._next().startswith("@@"):
            self._at = self._filled(self._at)
            file.hunks += self._hunk(file)
        return file

    def _hunk(self, file: _File) -> list[str]:
        start = self._at
        found = _HUNK.match(self._lines[start])
        if found is None:
            raise self._error('a hunk starts with a line like "@@ -40,6 +40,7 @@". Save the diff again.')
        counts = int(found[2] or 1), int(found[4] or 1)
        if counts == (0, 0):
            raise self._error("this hunk has no lines. Take it out, or save the diff again.")
        file.last_start = max(file.last_start, int(found[1]))
        self._at += 1
        body = self._body(*counts)
        short = [count - size for count, size in zip(counts, _sizes(body), strict=True)]
        # A fixer that strips trailing space, and then the blank lines that end the file, takes blank context too.
        if self._at == len(self._lines) and 0 < short[0] == short[1] <= _CONTEXT_LINES and _changes(body):
            body += [" "] * short[0]
        if _sizes(body) != counts or self._continues():
            self._at = start
            raise self._error(
                f"the hunk's lines do not add up to its counts ({counts[0]} before, {counts[1]} after), "
                "so it was edited, wrapped or cut short. Correct the counts, or save the diff again."
            )
        old, new = (f"{int(found[group])}{'' if n == 1 else f',{n}'}" for group, n in zip((1, 3), counts, strict=True))
        return [f"@@ -{old} +{new} @@{found[5].rstrip()}", *body]

    def _body(self, old: int, new: int) -> list[str]:
        body = []
        while self._at < len(self._lines):
            line = self._lines[self._at] or " "
            if line[0] == "\\":
                body.append(_NO_NEWLINE)  # git translates this line.
            elif line[0] in " +-" and (old > 0 or new > 0):
                body.append(line[0] + line[1:].removeprefix("\ufeff"))
                old, new = old - (line[0] != "+"), new - (line[0] != "-")
            else:
                break
            self._at += 1
        return body

    def _continues(self) -> bool:
        """Whether lines of a hunk come next, though its counts are used up."""
        at = self._filled(self._at)
        line, *rest = self._lines[at : at + 2] or [""]
        signature = line.rstrip() == "--" and bool(rest) and not rest[0].startswith((" ", "+", "-", "@@", "diff "))
        return line.startswith((" ", "+", "-")) and not signature and not self._names_follow(at)

    def _names_follow(self, at: int) -> bool:
        return [line[:4] for line in self._lines[at : at + 2]] == ["--- ", "+++ "]

    def _filled(self, at: int) -> int:
        """The index of the first line from `at` that is not blank."""
        return next((index for index in range(at, len(self._lines)) if self._lines[index].strip()), len(self._lines))

    def _next(self) -> str:
        at = self._filled(self._at)
        return self._lines[at] if at < len(self._lines) else ""

    def _error(self, problem: str) -> UsageError:
        return UsageError(f"{self._name}: line {self._at + 1}: {problem}")


def _sizes(body: list[str]) -> tuple[int, int]:
    return sum(line[0] in " -" for line in body), sum(line[0] in " +" for line in body)


def _changes(body: list[str]) -> bool:
    return any(line[0] in "+-" for line in body)
