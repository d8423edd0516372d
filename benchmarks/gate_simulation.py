"""How often the gate blocks a harmless change, how often it catches a harmful one, and what that costs.

Simulated reviewers answer the real rule. Each has a settled answer for every case, and gives the opposite one on a
share of calls (a flip). An edit draws a quarter of the settled answers afresh, and a swap of model draws them all.
Each cell gives its figures with 2% of flips, and then with 5%.
"""

import argparse
import itertools
import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

from canary.config.gate import GateConfig
from canary.judge.rule import Rule
from canary.model.answer import Answer, Identity, Review
from canary.model.case import Case
from canary.model.diff import Change
from canary.model.record import Comparison, Record

FALSE_ALARMS = 0.05
FLIPS = (0.02, 0.05)
ANSWERS = {
    ("bug", True): Answer(Review("bug"), "true_positive"),
    ("bug", False): Answer(Review("clean"), "miss"),
    ("clean", True): Answer(Review("clean"), "true_negative"),
    ("clean", False): Answer(Review("bug"), "false_positive"),
}


class Edit(NamedTuple):
    redrawn: float
    recall_drop: float = 0
    false_alarms: float = FALSE_ALARMS
    defect_lost: bool = False
    smallest_drop: float = 0.15


class Setting(NamedTuple):
    sites: int
    defects: int
    older: bool


EDITS = {
    "Harmless edit": Edit(0.25),
    "Harmless swap": Edit(1),
    "Recall down 15 points, edit": Edit(0.25, recall_drop=0.15),
    "Recall down 15 points, swap": Edit(1, recall_drop=0.15),
    "Recall down 30 points, edit": Edit(0.25, recall_drop=0.3),
    "Recall down 30 points, swap": Edit(1, recall_drop=0.3),
    "A defect lost": Edit(0.25, defect_lost=True),
    "False alarms from 5% to 20%": Edit(0.25, false_alarms=0.2),
    "Harmless edit, `smallest_drop = 0.3`": Edit(0.25, smallest_drop=0.3),
    "Recall down 30 points, edit, `smallest_drop = 0.3`": Edit(0.25, recall_drop=0.3, smallest_drop=0.3),
}


@cache
def prepared(setting: Setting, smallest_drop: float) -> tuple[list[Case], list[Comparison], Rule]:
    cases = [
        Case(f"{label}{n}", str(n), label, f"d{n % setting.defects}", "", "edit", "pattern", str(n), Change("", {}))
        for n in range(setting.sites)
        for label in ("bug", "clean")
    ]
    comparisons = [Comparison(old, "new") for old in ("old", "older")[: 1 + setting.older]]
    return cases, comparisons, Rule(cases, GateConfig(smallest_drop=smallest_drop), len(comparisons))


def settled(case: Case, recall: float, edit: Edit, chance: random.Random) -> dict[str, bool]:
    """Whether each reviewer is right about a case when it does not flip. Older is a harmless edit of old."""
    old = chance.random()
    older, new = (chance.random() if chance.random() < share else old for share in (0.25, edit.redrawn))
    if case.expected == "clean":
        return {"older": older >= FALSE_ALARMS, "old": old >= FALSE_ALARMS, "new": new >= edit.false_alarms}
    blind = edit.defect_lost and case.defect == "d0"
    return {"older": older < recall, "old": old < recall, "new": not blind and new < recall - edit.recall_drop}


def push(setting: Setting, recall: float, flips: float, edit: Edit, chance: random.Random) -> tuple[bool, int]:
    """Whether it is blocked, and the calls to new."""
    cases, comparisons, rule = prepared(setting, edit.smallest_drop)
    names = [*(each.old for each in comparisons), "new"]
    reviewers = {name: Identity(name, "rules", name) for name in names}
    record = Record(set_id="", cases=cases, reviewers=reviewers, comparisons=comparisons)
    skill: dict[str, dict[str, bool]] = {}
    while wanted := rule.wanted(record):
        for name, case in wanted:
            if case.id not in skill:
                skill[case.id] = settled(case, recall, edit, chance)
            record.add(name, case, ANSWERS[case.expected, skill[case.id][name] != (chance.random() < flips)])
    return rule.decide(record).status != "pass", len(record.answers["new"])


def simulate(setting: Setting, recall: float, flips: float, edit: Edit, pushes: int, seed: str) -> tuple[float, float]:
    chance = random.Random(f"{seed} {setting} {recall} {flips} {edit}")
    blocked, calls = zip(*(push(setting, recall, flips, edit, chance) for _ in range(pushes)), strict=True)
    return sum(blocked) / pushes, sum(calls) / pushes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pushes", type=int, default=1000, help="for each cell")
    parser.add_argument("--seed", default="published")
    parser.add_argument("--sites", type=int, default=300)
    parser.add_argument("--defects", type=int, default=12)
    parser.add_argument("--older", action="store_true", help="also compare with an older reviewer, as the hook does")
    parser.add_argument("--recall", type=float, nargs="+", default=[0.1, 0.25, 0.5, 0.7, 0.85, 0.95, 1])
    parser.add_argument("--only", default="", help="the rows whose name holds this")
    given = parser.parse_args()
    setting = Setting(given.sites, given.defects, given.older)
    print("| Blocked (calls to new), at recall |", " | ".join(map(str, given.recall)), "|")
    print("|---" * (len(given.recall) + 1) + "|")
    with ProcessPoolExecutor() as pool:
        for name, edit in EDITS.items():
            if given.only not in name:
                continue
            cells = {
                (recall, flips): pool.submit(simulate, setting, recall, flips, edit, given.pushes, given.seed)
                for recall, flips in itertools.product(given.recall, FLIPS)
                if recall >= edit.recall_drop
            }
            row = []
            for recall in given.recall:
                figures = [cells[recall, flips].result() for flips in FLIPS if (recall, flips) in cells]
                places = 1 if name.startswith("Harmless") else 0
                blocked = " / ".join(f"{100 * share:.{places}f}" for share, _ in figures)
                row.append(f"{blocked}% ({' / '.join(f'{calls:.0f}' for _, calls in figures)})" if figures else "")
            print(f"| {name} |", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
