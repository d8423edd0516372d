"""Running a project's own tests on planted defects, in scratch copies."""

import asyncio
import os
import re
import tempfile
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path, PurePosixPath

from canary.plant.language import language_of
from canary.plant.proofs import Claim, Verdict
from canary.plant.scope import Scope
from canary.system.errors import UsageError
from canary.system.git import child_environment
from canary.system.process import run_loop, run_program
from canary.system.progress import progress
from canary.system.tree import Tree

_UNMUTATED_SECONDS = 1800
# A mutant may take this many times as long as the unmutated tests, plus the margin, before it counts as hung.
_SLOWDOWN, _MARGIN_SECONDS = 4, 10
_NOT_CODE = "\n)(] this file was broken on purpose [)(\n"


class Prover:
    def __init__(self, tree: Tree, command: str) -> None:
        self._tree, self._command = tree, command
        self._seconds: float = _UNMUTATED_SECONDS
        self._usual_output: str | None = None

    def prove(self, claims: Sequence[Claim], record: Callable[[Claim, Verdict], None]) -> None:
        """Each verdict is recorded as it comes, so that an interrupted run keeps its work."""
        run_loop(self._prove_all(claims, record))

    async def _prove_all(self, claims: Sequence[Claim], record: Callable[[Claim, Verdict], None]) -> None:
        waiting = iter(claims)
        with progress("Proving", len(claims)) as advance:
            if self._usual_output is None:
                await self._check_setup({claim.path for claim in claims})

            async def work() -> None:
                for claim in waiting:
                    record(claim, await self._verdict(claim))
                    advance()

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
            if entry.is_file and language_of(path) and PurePosixPath(path).parent.parts[:1] in folders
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
            if self._shows_build_failure(claim.path, output):
                return "breaks the build"
        return "proven"

    def _shows_build_failure(self, path: str, output: str) -> bool:
        language = language_of(path)
        signs = language.syntax.build_failure if language else None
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
