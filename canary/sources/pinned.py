"""Pinned cases: a team's own incidents, kept as files in its repository."""

import difflib
import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from pydantic import AliasChoices, Field, field_validator, model_validator

from canary.model.answer import Severity
from canary.model.case import Case, Expected, Location
from canary.model.diff import Change, FilePatch, PatchError, apply_patch, file_diff, parse_patch
from canary.model.functions import definitions
from canary.model.languages import file_type
from canary.model.lines import split_lines
from canary.model.paths import meant_by
from canary.sources.saved_diff import clean_diff, plain_text
from canary.system import limits
from canary.system.errors import UsageError
from canary.system.tree import Tree, decode
from canary.system.validation import Strict, parse_yaml, validate

_SYNONYMS = {"flag": "bug", "pass": "clean", "critical": "high"}
_LINES = re.compile(r"(?:(?P<path>.+?)\s*[:#]\s*)?L?(?P<start_line>\d+)(?:\s*-\s*L?(?P<end_line>\d+))?")
_FUNCTION = re.compile(r"(?:(?P<path>.+?)\s*::?\s*)?(?:[\w$]+\.)*(?P<function>[\w$]+)\(\)|(?P<bare>[\w$]+)")

_KEYS = ("verdict", "expected", "severity_at_least", "location", "defect", "explanation", "pair", "surroundings")
_MISPLACED = dict.fromkeys(("file", "path", "line", "lines", "start_line", "end_line", "function"), "location")
_MISPLACED |= dict.fromkeys(("severity", "min_severity"), "severity_at_least")


class Place(Strict):
    """As much of a location as was given."""

    path: str | None = None
    start_line: int | None = Field(None, ge=1, validation_alias=AliasChoices("start_line", "line"))
    end_line: int | None = None
    function: str | None = None
    also: list[int] = []

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, written: Any) -> Any:
        if isinstance(written, dict):
            return written
        found = _LINES.fullmatch(str(written).strip()) or _FUNCTION.fullmatch(str(written).strip())
        if found is None:
            raise ValueError(f'"{written}" names no line or function. Write "src/pool.py:41" or "checkout()".')
        return {name.replace("bare", "function"): part for name, part in found.groupdict().items() if part}

    @model_validator(mode="after")
    def _complete(self) -> "Place":
        if self.start_line is None and (self.function is None or self.end_line is not None):
            raise ValueError("it has no start_line. Add one, or give the function alone.")
        if self.start_line and self.end_line is not None and self.end_line < self.start_line:
            raise ValueError("it ends before it starts. Put the lower line first.")
        return self


class VerdictFile(Strict):
    verdict: Expected = Field(validation_alias=AliasChoices("verdict", "expected"))
    severity_at_least: Severity | None = None
    location: Place | None = None
    defect: str = "pinned"
    explanation: str | None = None
    pair: str | None = Field(None, coerce_numbers_to_str=True)
    surroundings: str | None = Field(None, coerce_numbers_to_str=True)
    is_commit: bool = False
    """`shape: commit`. Any other shape is a note of the team's."""

    @field_validator("verdict", mode="before")
    @classmethod
    def _known_verdict(cls, written: Any) -> Any:
        if (word := _plain(written)) not in ("bug", "clean"):
            raise ValueError(f'"{written}" is not a verdict. Write flag or pass (or bug or clean).')
        return word

    @field_validator("severity_at_least", mode="before")
    @classmethod
    def _known_severity(cls, written: Any) -> Any:
        return None if _plain(written) == "none" else _plain(written)


def _plain(written: object) -> str:
    word = str(written).strip().lower()
    return _SYNONYMS.get(word, word)


def _parse_verdict(text: str, name: str) -> VerdictFile:
    """Teams keep their own notes in these files, so an unknown key is passed over unless it looks like one of ours."""
    written = parse_yaml(text, name)
    if not isinstance(written, dict):
        raise UsageError(f'{name}: it holds no keys. Write "verdict: flag" or "verdict: pass", space included.')
    for key in (str(key) for key in written if key not in _KEYS):
        if meant := _MISPLACED.get(key.lower()) or "".join(difflib.get_close_matches(key.lower(), _KEYS, 1, 0.8)):
            raise UsageError(f'{name}: {key} is not a known key. Did you mean "{meant}"?')
    if "verdict" in written and "expected" in written:
        raise UsageError(f"{name}: verdict and expected mean the same. Keep one.")
    ours = {key: written[key] for key in _KEYS if written.get(key) is not None}
    return validate(VerdictFile, ours | {"is_commit": written.get("shape") == "commit"}, name)


VERDICT = "verdict.yaml"
BASE = "base"
BASE_SUFFIX = ".txt"  # Keeps a team's compilers, linters and test runners away from the copies.

_VERDICTS = (VERDICT, "verdict.yml")
_DIFFS = (".diff", ".patch")
_SIDECARS = (".yaml", ".yml", ".verdict.yaml", ".verdict.yml")
_LITTER = ("readme", "readme.txt", "__init__.py", ".ds_store", "thumbs.db")


@dataclass(frozen=True)
class _Files:
    """The paths in the tree that make up one case."""

    name: str
    verdict: str
    subject: str
    """A diff, or a source file."""
    base: dict[str, str] = field(default_factory=dict)


def read_pinned(tree: Tree, folder: str) -> list[Case]:
    """The cases at any depth below `folder`, by name. A file that belongs to no case is an error."""
    root = tree.resolve(folder)
    paths = [path for path in tree.under(root) if "/__pycache__/" not in f"/{path}"]
    cases = [_case(tree, files) for files in sorted(_find(root, root, paths), key=lambda files: files.name)]
    sides: set[tuple[str, str]] = set()
    for case in cases:
        if (case.pair, case.expected) in sides:
            raise UsageError(f"{folder}: two {case.expected} cases are called {case.site}. Rename one, or its pair.")
        sides.add((case.pair, case.expected))
    return cases


def _find(root: str, folder: str, paths: list[str]) -> Iterator[_Files]:
    here: dict[str, list[str]] = {}
    for path in paths:
        here.setdefault(posixpath.relpath(path, folder).split("/")[0], []).append(path)
    here = {name: below for name, below in here.items() if not _is_note(name)}
    if verdict := next((here.pop(name)[0] for name in _VERDICTS if name in here), None):
        yield _case_folder(root, folder, verdict, here)
        return
    files = {name: below[0] for name, below in here.items() if posixpath.relpath(below[0], folder) == name}
    for name in here.keys() - files.keys():
        yield from _find(root, posixpath.normpath(f"{folder}/{name}"), here[name])
    for name in [name for name in files if name.lower().endswith(_DIFFS)]:
        diff, stem = files.pop(name), posixpath.splitext(name)[0]
        sidecar = next((start + end for start in (stem, name) for end in _SIDECARS if start + end in files), None)
        if sidecar is None:
            raise UsageError(f'{diff}: it has no verdict. Put {stem}.yaml beside it, with "verdict: flag" or "pass".')
        yield _Files(posixpath.relpath(posixpath.join(folder, stem), root), files.pop(sidecar), diff)
    for path in files.values():
        raise UsageError(f"{path}: it belongs to no case. Give it a folder with a {VERDICT}, or move it away.")


def _is_note(name: str) -> bool:
    """Prose, or what git, a desktop or an interrupted `canary add` leaves behind."""
    name = name.lower()
    return name in _LITTER or name.startswith((".git", "._", ".canary-")) or name.endswith(".md")


def _case_folder(root: str, folder: str, verdict: str, here: dict[str, list[str]]) -> _Files:
    has_diff = any(name.lower().endswith(_DIFFS) for name in here)
    saved = here.pop(BASE, []) if has_diff else []
    subjects = [path for below in here.values() for path in below]
    if len(subjects) != 1:
        found = ", ".join(posixpath.relpath(path, folder) for path in subjects[:4]) or "none"
        raise UsageError(f"{verdict}: a case needs one source file or one diff beside this, and has {found}. Keep one.")
    base = {posixpath.relpath(path, f"{folder}/{BASE}").removesuffix(BASE_SUFFIX): path for path in saved}
    name = posixpath.relpath(folder, root)
    return _Files(PurePosixPath(subjects[0]).stem if name == "." else name, verdict, subjects[0], base)


def _case(tree: Tree, files: _Files) -> Case:
    answer = _parse_verdict(_text(tree, files.verdict), files.verdict)
    change = _change(tree, files)
    try:
        patches = parse_patch(change.diff)
        if missing := [each.old_path for each in patches if change.base and each.old_path not in (None, *change.base)]:
            raise PatchError(f"{BASE}/ has no {missing[0]}{BASE_SUFFIX}. Add it, or see whether git ignores it.")
        after = apply_patch(patches, change.base)
    except UsageError as error:
        raise UsageError(f"{files.subject}: {error}") from None
    location = _locate(answer.location, patches, after, files.verdict) if answer.location else None
    severity = answer.severity_at_least if answer.verdict == "bug" else None
    place = location and (location.path, location.start_line, location.end_line)
    site = f"pinned/{answer.pair or files.name}"
    path = location.path if location else patches[0].path
    return Case(
        # Editing what a case asks or expects makes a new case, so a push cannot loosen one under its old id.
        id=_digest(site, change.diff, answer.verdict, severity, place, *(["commit"] if answer.is_commit else [])),
        pair=_digest(site),
        expected=answer.verdict,
        defect=answer.defect,
        language=kind.language if (kind := file_type(path)) else PurePosixPath(path).suffix.lower()[1:] or "text",
        shape="commit" if answer.is_commit else "edit" if any(each.old_path for each in patches) else "addition",
        evidence="pinned",
        site=site,
        change=change,
        location=location,
        min_severity=severity,
        explanation=answer.explanation,
        source=answer.surroundings,
        origin="pinned",
        must_keep=True,
    )


def _change(tree: Tree, files: _Files) -> Change:
    text = _text(tree, files.subject, limits.DIFF_BYTES)
    if files.subject.lower().endswith(_DIFFS):
        base = {path: _text(tree, file) for path, file in files.base.items()}
        return Change(clean_diff(text, files.subject), base)
    if not text.strip() or "\0" in text:
        raise UsageError(f"{files.subject}: it is empty or binary. Put the code to review in it, as UTF-8.")
    path = posixpath.relpath(files.subject, posixpath.dirname(files.verdict) or ".")
    return Change(file_diff(path, None, text), {})


def _text(tree: Tree, path: str, limit: int = limits.USER_FILE_BYTES) -> str:
    content = tree.read(path, limit)
    if content is None:
        raise UsageError(f"{path}: it is a submodule, or a link to no file. Put the file itself there.")
    return plain_text(decode(content, path))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:8]


def _locate(place: Place, files: list[FilePatch], after: Mapping[str, str], name: str) -> Location:
    """A line gets its function and a function its lines, so that a reviewer may name either."""
    remaining = {file.path: file for file in files if file.new_path and file.hunks}
    named = [remaining[path] for path in (meant_by(place.path, remaining) if place.path else remaining)]
    if not named:
        paths = ", ".join(file.path for file in files if file.new_path) or "no file that remains"
        raise UsageError(f"{name}: location names {place.path or 'a line'}, but the case changes {paths}. Correct it.")
    found: list[Location] = []
    # A named function's lines go into the case's id, which must not move as more languages are understood.
    for any_language in (True, False) if place.start_line is None else (False,):
        fits = (_within(place, file, after[file.path], any_language) for file in named)
        found = found or [location for location in fits if location]
    if len(found) > 1:
        raise UsageError(f"{name}: location fits both {found[0].path} and {found[1].path}. Give the whole path.")
    if found:
        return found[0]
    if place.start_line is None:
        raise UsageError(f'{name}: the change is in no function called {place.function}. Give a line, as "PATH:LINE".')
    shown = ", ".join(f"{hunk.lines[0].number}-{hunk.lines[-1].number}" for hunk in named[0].hunks)
    raise UsageError(
        f"{name}: location is line {place.start_line}, but the case shows lines {shown} of {named[0].path}. "
        "Count lines in the file after the change."
    )


def _within(place: Place, file: FilePatch, after: str, any_language: bool) -> Location | None:
    functions = list(definitions(file, after, any_language))
    if place.start_line is None:
        touched = file.touched
        changed = [each for each in functions if any(each.start_line <= n <= each.end_line + 1 for n in touched)]
        match = next((each for each in changed if each.name == place.function), None)
        return match and Location(file.path, match.start_line, match.end_line, match.name)
    start, end = place.start_line, place.end_line or place.start_line
    if start > len(split_lines(after)) + 1 or not any(start <= line.number <= end for line in file.lines):
        return None
    around = [each.name for each in functions if each.start_line <= start <= each.end_line]
    return Location(file.path, start, end, place.function or (around[-1] if around else None), tuple(place.also))
