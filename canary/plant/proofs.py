"""Proving labels: running a project's own tests on planted defects, and what their verdicts make of a pair."""

import asyncio
import hashlib
import json
import os
import re
import tempfile
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Literal, cast, get_args

from canary.model.case import Evidence
from canary.model.languages import file_type
from canary.plant.planting import Planting
from canary.plant.scope import Scope
from canary.plant.splicing import Splicer
from canary.plant.template import Template
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.git import child_environment
from canary.system.process import run_loop, run_program
from canary.system.state import write_whole
from canary.system.tree import Tree

Verdict = Literal["proven", "survived", "twin fails", "breaks the build", "not accepted"]

_UNMUTATED_SECONDS = 1800
# A mutant may take this many times as long as the unmutated tests, plus the margin, before it counts as hung.
_SLOWDOWN, _MARGIN_SECONDS = 4, 10
_NOT_CODE = "\n)(] this file was broken on purpose [)(\n"


@dataclass(frozen=True)
class Claim:
    """That the tests fail with one text at a path and pass with another."""

    name: str
    path: str
    bug: str
    twin: str | None
    """None when the twin is the code as it stands."""
    build_failure: str | None = None
    """A regex for test output which says that the code did not build."""

    @property
    def digest(self) -> str:
        """Covers the whole file, so a proof lapses when the file or the template's output changes."""
        return hashlib.sha256(f"{self.bug}\0{self.twin}".encode()).hexdigest()[:16]


def claim_of(planting: Planting) -> Claim:
    match, splicer = planting.match, Splicer(planting.match)
    twin = None if planting.twin is planting.author else splicer.put(planting.twin.text).text
    file, bug = match.function.file, splicer.put(planting.bug.text).text
    return Claim(f"{match.site} {match.template.id}", file.path, bug, twin, file.language.syntax.build_failure)


def evidence_for(template: Template, verdict: Verdict | None) -> Evidence | None:
    """None drops the pair."""
    if verdict == "proven":
        return "proven"
    return "pattern" if template.narrow and verdict in (None, "survived") else None


def shipped_verdict(planting: Planting) -> Verdict | None:
    """From the proofs that ship with the bundled fixtures, which `scripts/prove_fixtures.py` writes."""
    claim = claim_of(planting)
    return _shipped().get((claim.name, claim.digest))


@cache
def _shipped() -> dict[tuple[str, str], Verdict]:
    projects = (json.loads(file.read_bytes()).get("proofs", {}) for file in bundled.proof_files())
    return {(name, digest): verdict for proofs in projects for name, (digest, verdict) in proofs.items()}


class Prover:
    def __init__(self, tree: Tree, command: str) -> None:
        self._tree, self._command = tree, command
        self._seconds: float = _UNMUTATED_SECONDS
        self._usual_output: str | None = None

    def prove(self, claims: Sequence[Claim], record: Callable[[Claim, Verdict], None]) -> None:
        """Each verdict is recorded as it comes, so that an interrupted run keeps its work."""
        run_loop(self._prove_all(claims, record))

    def verdicts(self, claims: Sequence[Claim], folder: Path) -> dict[Claim, Verdict]:
        """Tests run only for the claims that `folder` has no verdict on."""

        def file(claim: Claim) -> Path:
            key = f"{self._command}\0{claim.name}\0{claim.digest}"
            return folder / hashlib.sha256(key.encode(errors="surrogateescape")).hexdigest()

        def stored(claim: Claim) -> str | None:
            return file(claim).read_text("utf-8") if file(claim).is_file() else None

        if unknown := [claim for claim in claims if stored(claim) not in get_args(Verdict)]:
            self.prove(unknown, lambda claim, verdict: write_whole(file(claim), verdict.encode()))
        return {claim: cast(Verdict, stored(claim)) for claim in claims}

    async def _prove_all(self, claims: Sequence[Claim], record: Callable[[Claim, Verdict], None]) -> None:
        waiting = iter(claims)
        if self._usual_output is None:
            await self._check_setup({claim.path for claim in claims})

        async def work() -> None:
            for claim in waiting:
                record(claim, await self._verdict(claim))

        await asyncio.gather(*(work() for _ in range(os.cpu_count() or 1)))

    async def _check_setup(self, paths: Collection[str]) -> None:
        started = time.monotonic()
        passed, output = await self._test({})
        if not passed and time.monotonic() - started >= self._seconds:
            raise UsageError(
                f"--prove: `{self._command}` did not end within {self._seconds:,.0f} s on the unmutated commit. "
                "Name fewer tests, and turn off any watch mode."
            )
        if not passed:
            ending = "\n".join(output.strip().split("\n")[-15:])
            raise UsageError(
                f"--prove: `{self._command}` fails on a copy of the unmutated commit, so it can prove nothing. "
                f"The copy has only committed files. Make it pass there. Its output ended:\n{ending}"
            )
        self._seconds = _SLOWDOWN * (time.monotonic() - started) + _MARGIN_SECONDS
        if (await self._test(dict.fromkeys([*paths, *self._neighbours(paths)], _NOT_CODE)))[0]:
            raise UsageError(
                f"--prove: `{self._command}` still passes when the copy's source files are broken on purpose, so it "
                "does not test the copy. With an editable install, put the copy first: PYTHONPATH=src pytest."
            )
        self._usual_output = output

    def _neighbours(self, paths: Collection[str]) -> list[str]:
        """The source in the same top folders. Tests that see the copy may still import none of a few chosen files."""
        folders, scope = {PurePosixPath(path).parent.parts[:1] for path in paths}, Scope()
        return [
            path
            for path, entry in self._tree.entries.items()
            if entry.is_file and file_type(path) and PurePosixPath(path).parent.parts[:1] in folders
            if scope.takes(path) and path not in self._command
        ]

    async def _verdict(self, claim: Claim) -> Verdict:
        twin = {claim.path: claim.twin} if claim.twin is not None else {}
        if twin and not (await self._test(twin))[0]:
            return "twin fails"
        for _ in range(2):  # Real suites flake, so a failure must repeat.
            passed, output = await self._test({claim.path: claim.bug})
            if passed:
                return "survived"
            if self._shows_build_failure(claim.build_failure, output):
                return "breaks the build"
        return "proven"

    def _shows_build_failure(self, signs: str | None, output: str) -> bool:
        if signs is None:
            return False
        return len(re.findall(signs, output)) > len(re.findall(signs, self._usual_output or ""))

    async def _test(self, files: Mapping[str, str]) -> tuple[bool, str]:
        """Whether the tests pass with these files replaced, and what they print."""
        # A new copy each time: nothing that one run writes, a .pyc least of all, can reach the next.
        with tempfile.TemporaryDirectory(prefix="canary-prove-") as scratch:
            copy, temporary = Path(scratch, "copy"), Path(scratch, "tmp")
            temporary.mkdir()
            self._tree.copy_to(copy)
            for path, text in files.items():
                (copy / path).write_bytes(text.encode())
            environment = child_environment() | {"TMPDIR": str(temporary), "PWD": str(copy)}
            finished = await run_program(["sh", "-c", self._command], copy, environment, self._seconds)
        return finished.status == 0, (finished.output + finished.errors).decode(errors="replace")
