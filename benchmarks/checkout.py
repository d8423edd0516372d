"""What the checkout and the local pull request add to a case, in a repository of 2,000 files.

Usage: python benchmarks/checkout.py

The reviewer's step only prints a line, so the time of a case is our own. Each case has a commit of its own, as cases
from history do. The first case of a run also reads the whole tree, and is given apart.
"""

import asyncio
import os
import statistics
import tempfile
import time
from pathlib import Path

from canary.config.loading import working_config
from canary.model.diff import Change, file_diff
from canary.review.build import build_reviewer
from canary.review.command.checkout import File, write_files
from canary.system.git import Repository

FILES, LINES, CASES = 2000, 150, 21
OURS = {
    "canary.toml": '[reviewer]\nworkflow = "review.yml"\n',
    "review.yml": "on: pull_request\njobs:\n  review:\n    steps:\n      - run: echo No issues found.\n",
}


def path_of(number: int) -> str:
    return f"package{number % 20}/part{number % 100}/module{number}.py"


def text_of(number: int) -> str:
    return "".join(f"value_{number}_{line} = compute({number * line})\n" for line in range(LINES))


def changes(repository: Repository) -> list[Change]:
    texts, found = OURS | {path_of(number): text_of(number) for number in range(FILES)}, []
    for case in range(CASES):
        texts |= {path_of(100 + 10 * case + each): text_of(case + each) + "# edited\n" for each in range(10)}
        write_files(repository.root, {path: File(text.encode()) for path, text in texts.items()})
        repository.run("add", "--all")
        repository.run("commit", "--quiet", "--message=Change")
        path, before, texts = path_of(case), text_of(case), {}
        found.append(Change(file_diff(path, before, before + "more = 1\n"), {path: before}, repository.tree("HEAD")))
    repository.run("repack", "-adq")  # as in a clone
    return found


async def measure(repository: Repository) -> list[tuple[float, float]]:
    cases, times = changes(repository), []
    reviewer = build_reviewer(working_config(repository))
    for change in cases:
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        review = await reviewer.ask(change)
        assert review.verdict == "clean", review.text
        times.append((time.perf_counter() - wall, sum(os.times()[:4]) - cpu))
    await reviewer.close()
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        first, *others = asyncio.run(measure(Repository.create(Path(folder))))
    wall, cpu = map(statistics.median, zip(*others, strict=True))
    print(f"{FILES:,} files of {LINES} lines")
    print(f"first case:  {first[0]:.2f} s, {first[1]:.2f} s of CPU")
    print(f"later cases: {wall:.2f} s, {cpu:.2f} s of CPU (median of {len(others)})")


if __name__ == "__main__":
    main()
