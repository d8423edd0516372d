"""The places and the severity that a remark names, in words (`src/pool.py:41-43, Pool.checkout()`) or as an object."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from canary.model.answer import Finding, Severity
from canary.model.languages import FILE_TYPES
from canary.model.paths import meant_by

Paths = tuple[str, ...]
"""The files of the diff."""

_MOST_PLACES = 5000
_NOT_CODE = ("json", "toml", "ini", "cfg", "env", "md", "txt", "sql", "xml")
_EXTENSIONS = "|".join([*(suffix[1:] for suffix in FILE_TYPES), *_NOT_CODE])
_NAME = r"(?:[^\W\d]|\$)[\w$]*+"
_FILE = rf"(?<![\w.@+~/-])(?:[a-z]:(?=/))?[\w.@+~/-]{{1,512}}\.(?:{_EXTENSIONS})(?![\w/]|\.\w|\((?!\d))"
LINES = r"""(?P<start>\d{1,9})(?::\d++)?
    (?:\ ?(?:[-\u2010-\u2014~]|\.\.\.?|to|through)\ ?[LR+]?(?P<end>\d{1,9})(?::\d++)?)?(?!\w)"""
_TOKENS = rf"""
    (?P<lines>(?P<marked>L)?{LINES})
  | (?P<gap>[,;\n&|]|(?:and|or)\b(?![.(:#]))
  | (?P<word>(?P<quoted>(?<=[`'"])(?<!\w.))?(?P<name>{_NAME}(?:(?:\)?\.|::|\#){_NAME})*+)
      (?P<call>\((?!lines?\ \d)[^()]{{0,200}}\))?)
  | \w++
"""
_BEFORE_LINES = {"line", "lines", "ln", "l", "row"}
_BESIDE_FUNCTION = {"function", "method", "def", "func"}
_FILLERS = {"in", "of", "at", "on", "the", "file", "near", "around", "inside", "within", "async", "col", "column"}
_NOWHERE = {"none", "null", "unknown", "unclear", "somewhere", "everywhere", "various", "multiple", "general"}
_NO_FUNCTION = _BEFORE_LINES | _BESIDE_FUNCTION | _FILLERS | _NOWHERE
_LOOKS_LIKE_CODE = re.compile(r"_|[a-z][A-Z]|\w\w\.\w\w")

# An object's keys, in lower case and without underscores.
_PATH = ("path", "file", "filename", "filepath", "relevantfile", "absolutefilepath")
_START = ("startline", "linestart", "relevantlinesstart", "start", "begin")
_END = ("endline", "lineend", "relevantlinesend", "end", "endlocation")
_LINES = ("line", "lines", "linenumber", "linenumbers", "lineno", "row", "linerange", "range", "region")
_INNER = ("location", "locations", "codelocation")
_FUNCTION = ("function", "functionname", "method", "symbol")

_SEVERITY_WORDS: dict[Severity, str] = {
    "high": "high critical blocker blocking severe major fatal error p0 p1",
    "medium": "medium moderate warning warn p2",
    "low": "low minor trivial nit nitpick info informational note none p3",
}
_SEVERITIES = {word: level for level, words in _SEVERITY_WORDS.items() for word in words.split()}


class NamesEverything(Exception):
    """A reply names so many places that it is taken to name every line, which spares reading and storing them."""


def check_few(places: int) -> None:
    if places > _MOST_PLACES:
        raise NamesEverything


class _Place(NamedTuple):
    """A finding in the making. A reply can name many thousands, and a tuple is several times as quick to copy."""

    path: str | None = None
    start: int | None = None
    end: int | None = None
    function: str | None = None
    severity: Severity | None = None


def read_severity(word: object) -> Severity | None:
    found = re.search(r"\w+", word.lower()) if isinstance(word, str) else None
    return _SEVERITIES.get(found[0]) if found else None


def read_remark(remark: object, paths: Paths, severity: Severity | None = None) -> list[Finding]:
    """At least one finding, though it may name no place."""
    if isinstance(remark, dict):
        severity = _own_severity(remark) or severity
    return [Finding(*place[:4], place.severity or severity) for place in _places(remark, paths) or [_Place()]]


@lru_cache(maxsize=1024)
def changed_path(written: str, paths: Paths) -> str:
    """The one changed file that `written` stands for, or else `written` itself."""
    path = written.encode(errors="replace").decode().strip()
    fitting = meant_by(path, paths)
    return fitting[0] if len(fitting) == 1 else path


def path_pattern(paths: Paths) -> str:
    """The diff's own paths come first, since they may hold spaces or have no extension."""
    spellings = {normalize(form, path) for path in paths for form in ("NFC", "NFD")} | set(paths)
    known = "|".join(re.escape(path) for path in sorted(spellings, key=len, reverse=True)) or "(?!)"
    return rf"(?P<path>(?:[ab]/|\./)?(?:{known})(?![\w/]|\.\w)|{_FILE})"


def _places(value: object, paths: Paths) -> list[_Place]:
    if isinstance(value, list):
        check_few(len(value))
        return [place for item in value for place in _places(item, paths)]
    if isinstance(value, dict):
        return _in_object(value, paths)
    if isinstance(value, str):
        return _in_words(value, paths)
    line = _line(value)
    return [] if line is None else [_Place(None, line, line)]


def _own_severity(remark: dict[str, Any]) -> Severity | None:
    priority = remark.get("priority")
    return read_severity(remark.get("severity")) or read_severity(f"p{priority}" if type(priority) is int else priority)


def _first(table: dict[str, Any], keys: Sequence[str]) -> Any:
    for key in keys:
        if key in table:
            return table[key]
    return None


def _in_object(remark: dict[Any, Any], paths: Paths) -> list[_Place]:
    table = {str(key).replace("_", "").lower(): value for key, value in remark.items() if value is not None}
    inner, lines = _first(table, _INNER), _first(table, _LINES)
    places = _places(inner, paths)
    start, end = _line(_first(table, _START)), _line(_first(table, _END))
    if start is None and end is not None:
        start = _line(lines) or _line(inner)
        places = [place._replace(start=None, end=None) if place.start == start else place for place in places]
    if start is not None:
        end = end or _line(lines) or start  # GitHub's `line` is the last of a range.
        places.append(_Place(None, min(start, end), max(start, end)))
    elif isinstance(lines, list) and len(lines) == 2 and lines is _first(table, ("linerange", "range")):
        places += _places({"start": lines[0], "end": lines[1]}, paths)
    else:
        places += _places(lines, paths)
    places += _places(_first(table, _FUNCTION), paths)
    written = _first(table, _PATH)
    if isinstance(written, str) and written.strip():
        has_lines = re.search(r"(:|#L)\d", written)
        places += _in_words(written, paths) if has_lines else [_Place(changed_path(written, paths))]
    named = {place.path for place in places if place.path}
    path, severity = named.pop() if len(named) == 1 else None, _own_severity(table)
    return _merged(_Place(place.path or path, *place[1:4], place.severity or severity) for place in places)


def _line(value: object) -> int | None:
    if isinstance(value, dict):
        value = value.get("line", value.get("row"))
    if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value):
        return int(value)
    if isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < 1e9:
        return int(value)
    return None


@lru_cache(maxsize=64)
def _tokenizer(paths: Paths) -> re.Pattern[str]:
    return re.compile(f"{path_pattern(paths)}|{_TOKENS}", re.VERBOSE | re.IGNORECASE)


def _in_words(text: str, paths: Paths) -> list[_Place]:
    found: list[_Place] = []
    phrase: list[re.Match[str]] = []
    check_few(len(re.findall(r"\d+|\(\)", text)))
    for token in (*_tokenizer(paths).finditer(text.strip().replace("\\", "/")), None):
        if token and token.lastgroup != "gap":
            phrase.append(token)
        elif phrase:
            found += _in_phrase(phrase, found[-1].path if found else None, paths)
            phrase = []
    first_path = next((place.path for place in found if place.path), None)
    return _merged(place if place.path else place._replace(path=first_path) for place in found)


def _in_phrase(tokens: list[re.Match[str]], path: str | None, paths: Paths) -> Iterator[_Place]:
    """`path` is the file that was last named. A phrase may also name its own afterwards: `line 4 of a.py`."""
    names = sum(token.lastgroup == "word" and token["name"].lower() not in _NO_FUNCTION for token in tokens)
    path = next((changed_path(token[0], paths) for token in tokens if token.lastgroup == "path"), path)
    words = ["", *(token[0].lower() for token in tokens), ""]
    follows_place = False
    for token, before, after in zip(tokens, words, words[2:], strict=False):
        kind = token.lastgroup
        if kind == "path":
            path = changed_path(token[0], paths)
            yield _Place(path)
        elif kind == "lines" and before not in ("col", "column"):
            after_colon = token.string[token.start() - 1 : token.start()] == ":"
            if follows_place or after_colon or not names or token["marked"] or before in _BEFORE_LINES:
                yield _Place(path, *line_range(token))
        elif kind == "word" and _is_function(token, before, after, alone=names == 1):
            yield _Place(path, function=re.sub(r"\)\.|::|#", ".", token["name"]))
        follows_place = kind == "path" or (follows_place and kind == "lines")


def line_range(match: re.Match[str]) -> tuple[int, int]:
    """Of a match of LINES."""
    start, end = int(match["start"]), int(match["end"] or match["start"])
    return (start, end) if start <= end else (end, start)


def _is_function(token: re.Match[str], before: str, after: str, alone: bool) -> bool:
    if token["call"] or (token["name"] == token.string and token["name"].lower() not in _NOWHERE):
        return True
    if token["name"].lower() in _NO_FUNCTION:
        return False
    announced = before in _BESIDE_FUNCTION or (before in ("the", "") and after in _BESIDE_FUNCTION)
    return bool(alone or announced or token["quoted"] is not None or _LOOKS_LIKE_CODE.search(token["name"]))


def _merged(places: Iterable[_Place]) -> list[_Place]:
    """A file, its one function and its lines describe the same places, and are not more of them."""
    by_path: dict[str | None, list[_Place]] = {}
    for place in dict.fromkeys(places):
        by_path.setdefault(place.path, []).append(place)
    result = []
    for group in by_path.values():
        lines = [place for place in group if place.start is not None]
        functions = [place for place in group if place.function and place.start is None]
        if lines and len(functions) == 1:
            result += [place._replace(function=place.function or functions[0].function) for place in lines]
        else:
            result += lines + functions or group
    return result
