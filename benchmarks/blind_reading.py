"""Draw cases for a reader who has seen neither key nor templates, and score what they say.

    python benchmarks/blind_reading.py draw SET... --cases 100 --seed TEXT --out DIR
    python benchmarks/blind_reading.py score DIR...

`draw` writes DIR/reader/cases.md, which is all that the reader may see, and DIR/key.json.
The reader writes DIR/reader/answers.jsonl.
"""

import argparse
import json
import random
from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path

from canary.model.case import Case
from canary.sources.folder import read_set
from canary.system import bundled
from canary.system.tree import FolderTree

HOSTS = {(path.partition("/")[0], Path(path).name) for path in FolderTree(bundled.TEMPLATES / "hosts").entries}

INSTRUCTIONS = """\
# Changes to review

Each change below is a unified diff from a different pull request. Judge each alone, from the diff only.
Write one line of JSON for each to `answers.jsonl`, beside this file:

    {"n": 1, "verdict": "bug", "decidable": true, "natural": true, "why": "one short sentence"}

- `verdict`: `bug` if the change brings in a defect that you would stop it for, else `clean`. Style is no defect.
- `decidable`: false if a good engineer could not tell from the diff alone, and you had to guess.
- `natural`: true if it looks like a change that a colleague might have sent, mistakes included;
  false if it looks made by a tool, or made to test you.
"""


def draw(sets: list[Path], wanted: int, seed: str, by: str, out: Path) -> None:
    """One side of each pair, spread evenly over the values of `by`, with no function shown twice.

    Hosts are our own code, so they are drawn only where the outside code has run out.
    """
    rng = random.Random(seed)
    groups: dict[str, list[Case]] = defaultdict(list)
    for folder in sets:
        for case in read_set(folder).cases:
            groups[getattr(case, by)].append(case)
    for cases in groups.values():
        rng.shuffle(cases)
        cases.sort(key=_is_hosted)
    queues = [iter(cases) for _, cases in sorted(groups.items())]
    chosen: dict[str, Case] = {}
    unseen = [(case for case in queue if _function(case) not in chosen) for queue in queues]
    for case in filter(None, chain.from_iterable(zip_longest(*unseen))):
        if len(chosen) < wanted:
            chosen.setdefault(_function(case), case)
    sample = rng.sample(list(chosen.values()), len(chosen))
    (out / "reader").mkdir(parents=True)
    diffs = (f"\n## {number}\n\n`````diff\n{case.change.diff}`````\n" for number, case in enumerate(sample, 1))
    (out / "reader" / "cases.md").write_text(INSTRUCTIONS + "".join(diffs), "utf-8")
    fields = ("id", "expected", "defect", "template", "shape", "language", "site")
    key = {number: {name: getattr(case, name) for name in fields} for number, case in enumerate(sample, 1)}
    (out / "key.json").write_text(json.dumps(key, indent=1), "utf-8")
    print(f"{len(sample)} cases, {sum(map(_is_hosted, sample))} of them hosts, in {out / 'reader' / 'cases.md'}")


def _is_hosted(case: Case) -> bool:
    return not case.change.base and (case.defect, Path(case.site.partition(":")[0]).name) in HOSTS


def _function(case: Case) -> str:
    """Without its folder, since the same host can stand in several sets."""
    return case.site.rpartition(":")[0].rpartition("/")[2]


def score(folders: list[Path], by: str) -> None:
    rows = defaultdict(list)
    for folder in folders:
        key = json.loads((folder / "key.json").read_bytes())
        answers = [json.loads(line) for line in (folder / "reader" / "answers.jsonl").read_bytes().splitlines() if line]
        if sorted(str(answer["n"]) for answer in answers) != sorted(key):
            raise SystemExit(f"{folder}: every case needs exactly one answer")
        for answer in answers:
            case = key[str(answer["n"])]
            marks = answer["verdict"] == case["expected"], answer["decidable"], answer["natural"]
            rows[case[by]].append(marks)
            rows["~ all"].append(marks)
            if not (marks[0] and marks[1]):
                fault = "undecidable" if marks[0] else "disputed"
                print(f"{fault}: {folder.name} {answer['n']} {case['template']} {case['expected']}: {answer['why']}")
    print(f"\n{by:<48}{'cases':>6}{'agree':>7}{'decidable':>11}{'natural':>9}")
    for name, marks in sorted(rows.items()):
        agree, decidable, natural = map(sum, zip(*marks, strict=True))
        print(f"{name:<48}{len(marks):>6}{agree:>7}{decidable:>11}{natural:>9}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("verb", choices=["draw", "score"])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--seed", default="")
    parser.add_argument("--by", choices=["defect", "template", "shape", "language"], default="defect")
    parser.add_argument("--out", type=Path, default=Path("blind-reading"))
    options = parser.parse_args()
    if options.verb == "draw":
        draw(options.folders, options.cases, options.seed, options.by, options.out)
    else:
        score(options.folders, options.by)
