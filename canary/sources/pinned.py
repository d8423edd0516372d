"""Pinned cases: a team's own incidents, kept as files in its repository."""

import hashlib
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from canary.model.case import Case
from canary.model.diff import Change, PatchError, apply_patch, file_diff, parse_patch
from canary.sources.pinned_location import locate
from canary.sources.saved_diff import clean_diff, plain_text
from canary.sources.verdict_file import parse_verdict
from canary.system import limits
from canary.system.errors import UsageError
from canary.system.tree import Tree, decode

VERDICT = "verdict.yaml"
BASE = "base"
BASE_SUFFIX = ".txt"  # Keeps a team's compilers, linters and test runners away from the copies.

_VERDICTS = (VERDICT, "verdict.yml")
_DIFFS = (".diff", ".patch")
_SIDECARS = (".yaml", ".yml", ".verdict.yaml", ".verdict.yml")
_LITTER = ("readme", "readme.txt", "__init__.py", ".ds_store", "thumbs.db")
_LANGUAGES = {
    "python": (".py", ".pyi"),
    "go": (".go",),
    "typescript": (".ts", ".tsx", ".mts", ".cts"),
    "javascript": (".js", ".jsx", ".mjs", ".cjs"),
    "yaml": (".yaml", ".yml"),
}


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
    for name in [name for name in files if name.endswith(_DIFFS)]:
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
    has_diff = any(name.endswith(_DIFFS) for name in here)
    saved = here.pop(BASE, []) if has_diff else []
    subjects = [path for below in here.values() for path in below]
    if len(subjects) != 1:
        found = ", ".join(posixpath.relpath(path, folder) for path in subjects[:4]) or "none"
        raise UsageError(f"{verdict}: a case needs one source file or one diff beside this, and has {found}. Keep one.")
    base = {posixpath.relpath(path, f"{folder}/{BASE}").removesuffix(BASE_SUFFIX): path for path in saved}
    name = posixpath.relpath(folder, root)
    return _Files(PurePosixPath(subjects[0]).stem if name == "." else name, verdict, subjects[0], base)


def _case(tree: Tree, files: _Files) -> Case:
    answer = parse_verdict(_text(tree, files.verdict), files.verdict)
    change = _change(tree, files)
    try:
        patches = parse_patch(change.diff)
        if missing := [each.old_path for each in patches if change.base and each.old_path not in (None, *change.base)]:
            raise PatchError(f"{BASE}/ has no {missing[0]}{BASE_SUFFIX}. Add it, or see whether git ignores it.")
        after = apply_patch(patches, change.base)
    except UsageError as error:
        raise UsageError(f"{files.subject}: {error}") from None
    location = locate(answer.location, patches, after, files.verdict) if answer.location else None
    severity = answer.severity_at_least if answer.verdict == "bug" else None
    place = location and (location.path, location.start_line, location.end_line)
    site = f"pinned/{answer.pair or files.name}"
    suffix = PurePosixPath(location.path if location else patches[0].path).suffix.lower()
    return Case(
        # Editing what a case asks or expects makes a new case, so a push cannot loosen one under its old id.
        id=_digest(site, change.diff, answer.verdict, severity, place),
        pair=_digest(site),
        expected=answer.verdict,
        defect=answer.defect,
        language=next((name for name, suffixes in _LANGUAGES.items() if suffix in suffixes), suffix[1:] or "text"),
        shape="edit" if any(each.old_path for each in patches) else "addition",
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
    if files.subject.endswith(_DIFFS):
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
