"""What `canary generate --repo` finds in real histories, and how long it takes.

    python benchmarks/escaped_bugs.py CLONE... [--sheet FILE]

The sheet is for a model that judges whether each escaped bug is real. It holds the clones' code and the answers.
"""

import argparse
import difflib
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from canary.model.diff import parse_patch
from canary.sources.folder import read_set
from canary.system.git import Repository

QUESTION = """\
Each item is a commit, and a later commit that changed the lines named under "Place".
Was there a real bug at that place in the first commit: wrong behaviour that its author did not intend?
A change of wording, style, types or taste is not one. Nor is a new feature, or code that only a later change broke.
Answer with one line for each item: ID yes|no, then a short reason.
"""


def generate(clone: Path, epoch: str, home: Path) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and peak megabytes of all processes together. `home` holds the state and the set."""
    command = [sys.executable, "-m", "canary", "generate", "--repo", clone, "--seed", "benchmark", "--epoch", epoch]
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen([*command, "--out", home / "set"], cwd=home / "state", stdout=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, kilobytes(process.pid))
        time.sleep(0.2)
    _, status, usage = ended
    if status:
        sys.exit(f"{clone}: generate failed.")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1024


def kilobytes(pid: int | str) -> int:
    """Of a process and all below it, by PSS, which counts a shared page once. Only Linux tells it: elsewhere, 0."""
    try:
        own = re.findall(r"(?m)^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())
        children = [it for file in Path(f"/proc/{pid}/task").glob("*/children") for it in file.read_text().split()]
    except OSError:  # It has just ended.
        return 0
    return sum(map(int, own)) + sum(map(kilobytes, children))


def changed_lines(diff: str) -> int:
    return sum(line.sign != " " for file in parse_patch(diff) for line in file.lines)


def item(repository: Repository, bug, twin) -> str:
    difference = difflib.unified_diff(bug.change.diff.split("\n"), twin.change.diff.split("\n"), n=2, lineterm="")
    fix = repository.run("show", "--no-color", "--no-ext-diff", "--format=%B", bug.fixed_by)
    place = bug.location
    parts = {
        "The commit": bug.change.diff,
        "How the twin's diff differs": "\n".join(list(difference)[2:]),
        "The later commit": fix[:6000],
    }
    heading = f"\n# {bug.id}\nPlace: {place.path}:{place.start_line}-{place.end_line}\n"
    return heading + "".join(f"\n## {title}\n````\n{text}\n````\n" for title, text in parts.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clones", nargs="+", type=Path)
    parser.add_argument("--sheet", type=Path, help="write the escaped bugs here, for labelling")
    parser.add_argument("--items", type=int, default=20, help="the most items that one clone gives the sheet")
    options = parser.parse_args()
    print(
        "| Clone | Commits | Escaped | Per 2,500 | Pairs | Hard | Median lines | Hosts | Bundled changes "
        "| First, s (CPU) | Next, s (CPU) | MB |\n" + "|---" * 12 + "|"
    )
    rates, items = [], []
    for clone in (path.resolve() for path in options.clones):
        repository = Repository.at(clone)
        with tempfile.TemporaryDirectory() as scratch:
            Repository.create(Path(scratch, "state"))  # So that no state of an earlier run is found.
            first, later = (generate(clone, epoch, Path(scratch)) for epoch in "12")
            cases = read_set(Path(scratch, "set")).cases
        bugs = [case for case in cases if case.expected == "bug"]
        twins = {case.pair: case for case in cases if case.expected == "clean"}
        hard = [bug for bug in bugs if bug.difficulty == "hard"]
        escaped, hosts, bundled = ([it for it in bugs if it.origin == name] for name in ("history", "host", "fixture"))
        commits = int(repository.run("rev-list", "--count", "HEAD"))
        rates.append(2500 * len(escaped) / commits)
        print(
            f"| {clone.name} | {commits:,} | {len(escaped)} | {rates[-1]:.0f} | {len(bugs)} "
            f"| {len(hard) / len(bugs):.0%} | {statistics.median(changed_lines(it.change.diff) for it in hard):.0f} "
            f"| {len(hosts) / len(bugs):.0%} | {len(bundled) / len(bugs):.0%} | {first[0]:.0f} ({first[1]:.0f}) "
            f"| {later[0]:.0f} ({later[1]:.0f}) | {max(first[2], later[2]):.0f} |",
            flush=True,
        )
        items += [item(repository, bug, twins[bug.pair]) for bug in escaped[: options.items if options.sheet else 0]]
    print(f"\nMedian: {statistics.median(rates):.0f} escaped bugs per 2,500 commits.")
    if options.sheet:
        options.sheet.write_text(QUESTION + "".join(items), encoding="utf-8", errors="replace")


if __name__ == "__main__":
    main()
