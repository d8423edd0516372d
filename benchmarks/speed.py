"""Every speed goal, each beside the thing that it is measured against, in one run.

    python -m benchmarks.speed [--rows hook,cases,generate,scale] [--mutmut PYTHON]

promptfoo is taken from PATH, and mutmut from the interpreter given. A row whose peer is missing says so.
"""

import argparse
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import yaml

from canary.plant.scope import Scope
from tests.support.endpoint import CLEAN, Endpoint
from tests.support.repo import Repo

CANARY = str(Path(sys.executable).with_name("canary"))
CALL_SECONDS, AT_ONCE = 0.5, 8

PARSE_ALL = """
import sys, pathlib, ast_grep_py
for file in pathlib.Path(sys.argv[1]).rglob("*.py"):
    ast_grep_py.SgRoot(file.read_bytes().decode(errors="replace"), "python")
"""
# Every tenth file, since all of them would take a quarter of an hour. One process, and start-up is not counted.
MUTATE_SOME = """
import sys, pathlib, time
from mutmut.mutation.file_mutation import mutate_file_contents
mutants = seconds = 0
for file in sorted(pathlib.Path(sys.argv[1]).rglob("*.py"))[::10]:
    start = time.perf_counter()
    try:
        mutants += len(mutate_file_contents(str(file), file.read_text()).mutant_names)
    except RecursionError:  # It cannot read this file, and the time is not held against it.
        continue
    seconds += time.perf_counter() - start
print(mutants / seconds)
"""
DO_NOTHING = """
repos:
  - repo: local
    hooks: [{id: nothing, name: nothing, entry: "true", language: system, always_run: true, stages: [pre-push]}]
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


Row = tuple[str, str, str, bool | None]  # The work, our figure, the goal, and whether it is met.


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Sampled from Linux's /proc. Pages that processes share are counted in each."""

    def pages(process_id: int | str) -> int:
        folder = Path(f"/proc/{process_id}")
        try:
            children = (child for task in folder.glob("task/*/children") for child in task.read_text().split())
            return int((folder / "statm").read_text().split()[1]) + sum(map(pages, children))
        except OSError:
            return 0

    peak = 0
    while process.returncode is None:
        time.sleep(0.03)
        peak = max(peak, pages(process.pid))
    return peak * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure(*command: object, cwd: Path, times: int = 1, env: dict[str, str] | None = None, exits=(0,)) -> Cost:
    """The median wall time, and the peak memory of all the command's processes together."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | (env or {})
    costs = []
    for _ in range(times):
        with tempfile.TemporaryFile("w+") as output:
            start = time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=cwd,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
            with ThreadPoolExecutor(1) as watcher:
                peak = watcher.submit(peak_megabytes, process)
                process.wait()
                costs.append(Cost(time.perf_counter() - start, peak.result()))
            if process.returncode not in exits:
                output.seek(0)
                raise SystemExit(f"{command} exited {process.returncode}:\n{output.read()}")
    return typical(costs)


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def in_turn(ours: Callable[[int], Cost], theirs: Callable[[], Cost], times: int) -> tuple[Cost, Cost]:
    """Run by run, so that a machine whose speed drifts favours neither."""
    our_costs, their_costs = zip(*((ours(number), theirs()) for number in range(times)), strict=True)
    return typical(our_costs), typical(their_costs)


def standard_library(folder: Path, copies: int = 1) -> Path:
    """A repository of the files that canary would read in this Python's library, so both sides parse the same."""
    if not folder.exists():
        library, scope = Path(sysconfig.get_path("stdlib")), Scope()
        paths = [file.relative_to(library).as_posix() for file in library.rglob("*.py")]
        files = {f"lib{n}/{path}": library / path for n in range(copies) for path in paths if scope.takes(path)}
        Repo.create(folder).commit({path: file.read_bytes() for path, file in files.items()})
        Repo(folder).git("gc", "--quiet")
    return folder


def generating(scratch: Path, repository: Path, pairs: int, seed: int = 0) -> Cost:
    out = scratch / "generated"
    shutil.rmtree(out, ignore_errors=True)
    options = "--repo", repository, "--out", out, "--pairs", pairs, "--seed", seed, "--epoch", 1
    cost = measure(CANARY, "generate", *options, cwd=scratch)
    assert len(json.loads((out / "manifest.json").read_bytes())["cases"]) == 2 * pairs
    return cost


def hook_rows(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    repo = Repo.create(scratch / "guarded")
    config = '[reviewer]\nbase_url = "http://127.0.0.1:9/v1"\nmodel = "m"\nprompt = "prompts/review.j2"\n'
    files = {"canary.toml": config + 'watch = ["prompts/**"]\n', "prompts/review.j2": "{{ diff }}"}
    old = repo.commit(files | {".pre-commit-config.yaml": DO_NOTHING})
    push = {"PRE_COMMIT": "1", "PRE_COMMIT_FROM_REF": old, "PRE_COMMIT_TO_REF": repo.commit({"app.py": "x = 1\n"})}
    run = Path(sys.executable).with_name("pre-commit"), "run", "--hook-stage", "pre-push"
    ours, theirs = in_turn(
        lambda _: measure(CANARY, "hook", cwd=repo.root, env=push),
        lambda: measure(*run, "--from-ref", old, "--to-ref", "HEAD", cwd=repo.root),
        times=21,
    )
    yield "Idle hook", str(ours), f"pre-commit, do-nothing hook: {theirs}", ours.seconds <= theirs.seconds


def case_rows(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    with Endpoint(lambda request: time.sleep(CALL_SECONDS) or CLEAN) as endpoint:
        reviewer = "--base-url", endpoint.url, "--model", "scripted"

        def running(pairs: int, times: int) -> Cost:
            measure(CANARY, "generate", "--out", f"set{pairs}", "--pairs", pairs, "--seed", 1, cwd=scratch)
            endpoint.requests.clear()
            options = "--cases", f"set{pairs}", "--concurrency", AT_ONCE, *reviewer
            cost = measure(CANARY, "run", *options, cwd=scratch, times=times, exits=(1,))
            assert len(endpoint.requests) == 2 * pairs * times
            return cost

        ours = running(10, 5)
        if shutil.which("promptfoo"):
            measure(CANARY, "export", "--to", "promptfoo", "--cases", "set10", *reviewer, cwd=scratch)
            endpoint.requests.clear()
            theirs = promptfoo(scratch)
            assert len(endpoint.requests) == 20 * 5
            met = ours.seconds <= 0.75 * theirs.seconds and ours.megabytes <= theirs.megabytes / 3
            yield "20 cases", str(ours), f"0.75x the time and 1/3 the memory of promptfoo: {theirs}", met
        else:
            yield "20 cases", str(ours), "promptfoo is not on PATH", None
        ours, floor = running(200, 1), 400 * CALL_SECONDS / AT_ONCE
        yield "400 cases", str(ours), f"1.1x the floor of {floor:.0f} s", ours.seconds <= 1.1 * floor


def promptfoo(scratch: Path) -> Cost:
    """With an assertion of its own, since ours starts canary for each reply."""
    config = scratch / "canary-promptfoo" / "promptfooconfig.yaml"
    settings = yaml.safe_load(config.read_text()) | {"defaultTest": {"assert": [{"type": "is-json"}]}}
    config.write_text(yaml.safe_dump(settings))
    with socket.socket() as closed:  # promptfoo calls home whatever it is told, so its proxy is a port that refuses.
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        env = {f"{scheme}_proxy": proxy for scheme in ("http", "https", "all")} | {"no_proxy": "127.0.0.1"}
        env |= {name.upper(): value for name, value in env.items()}
        env |= {"PROMPTFOO_DISABLE_TELEMETRY": "1", "PROMPTFOO_DISABLE_UPDATE": "1"}
        env["PROMPTFOO_CONFIG_DIR"] = str(scratch / "promptfoo")
        options = "-c", "canary-promptfoo/promptfooconfig.yaml", "-j", AT_ONCE, "--no-cache"
        return measure("promptfoo", "eval", *options, cwd=scratch, times=5, env=env, exits=(0, 100))


def generate_rows(scratch: Path, options: argparse.Namespace) -> Iterator[Row]:
    library = standard_library(scratch / "library")
    lines = sum(file.read_bytes().count(b"\n") for file in library.rglob("*.py"))
    ours, theirs = in_turn(
        lambda seed: generating(scratch, library, 24, seed),
        lambda: measure(sys.executable, "-c", PARSE_ALL, library, cwd=scratch),
        times=15,
    )
    yield f"24 pairs from {lines:,} lines", str(ours), f"ast-grep, one parse: {theirs}", ours.seconds <= theirs.seconds
    ours = typical([generating(scratch, library, 2000, seed) for seed in range(3)])
    rate = 4000 / ours.seconds
    if options.mutmut:
        (scratch / "setup.cfg").write_text("[mutmut]\nsource_paths=library\n")
        mutants = float(subprocess.check_output([options.mutmut, "-c", MUTATE_SOME, library], cwd=scratch))
        yield "2,000 pairs", f"{rate:.0f} cases/s ({ours})", f"mutmut: {mutants:.0f} mutants/s", rate > mutants
    else:
        yield "2,000 pairs", f"{rate:.0f} cases/s ({ours})", "--mutmut was not given", None


def scale_rows(scratch: Path, _: argparse.Namespace) -> Iterator[Row]:
    library, tenfold = standard_library(scratch / "library"), standard_library(scratch / "tenfold", 10)
    for pairs, repository, more, work in (
        (24, tenfold, 24, "10x the repository, 24 pairs"),
        (2000, tenfold, 2000, "10x the repository, 2,000 pairs"),
        (2000, library, 20_000, "10x the pairs: 20,000"),
    ):
        small, large = generating(scratch, library, pairs), generating(scratch, repository, more)
        met = large.seconds <= 11 * small.seconds and large.megabytes < 500
        yield work, f"{large.seconds / small.seconds:.1f}x ({large})", f"11x {small.seconds:.2f} s, and 500 MB", met


if __name__ == "__main__":
    groups = {"hook": hook_rows, "cases": case_rows, "generate": generate_rows, "scale": scale_rows}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", default=",".join(groups))
    parser.add_argument("--mutmut", metavar="PYTHON")
    arguments = parser.parse_args()
    missed = False
    print("| Work | canary | Goal | Met |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["XDG_CONFIG_HOME"] = temporary  # Runs outside a repository keep their state there.
        for name in ("AUTHOR", "COMMITTER"):
            os.environ |= {f"GIT_{name}_NAME": "dev", f"GIT_{name}_EMAIL": "dev@example.com"}
        for group in arguments.rows.split(","):
            for *cells, met in groups[group](Path(temporary), arguments):
                print("|", " | ".join([*cells, {True: "yes", False: "no", None: "not measured"}[met]]), "|", flush=True)
                missed |= met is False
    sys.exit(missed)
