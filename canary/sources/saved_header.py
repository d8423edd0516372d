"""One file's header in a saved diff, whatever prefixes, quoting and timestamps the tool that wrote it used."""

import codecs
import os
import re
from dataclasses import dataclass, field

from canary.model.diff import quoted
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
    if not re.fullmatch(r'"(?:[^\\"]|\\[abtnvfr"\\]|\\[0-3][0-7]{2})*"', name):
        return name
    return codecs.escape_decode(os.fsencode(name[1:-1]))[0].decode(errors="replace")
