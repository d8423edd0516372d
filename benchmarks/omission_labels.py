"""Draw omissions for a model to label, each with what its twin has and it lacks, and count the real bugs.

    python benchmarks/omission_labels.py draw SET... --count 60 --seed TEXT --out READER --key KEY
    python benchmarks/omission_labels.py score READER KEY

READER is all that the reader may see, and holds no explanation. The reader writes answers.jsonl there.
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

from canary.model.case import Case
from canary.model.diff import apply_patch, file_diff, parse_patch
from canary.plant.template import load_templates
from canary.sources.folder import read_set

PER_FILE = 10

TASK = """\
Each change in changes-*.md is a pull request as it was sent. Below it stands what another version of that pull request
has in addition, or does otherwise. Decide, by reading alone, whether the pull request as sent has a real bug for want
of that: behaviour that is wrong for some input or state that can occur. If the addition is redundant, only defensive,
cosmetic, or a matter of taste, it has none. Open nothing outside this folder.

Write one line of JSON for each of the {count} changes to `answers.jsonl` in this folder. `evident` says whether a
careful reviewer could have seen the lack from the pull request alone.

    {{"n": 1, "real": true, "evident": true, "why": "one sentence"}}
"""


def draw(sets: list[Path], count: int, seed: str, out: Path, key: Path, others: bool) -> None:
    omissions = {template.id for template in load_templates() if template.omission}
    pairs: dict[tuple[Path, str], dict[str, Case]] = defaultdict(dict)
    for folder in sets:
        for case in read_set(folder).cases:
            if (case.origin, case.difficulty) == ("repository", "hard") and (case.template in omissions) != others:
                pairs[folder, case.pair][case.expected] = case
    drawn = random.Random(seed).sample(list(pairs.values()), min(count, len(pairs)))
    out.mkdir(parents=True)
    (out / "TASK.md").write_text(TASK.format(count=len(drawn)), "utf-8")
    sections = [section(number, pair["bug"], pair["clean"]) for number, pair in enumerate(drawn, 1)]
    for start in range(0, len(sections), PER_FILE):
        (out / f"changes-{start // PER_FILE + 1:02}.md").write_text(
            "".join(sections[start : start + PER_FILE]), "utf-8"
        )
    key.write_text(json.dumps([[pair["bug"].id, pair["bug"].template] for pair in drawn]), "utf-8")
    print(f"{len(drawn)} of {len(pairs)} pairs are in {out}")


def section(number: int, bug: Case, twin: Case) -> str:
    assert bug.location
    path = bug.location.path
    without, whole = (apply_patch(parse_patch(it.change.diff), it.change.base)[path] for it in (bug, twin))
    return (
        f"# Change {number}\n\n``````diff\n{bug.change.diff}``````\n\n"
        f"## What the other version of change {number} adds\n\n``````diff\n{file_diff(path, without, whole)}``````\n\n"
    )


def score(reader: Path, key: Path) -> None:
    lines = (reader / "answers.jsonl").read_text("utf-8").splitlines()
    answers = {answer["n"]: answer for answer in map(json.loads, filter(str.strip, lines))}
    by_template = defaultdict(list)
    for number, (case, template) in enumerate(json.loads(key.read_bytes()), 1):
        if number not in answers:
            raise SystemExit(f"{reader}/answers.jsonl: change {number} has no answer. Have the reader finish.")
        by_template[template].append(answers[number])
        if not answers[number]["real"]:
            print(f"harmless: change {number}, case {case}, {template}: {answers[number].get('why')}")
    for name, found in [*sorted(by_template.items()), ("all", list(answers.values()))]:
        real, evident = (sum(answer[field] is True for answer in found) for field in ("real", "evident"))
        print(f"{name:<36}{len(found):>4} read {real:>4} real {evident:>4} evident")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    verbs = parser.add_subparsers(required=True)
    drawing = verbs.add_parser("draw")
    drawing.add_argument("sets", nargs="+", type=Path)
    drawing.add_argument("--count", type=int, default=60)
    drawing.add_argument("--others", action="store_true", help="draw the other bugs that are planted in commits")
    drawing.add_argument("--seed", required=True)
    drawing.add_argument("--out", type=Path, required=True)
    drawing.add_argument("--key", type=Path, required=True)
    drawing.set_defaults(verb=draw)
    scoring = verbs.add_parser("score")
    scoring.add_argument("reader", type=Path)
    scoring.add_argument("key", type=Path)
    scoring.set_defaults(verb=score)
    arguments = vars(parser.parse_args())
    arguments.pop("verb")(**arguments)
