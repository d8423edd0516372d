"""A set on disk: `manifest.json`, beside the files that it names."""

import hashlib
import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, field_validator

from canary.model.answer import Severity
from canary.model.case import Case, CaseSet, Difficulty, Evidence, Expected, Location, Origin, Shape
from canary.model.diff import Change
from canary.system import bundled, limits
from canary.system.errors import UsageError
from canary.system.tree import FolderTree, decode, inner_path
from canary.system.validation import check_format, validate

FORMAT = 2
MANIFEST = "manifest.json"


class _Entry(BaseModel):
    """The defaults are for a manifest that was written by hand."""

    id: str
    pair: str = ""
    expected: Expected
    defect: str = "other"
    language: str = "text"
    shape: Shape = "edit"
    evidence: Evidence = "pattern"
    site: str = ""
    diff: str
    base: dict[str, str] | None = None
    location: Location | None = None
    min_severity: Severity | None = None
    template: str | None = None
    explanation: str | None = None
    source: str | None = None
    origin: Origin | None = None
    difficulty: Difficulty = "plain"
    introduced_by: str | None = None
    fixed_by: str | None = None

    def implied_origin(self) -> Origin:
        """Format 1 did not state it."""
        if self.evidence == "pinned":
            return "pinned"
        if self.source == bundled.SOURCE:
            return "fixture"
        path = self.location.path if self.location and self.shape == "addition" and not self.base else None
        return "host" if path and f"/{path}".endswith(_host_names(self.defect)) else "repository"

    @field_validator("location", mode="before")
    @classmethod
    def _one_line(cls, written: Any) -> Any:
        has_start = isinstance(written, dict) and "start_line" in written
        return {"end_line": written["start_line"]} | written if has_start else written


class _Manifest(BaseModel):
    epoch: str | None = None
    cases: list[_Entry]


@cache
def _host_names(defect: str) -> tuple[str, ...]:
    stored = FolderTree(bundled.TEMPLATES / "hosts").entries
    return tuple(path.removeprefix(defect) for path in stored if path.startswith(f"{defect}/"))


def is_set(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def read_set(folder: Path) -> CaseSet:
    manifest = _read_manifest(folder)
    tree = FolderTree(folder)

    @cache
    def text(path: str, limit: int) -> str:
        content = tree.read(path, limit)
        if content is None:
            raise UsageError(f"{folder / MANIFEST}: it names {path}, which is missing. Generate the set again.")
        try:
            return content.decode()  # A BOM here is part of the code under review.
        except UnicodeDecodeError:
            raise UsageError(f"{folder / path}: not UTF-8. Generate the set again.") from None

    cases = []
    for entry in manifest.cases:
        fields = dict(entry)
        fields.update(pair=entry.pair or entry.id, site=entry.site or entry.pair or entry.id)
        fields.update(origin=entry.origin or entry.implied_origin(), must_keep=entry.evidence == "pinned")
        files = fields.pop("base") or {}
        base = {inner_path(path): text(file, limits.USER_FILE_BYTES) for path, file in files.items()}
        diff = text(fields.pop("diff"), limits.DIFF_BYTES)
        if "\n@@ -" not in diff:
            raise UsageError(f"{folder / entry.diff}: it holds no hunk of a unified diff. Generate the set again.")
        cases.append(Case(change=Change(diff, base), **fields))
    if repeated := [name for name, count in Counter(case.id for case in cases).items() if count > 1]:
        raise UsageError(f'{folder / MANIFEST}: two cases have the id "{repeated[0]}". Give each its own.')
    return CaseSet(set_id(cases), tuple(cases), manifest.epoch)


def set_id(cases: Iterable[Case]) -> str:
    digest = hashlib.sha256()
    for case in cases:
        digest.update(f"{case.id}\0{case.expected}\0{case.change.diff}\0".encode())
    return digest.hexdigest()[:12]


def check_replaceable(folder: Path) -> None:
    """Refuse a destination that holds anything but a set."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return
    if is_set(folder):
        manifest = _read_manifest(folder)
        named = {MANIFEST, *(path for entry in manifest.cases for path in (entry.diff, *(entry.base or {}).values()))}
        present = (path for path in folder.rglob("*") if not path.is_dir())
        if all(path.relative_to(folder).as_posix() in named for path in present):
            return
    raise UsageError(f"{folder}: it holds something other than a set, so it was left alone. Name a new folder.")


def write_set(folder: Path, cases: Iterable[Case], epoch: str | None = None) -> None:
    """Write cases as they arrive. The set appears at `folder`, in place of any set there, only once it is whole."""
    check_replaceable(folder)
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    if folder.is_mount() or not os.access(folder.parent, os.W_OK):
        raise UsageError(
            f"{folder}: a set is made beside its folder and then moved, which cannot be done here. Name another."
        )
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".canary-") as scratch:
        draft = Path(scratch, "new")
        (draft / "cases").mkdir(parents=True)
        (draft / "files").mkdir()
        entries = ",\n".join(json.dumps(_write_case(draft, case)) for case in cases)
        manifest = f'{{"format": {FORMAT}, "epoch": {json.dumps(epoch)}, "cases": [\n{entries}\n]}}\n'
        (draft / MANIFEST).write_bytes(manifest.encode())
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        draft.rename(folder)


def _write_case(folder: Path, case: Case) -> dict[str, Any]:
    diff = f"cases/{case.id}.diff"
    (folder / diff).write_bytes(case.change.diff.encode())
    base = {}
    for path, text in case.change.base.items():
        content = text.encode()
        base[path] = f"files/{hashlib.sha256(content).hexdigest()[:24]}"
        if not (folder / base[path]).exists():
            (folder / base[path]).write_bytes(content)
    fields = vars(case) | {"diff": diff, "base": base, "location": case.location and case.location.as_data()}
    return {name: fields[name] for name in _Entry.model_fields if fields[name] is not None}


def _read_manifest(folder: Path) -> _Manifest:
    name = str(folder / MANIFEST)
    try:
        data = json.loads(decode((folder / MANIFEST).read_bytes(), name))
    except json.JSONDecodeError as error:
        raise UsageError(f"{name}: not valid JSON ({error}). Generate the set again.") from None
    check_format(data.get("format") if isinstance(data, dict) else None, FORMAT, name)
    return validate(_Manifest, data, name)
