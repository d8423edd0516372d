"""Adding a fix to a team's pinned cases, and saying what was done."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from canary.config.editing import set_keys
from canary.config.loading import Config
from canary.model.case import Case
from canary.sources.fixes.fix import Fix
from canary.sources.fixes.pinning import pin
from canary.system.git import Repository
from canary.system.text import printable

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
