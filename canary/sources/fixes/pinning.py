"""Adding to a team's pinned cases: a generated pair, or a fix, which is the twin of the bug that undoing it gives."""

import os
import re
import shlex
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

import yaml

from canary.config.editing import set_keys
from canary.config.loading import Config
from canary.model.case import Case, Location
from canary.model.diff import Change
from canary.sources.fixes.fix import Fix
from canary.sources.fixes.framing import frame
from canary.sources.pinned import BASE, BASE_SUFFIX, VERDICT, read_pinned
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.text import printable
from canary.system.tree import FolderTree, inner_path

DEFAULT_FOLDER = ".canary/pinned"
_SIDES = {"bug": "bug", "clean": "twin"}


def add_fix(fix: Fix, config: Config, out: Path | None, name: str | None) -> str:
    """Without `out`, the cases go in `cases.pinned`, which is set if need be."""
    name = name or f"fix-{fix.commit[:7]}"
    files: dict[str, str] = {}
    for expected, verb, change in (
        ("bug", "undoes", frame([(file.path, file.fixed, file.buggy) for file in fix.files])),
        ("clean", "is", frame([(file.path, file.buggy, file.fixed) for file in fix.files])),
    ):
        explanation = f"This {verb} the fix in commit {fix.commit[:12]}."
        # The fix's own commit holds the tests and the changelog that describe the bug.
        about = {"explanation": explanation, "pair": name, "surroundings": fix.parent}
        files |= _case_files(expected, Change(change.diff, change.base), change.location, about)
    bug, twin = _write(files, _folder(config, out), name)
    return _announced(bug, list(_described(fix, bug, twin)), config, out, name)


def add_pair(cases: Sequence[Case], config: Config, out: Path | None, name: str) -> str:
    """Like `add_fix`, for a case of a set, with or without its twin."""
    files: dict[str, str] = {}
    for case in cases:
        about = {
            "severity_at_least": case.min_severity,
            "defect": case.defect,
            "explanation": case.explanation,
            "pair": name,
            "surroundings": case.source,
            "shape": "commit" if case.shape == "commit" else None,
        }
        files |= _case_files(case.expected, case.change, case.location, about)
    pinned = _write(files, _folder(config, out), name)
    return _announced(pinned[0], [f"  {_SIDES[case.expected]:<10}{case.id}" for case in pinned], config, out, name)


def _folder(config: Config, out: Path | None) -> Path:
    return out or config.folder / (config.cases.pinned or DEFAULT_FOLDER)


def _announced(first: Case, rows: list[str], config: Config, out: Path | None, name: str) -> str:
    """Name the folder in the config, and say what was done."""
    folder = _folder(config, out)
    lines = [f"Pinned {os.path.relpath(folder / name)}", "", *rows, ""]
    if config.exists and not out and config.cases.pinned is None:
        set_keys(config.folder / Path(config.source.file).name, "cases", {"pinned": DEFAULT_FOLDER})
        lines.append(f'Set cases.pinned = "{DEFAULT_FOLDER}" in {config.source.file}.')
    ignored = Repository((folder / name).resolve()).ask("ls-files", "--others", "--ignored", "--exclude-standard")
    if ignored:
        lines.append("git ignores some of its files: add the folder with `git add --force`.")
    place = "" if config.exists and not out else f" --cases {shlex.quote(os.path.relpath(folder))}"
    lines.append(f"Check that the diff alone shows the bug:  canary show {first.id}{place}")
    return printable("\n".join(lines))


def _described(fix: Fix, bug: Case, twin: Case) -> Iterator[str]:
    yield f"  bug       {bug.id}  the fix, undone"
    yield f"  twin      {twin.id}  the fix"
    if place := bug.location:
        lines = f"{place.start_line}-{place.end_line}" if place.end_line > place.start_line else place.start_line
        yield f"  location  {place.path}:{lines}" + (f", in {place.function}()" if place.function else "")
    else:
        yield "  location  none, as the fix has no single place. Set one in bug/verdict.yaml."
    yield from (f"  kept      {file.path}" for file in fix.files)
    yield from (f"  left out  {path} ({reason})" for path, reason in fix.left_out.items())


def _write(files: dict[str, str], folder: Path, name: str) -> list[Case]:
    """Write `folder/name`, whole or not at all. The bug comes first in the result."""
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise UsageError(f'--name "{name}" cannot be a folder\'s name. Use letters, digits and dashes.')
    if (folder / name).exists():
        raise UsageError(f"{folder / name}: it exists already. Remove it, or give another --name.")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".canary-") as scratch:
        for path, text in files.items():
            file = Path(scratch, name, inner_path(path))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        cases = read_pinned(FolderTree(Path(scratch)), name)
        Path(scratch, name).rename(folder / name)
    return cases


def _case_files(
    expected: str, change: Change, location: Location | None, about: Mapping[str, str | None]
) -> dict[str, str]:
    place = location and {key: value for key, value in asdict(location).items() if value}
    written = {key: value for key, value in {"verdict": expected, "location": place, **about}.items() if value}
    folder = _SIDES[expected]
    return {
        f"{folder}/{VERDICT}": yaml.safe_dump(written, sort_keys=False, allow_unicode=True),
        f"{folder}/change.diff": change.diff,
        **{f"{folder}/{BASE}/{path}{BASE_SUFFIX}": text for path, text in change.base.items()},
    }
