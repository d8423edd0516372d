"""Prove the sites of fixtures-repo/changes: the twin passes every test, and the bug builds but fails its witness."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from canary.plant.proofs import Verdict
from canary.sources.bundled_changes import Site, project_extras, project_sites
from canary.system import bundled
from canary.system.tree import FolderTree

_SECONDS = 120

_PYTHON = """\
import sys

def raises(kind, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind:
        return True
    return False

{setup}
{tests}
for number in sys.argv[1].split("|"):
    globals()["witness_" + number]()
"""
_GO = """\
package {package}

import ({imports})

func must(holds bool) {{
    if !holds {{
        panic("the witness does not hold")
    }}
}}

{body}
"""
_GO_LIBRARY = ("bytes", "context", "errors", "fmt", "io", "net/http", "net/http/httptest", "os", "strings", "time")
_NODE = """\
import assert from "node:assert/strict";
{setup}
const witnesses = {{{tests}}};
for (const number of process.argv[2].split("|")) await witnesses[number]();
"""


def _python_file(sites: Sequence[Site]) -> tuple[str, str]:
    tests = "".join(f"def witness_{site.number}():\n{indent(site.witness, '    ')}\n" for site in sites)
    return "witness.py", _PYTHON.format(setup=sites[0].feature.setup, tests=tests)


def _go_file(sites: Sequence[Site]) -> tuple[str, str]:
    package = sites[0].path.split("/")[1]
    tests = "".join(f"func TestWitness{site.number}(t *testing.T) {{\n{site.witness}}}\n" for site in sites)
    body = sites[0].feature.setup + tests
    used = [name for name in _GO_LIBRARY if re.search(rf"\b{Path(name).name}\.[A-Z]", body)]
    imports = ";".join(f'"{name}"' for name in ["testing", *used])
    return f"{package}/witness_test.go", _GO.format(package=package, imports=imports, body=body)


def _node_file(sites: Sequence[Site]) -> tuple[str, str]:
    tests = "".join(f"async {site.number}() {{\n{site.witness}}},\n" for site in sites)
    return "witness.mjs", _NODE.format(setup=sites[0].feature.setup, tests=tests)


class Toolchain(NamedTuple):
    build: str
    run: str
    """Runs the witnesses in `file` whose `numbers` are joined by `|`."""
    witness_file: Callable[[Sequence[Site]], tuple[str, str]]


_TYPESCRIPT = Toolchain("tsc -p .", "node {file} '{numbers}'", _node_file)
TOOLCHAINS = {
    "python": Toolchain("python3 -m compileall -qf */", "python3 {file} '{numbers}'", _python_file),
    "go": Toolchain(
        "go build -trimpath ./...",
        "go test -trimpath -vet=off -timeout 20s -run 'TestWitness({numbers})$' ./$(dirname {file})",
        _go_file,
    ),
    "typescript": _TYPESCRIPT,
    "javascript": _TYPESCRIPT,
}


def failure(project: str, files: Mapping[str, str], *commands: str) -> tuple[str, str] | None:
    """The first command that fails in a copy of the project with these files, and what it printed."""
    with tempfile.TemporaryDirectory(prefix="canary-prove-") as scratch:
        FolderTree(bundled.FIXTURES / project).copy_to(Path(scratch, project))
        for path, text in files.items():
            Path(scratch, path).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, path).write_text(text, "utf-8")
        for command in commands:
            done = subprocess.run(
                command, shell=True, cwd=Path(scratch, project), capture_output=True, text=True, timeout=_SECONDS
            )
            if done.returncode:
                return command, (done.stdout + done.stderr)[-1000:]
    return None


def prove_sites(sites: Sequence[Site], command: str) -> Iterator[tuple[Site, Verdict, str]]:
    """Each verdict, with the output that explains it. `command` runs the project's own tests."""
    for feature, chosen in groupby(sites, lambda site: site.feature):
        project = feature.project
        siblings = [site for site in project_sites(project) if site.feature is feature]
        tools = TOOLCHAINS[siblings[0].language]
        file, text = tools.witness_file(siblings)
        extras = {extra.path: extra.after for extra in project_extras(project)}
        twin = {**extras, **feature.after, f"{project}/{file}": text}
        run_all = tools.run.format(file=file, numbers="|".join(str(site.number) for site in siblings))
        unsound = failure(project, twin, tools.build, run_all, command)
        unsound = unsound or (failure(project, feature.before, tools.build) if feature.before else None)
        for site in chosen:
            if unsound:
                yield site, "twin fails", unsound[1]
                unsound = unsound[0], ""
                continue
            run = tools.run.format(file=file, numbers=site.number)
            if failed := failure(project, twin | {site.path: site.bug}, tools.build, run):
                yield site, "proven" if failed[0] == run else "breaks the build", failed[1]
            else:
                yield site, "survived", ""
