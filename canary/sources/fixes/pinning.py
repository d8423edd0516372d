"""Adding a fix to a team's pinned cases: the fix undone is the bug, and the fix itself is its twin."""

import os
import re
import shlex
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import yaml

from canary.config.editing import set_keys
from canary.config.loading import Config
from canary.model.case import Case, Expected
from canary.sources.fixes.fix import Fix
from canary.sources.fixes.framing import Framed, frame
from canary.sources.pinned import BASE, BASE_SUFFIX, VERDICT, read_pinned
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.text import printable
from canary.system.tree import FolderTree, inner_path

DEFAULT_FOLDER = ".canary/pinned"


def add_fix(fix: Fix, config: Config, out: Path | None, name: str | None) -> str:
    """Without `out`, the cases go in `cases.pinned`, which is set if need be."""
    folder = out or config.folder / (config.cases.pinned or DEFAULT_FOLDER)
    name = name or f"fix-{fix.commit[:7]}"
    bug, twin = pin(fix, folder, name)
    lines = [f"Pinned {os.path.relpath(folder / name)}", "", *_described(fix, bug, twin), ""]
    if config.exists and not out and config.cases.pinned is None:
        set_keys(config.folder / Path(config.source.file).name, "cases", {"pinned": DEFAULT_FOLDER})
        lines.append(f'Set cases.pinned = "{DEFAULT_FOLDER}" in {config.source.file}.')
    ignored = Repository((folder / name).resolve()).ask("ls-files", "--others", "--ignored", "--exclude-standard")
    if ignored:
        lines.append("git ignores some of its files: add the folder with `git add --force`.")
    place = "" if config.exists and not out else f" --cases {shlex.quote(os.path.relpath(folder))}"
    lines.append(f"Check that the diff alone shows the bug:  canary show {bug.id}{place}")
    return printable("\n".join(lines))


def _described(fix: Fix, bug: Case, twin: Case) -> Iterator[str]:
    yield f"  bug       {bug.id}  the fix, undone"
    yield f"  twin      {twin.id}  the fix"
    if place := bug.location:
        yield f"  location  {place.path}:{place.start_line}" + (f", in {place.function}()" if place.function else "")
    else:
        yield "  location  none, as the fix has no single place. Set one in bug/verdict.yaml."
    yield from (f"  kept      {file.path}" for file in fix.files)
    yield from (f"  left out  {path} ({reason})" for path, reason in fix.left_out.items())


def pin(fix: Fix, folder: Path, name: str) -> list[Case]:
    """Write `folder/name`, whole or not at all. The bug comes first in the result."""
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise UsageError(f'--name "{name}" cannot be a folder\'s name. Use letters, digits and dashes.')
    if (folder / name).exists():
        raise UsageError(f"{folder / name}: it exists already. Remove it, or give another --name.")
    bug = frame([(file.path, file.fixed, file.buggy) for file in fix.files])
    twin = frame([(file.path, file.buggy, file.fixed) for file in fix.files])
    files = _case_files("bug", "bug", bug, fix, name) | _case_files("twin", "clean", twin, fix, name)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".canary-") as scratch:
        for path, text in files.items():
            file = Path(scratch, name, inner_path(path))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        cases = read_pinned(FolderTree(Path(scratch)), name)
        Path(scratch, name).rename(folder / name)
    return cases


def _case_files(folder: str, expected: Expected, change: Framed, fix: Fix, name: str) -> dict[str, str]:
    verdict = {
        "verdict": expected,
        "location": change.location and {key: value for key, value in asdict(change.location).items() if value},
        "explanation": f"This {'undoes' if expected == 'bug' else 'is'} the fix in commit {fix.commit[:12]}.",
        "pair": name,
        # The fix's own commit holds the tests and the changelog that describe the bug.
        "surroundings": fix.parent,
    }
    written = {key: value for key, value in verdict.items() if value}
    return {
        f"{folder}/{VERDICT}": yaml.safe_dump(written, sort_keys=False, allow_unicode=True),
        f"{folder}/change.diff": change.diff,
        **{f"{folder}/{BASE}/{path}{BASE_SUFFIX}": text for path, text in change.base.items()},
    }
