"""Writing a fix as two pinned cases: the fix undone, which is the bug, and the fix itself, which is its twin."""

import re
import tempfile
from dataclasses import asdict
from pathlib import Path

import yaml

from canary.model.case import Case, Expected
from canary.sources.fixes.fix import Fix
from canary.sources.fixes.framing import Framed, frame
from canary.sources.pinned import BASE, BASE_SUFFIX, VERDICT, read_pinned
from canary.system.errors import UsageError
from canary.system.tree import FolderTree, inner_path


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
