"""Which files of a tree defects may be planted in, and why the others are skipped."""

import re
from collections.abc import Sequence

from pathspec import GitIgnoreSpec

from canary.system import limits
from canary.system.tree import Entry

_LEFT_OUT = {
    "test code": re.compile(
        r"(^|/)(tests?|testing|testdata|test_data|__tests__|__mocks__|__fixtures__|e2e|spec|[\w-]+_tests?)/"
        r"|(^|/)(test_[^/]*|tests?\.\w+|conftest\.py|[^/]*(_tests?|_spec|\.test|\.spec|\.test-d)\.\w+)$"
        r"|(^|/)([\w.-]+\.(\w*Tests?|Specs?|Benchmarks?)|Tests?|testFixtures|(integration|android|unit)Test|benches|jmh|fuzz)/"
        r"|(^|/)(\w*(Tests?|TestCase)|\w*[a-z]IT|Test[A-Z]\w*)\.(java|cs|kt|scala|php|swift)$"
    ),
    "vendored code": re.compile(
        r"(^|/)(_?vendor(ed)?|third[_-]?party|node_modules|bower_components|site-packages|\.venv|\.yarn)/|@[\d.]+js$"
    ),
    "generated code": re.compile(
        r"(^|/)(dist|_*generated_*)/|^build/|(_pb2(_grpc)?\.py|\.pb(\.\w+)?\.go|[._]gen(erated)?\.\w+|\.d\.ts|-lock\.yaml)$"
        r"|(^|/)(target/(debug|release|generated-\w+)|obj/(Debug|Release)|build/generated)/"
        r"|(\.g|\.g\.i|\.[Dd]esigner|ModelSnapshot)\.cs$|\.pyi$"
    ),
    "minified code": re.compile(r"[.-](min|bundle)\.[cm]?js$"),
}
# A leak or an unhandled failure is mostly harmless in a program that a developer runs once and watches.
_TOOLING = re.compile(
    r"^(tools?|hack|extras?|\w+_extra|demos?|docs?|integration)/"
    r"|(^|/)(scripts?|examples?|benchmarks?|migrations?|\w*test_?utils?)/"
    r"|(^|/)(setup\.py|[^/]*\.config\.[cm]?[jt]s|[^/]*\.stories\.\w+)$"
)
_GENERATED = re.compile(
    r"^\W*(code generated|@generated|auto-?generated|generated (by|from|code)"
    r"|this (file|module|code) (is|was) (auto\w*[ -]?)?generated)",
    re.MULTILINE,
)
_HEADER_CHARACTERS = 800
_MINIFIED_LINE = 300  # characters, on average
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class Skipped(Exception):
    """The message is the reason, as users see it."""


class Scope:
    def __init__(self, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> None:
        self._include = GitIgnoreSpec.from_lines(include) if include else None
        self._exclude = GitIgnoreSpec.from_lines(exclude)

    def may_show(self, path: str) -> bool:
        """Whether a diff may hold this file at all."""
        return path.isprintable() and not self._exclude.match_file(path) and self._is_included(path)

    def takes(self, path: str) -> bool:
        try:
            self.check_path(path)
        except Skipped:
            return False
        return True

    def check_path(self, path: str) -> None:
        if not path.isprintable():
            raise Skipped("unprintable path")
        if self._exclude.match_file(path):
            raise Skipped("excluded")
        if not self._is_included(path):
            raise Skipped("not included")
        for reason, pattern in _LEFT_OUT.items():
            if not self._include and pattern.search(path):
                raise Skipped(reason)

    def is_tooling(self, path: str) -> bool:
        return not self._include and bool(_TOOLING.search(path))

    def check_text(self, text: str) -> None:
        if self._include:
            return
        header = text[:_HEADER_CHARACTERS].lower()
        if "do not edit" in header or ("generated" in header and _GENERATED.search(header)):
            raise Skipped("generated code")
        if len(text) > _MINIFIED_LINE * (text.count("\n") + 1):
            raise Skipped("minified code")

    def _is_included(self, path: str) -> bool:
        return self._include is None or self._include.match_file(path)


def is_test(path: str) -> bool:
    return bool(_LEFT_OUT["test code"].search(path))


def check_entry(entry: Entry) -> None:
    if not entry.is_file:
        raise Skipped(entry.kind)
    if entry.size > limits.SOURCE_FILE_BYTES:
        raise Skipped("too large")


def source_text(content: bytes) -> str:
    if len(content) > limits.SOURCE_FILE_BYTES:
        raise Skipped("too large")
    if b"\0" in content:
        raise Skipped("binary")
    if content.startswith(_LFS_POINTER):
        raise Skipped("LFS pointer")
    try:
        return content.decode()
    except UnicodeDecodeError:
        raise Skipped("not UTF-8") from None
