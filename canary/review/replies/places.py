"""The places that a location in words names, such as `src/pool.py:41-43, Pool.checkout()`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from canary.model.answer import Finding

_EXTENSIONS = "pyi?|go|[cm]?[jt]sx?|ya?ml|json|toml|ini|cfg|env|md|txt|sh|sql|rb|rs|java|kt|cs|php|[ch](?:pp)?|cc"
_NAME = r"(?:[^\W\d]|\$)[\w$]*+"
_TOKENS = rf"""
    (?P<path>(?<![\w.@+~/-])(?:[a-z]:(?=/))?[\w.@+~/-]{{1,512}}\.(?:{_EXTENSIONS})(?![\w/]|\.\w|\((?!\d)))
  | (?P<lines>(?P<marked>L)?(?P<start>\d{{1,9}})(?::\d++)?
      (?:\ ?(?:[-\u2010-\u2014~]|\.\.\.?|to|through)\ ?L?(?P<end>\d{{1,9}})(?::\d++)?)?(?!\w))
  | (?P<word>(?P<quoted>(?<=[`'"])(?<!\w.))?(?P<name>{_NAME}(?:(?:\)?\.|::|\#){_NAME})*+)
      (?P<call>\((?!lines?\ \d)[^()]{{0,200}}\))?)
  | (?P<gap>[,;\n&|])
  | \w++
"""
_BEFORE_LINES = {"line", "lines", "ln", "l", "row"}
_BESIDE_FUNCTION = {"function", "method", "def", "func"}
_FILLERS = {"in", "of", "at", "on", "the", "file", "near", "around", "inside", "within", "async", "col", "column"}
_NOWHERE = {"none", "null", "unknown", "unclear", "somewhere", "everywhere", "various", "multiple", "general"}
_NO_FUNCTION = _BEFORE_LINES | _BESIDE_FUNCTION | _FILLERS | _NOWHERE
_LOOKS_LIKE_CODE = re.compile(r"_|[a-z][A-Z]|\w\w\.\w\w")


def changed_path(written: str, paths: Sequence[str]) -> str:
    """The changed file that `written` stands for, whatever prefix it has, or else `written` itself."""
    path = written.encode(errors="replace").decode().strip().strip("`'\"").replace("\\", "/").removeprefix("./")
    if path in paths:
        return path
    if path.startswith(("a/", "b/")) and path[2:] in paths:
        return path[2:]
    if re.match(r"/|[A-Za-z]:/", path):
        return max((known for known in paths if path.endswith(f"/{known}")), key=len, default=path)
    return path


@lru_cache(maxsize=64)
def _tokenizer(paths: tuple[str, ...]) -> re.Pattern[str]:
    # The diff's own paths come first, since they may hold spaces or have no extension.
    known = "|".join(re.escape(path) for path in sorted(paths, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"(?P<known>(?:[ab]/|\./)?(?:{known})(?![\w/]|\.\w))|{_TOKENS}", re.VERBOSE | re.IGNORECASE)


def _phrases(text: str, paths: Sequence[str]) -> Iterator[list[re.Match[str]]]:
    phrase: list[re.Match[str]] = []
    for token in _tokenizer(tuple(paths)).finditer(text.replace("\\", "/")):
        if token["gap"] or token[0].lower() in ("and", "or"):
            yield phrase
            phrase = []
        else:
            phrase.append(token)
    yield phrase


def _is_path(token: re.Match[str]) -> bool:
    return bool(token["known"] or token["path"])


@dataclass(frozen=True)
class _Phrase:
    tokens: list[re.Match[str]]

    def __iter__(self) -> Iterator[tuple[re.Match[str], str, str]]:
        """Each token, with the words before and after it."""
        words = ["", *(token[0].lower() for token in self.tokens), ""]
        return zip(self.tokens, words, words[2:], strict=False)

    def places(self, path: str | None, paths: Sequence[str]) -> Iterator[Finding]:
        """`path` is the file that was last named. A phrase may also name its own afterwards: `line 4 of a.py`."""
        names = [token for token in self.tokens if token["name"] and token["name"].lower() not in _NO_FUNCTION]
        path = next((changed_path(token[0], paths) for token in self.tokens if _is_path(token)), path)
        follows_place = False
        for token, before, after in self:
            if _is_path(token):
                path = changed_path(token[0], paths)
                yield Finding(path)
            elif token["lines"] and before not in ("col", "column"):
                after_colon = token.string[token.start() - 1 : token.start()] == ":"
                if follows_place or after_colon or not names or token["marked"] or before in _BEFORE_LINES:
                    start, end = sorted((int(token["start"]), int(token["end"] or token["start"])))
                    yield Finding(path, start, end)
            elif token["name"] and _is_function(token, before, after, alone=len(names) == 1):
                yield Finding(path, function=re.sub(r"\)\.|::|#", ".", token["name"]))
            follows_place = _is_path(token) or (follows_place and bool(token["lines"]))


def _is_function(token: re.Match[str], before: str, after: str, alone: bool) -> bool:
    if token["call"] or (token["name"] == token.string and token["name"].lower() not in _NOWHERE):
        return True
    if token["name"].lower() in _NO_FUNCTION:
        return False
    announced = before in _BESIDE_FUNCTION or (before in ("the", "") and after in _BESIDE_FUNCTION)
    return bool(alone or announced or token["quoted"] is not None or _LOOKS_LIKE_CODE.search(token["name"]))


def read_places(text: str, paths: Sequence[str]) -> list[Finding]:
    """Every place in `text`, in order. `paths` are the files of the diff."""
    found: list[Finding] = []
    for tokens in _phrases(text.strip(), paths):
        found += _Phrase(tokens).places(found[-1].path if found else None, paths)
    first_path = next((place.path for place in found if place.path), None)
    return merged([replace(place, path=place.path or first_path) for place in dict.fromkeys(found)])


def merged(places: list[Finding]) -> list[Finding]:
    """A file, its one function and its lines describe the same places, and are not more of them."""
    by_path: dict[str | None, list[Finding]] = {}
    for place in dict.fromkeys(places):
        by_path.setdefault(place.path, []).append(place)
    result = []
    for group in by_path.values():
        lines = [place for place in group if place.start_line is not None]
        functions = [place for place in group if place.function and place.start_line is None]
        if lines and len(functions) == 1:
            result += [replace(place, function=place.function or functions[0].function) for place in lines]
        else:
            result += lines + functions or group
    return result
