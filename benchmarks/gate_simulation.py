"""How often the gate blocks a harmless change, how often it catches a harmful one, and what that costs.

Simulated reviewers answer the real `Comparison`. Each has a settled answer for every case, and gives the opposite
one on a share of calls (a flip). A harmless edit draws a quarter of the settled answers afresh, and a harmless model
swap draws them all, at the same recall. Exits 1 if any cell misses a goal.
"""

import argparse
import itertools
import random
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

from canary.config.cases import DEFAULT_PAIRS
from canary.judge.comparison import Comparison
from canary.model.answer import Answer, Review
from canary.model.case import Case
from canary.model.diff import Change

FALSE_ALARMS = 0.05
ANSWERS = {
    ("bug", True): Answer(Review("bug"), "true_positive"),
    ("bug", False): Answer(Review("clean"), "miss"),
    ("clean", True): Answer(Review("clean"), "true_negative"),
    ("clean", False): Answer(Review("bug"), "false_positive"),
}


class Cell(NamedTuple):
    defects: int
    recall: float
    flips: float
    pairs: int = DEFAULT_PAIRS


class Scenario(NamedTuple):
    redrawn: float
    recall_drop: float = 0
    false_alarms: float = FALSE_ALARMS
    defect_lost: bool = False


class Figures(NamedTuple):
    blocked: float
    calls: float
    calls_with_store: float
    """With old's first answers stored. Its repeats are still live."""


SCENARIOS = {
    "harmless edit": Scenario(0.25),
    "harmless swap": Scenario(1),
    "recall -30, edit": Scenario(0.25, recall_drop=0.3),
    "recall -30, swap": Scenario(1, recall_drop=0.3),
    "defect lost": Scenario(0.25, defect_lost=True),
    "false alarms 30%": Scenario(0.25, false_alarms=0.3),
}
BLIND_SPOTS = {
    "recall -15": Scenario(0.25, recall_drop=0.15),
    "recall -5": Scenario(0.25, recall_drop=0.05),
    "false alarms 15%": Scenario(0.25, false_alarms=0.15),
}
GOALS: list[tuple[str, str, Callable[..., float], float]] = [
    ("harmless edit", "blocked", max, 0.01),
    ("harmless swap", "blocked", max, 0.03),
    *((name, "blocked", min, 0.95) for name in list(SCENARIOS)[2:]),
    ("harmless edit", "calls", max, 130),
    ("harmless edit", "calls_with_store", max, 65),
]
CELLS = [Cell(*values) for values in itertools.product((3, 4, 6, 12), (0.7, 0.85, 0.95), (0.02, 0.05))]


@cache
def make_set(defects: int, pairs: int) -> list[Case]:
    return [
        Case(f"{label}{n}", str(n), label, f"defect{n % defects}", "python", "edit", "pattern", str(n), Change("", {}))
        for n in range(pairs)
        for label in ("bug", "clean")
    ]


def settled(case: Case, cell: Cell, scenario: Scenario, chance: random.Random) -> dict[str, bool]:
    """Whether each side is right about a case when it does not flip."""
    hardness = chance.random()
    new_hardness = chance.random() if chance.random() < scenario.redrawn else hardness
    if case.expected == "clean":
        return {"old": hardness >= FALSE_ALARMS, "new": new_hardness >= scenario.false_alarms}
    blind = scenario.defect_lost and case.defect == f"defect{cell.defects - 1}"
    return {"old": hardness < cell.recall, "new": not blind and new_hardness < cell.recall - scenario.recall_drop}


def push(cell: Cell, scenario: Scenario, chance: random.Random) -> Figures:
    comparison = Comparison(make_set(cell.defects, cell.pairs))
    skill: dict[str, dict[str, bool]] = {}
    calls = 0
    while questions := comparison.next_round():
        for trial, role in questions:
            case = trial.case
            if case.id not in skill:
                skill[case.id] = settled(case, cell, scenario, chance)
            while role:
                calls += 1
                right = skill[case.id][role] != (chance.random() < cell.flips)
                role = trial.record(role, ANSWERS[case.expected, right])
    # Were old too weak to compare with, the floors would decide, and these reviewers would often fail them.
    blocked = comparison.old_is_weak() or comparison.decide().status != "pass"
    return Figures(blocked, calls, calls - len(skill))


def simulate(cell: Cell, scenario: Scenario, pushes: int, seed: str) -> Figures:
    chance = random.Random(f"{seed} {cell} {scenario}")
    results = [push(cell, scenario, chance) for _ in range(pushes)]
    return Figures(*(sum(column) / pushes for column in zip(*results, strict=True)))


def shown(figure: str, value: float) -> str:
    return f"{value:.1%}" if figure == "blocked" else f"{value:.1f}"


def print_cells(table: dict[str, list[Figures]], cells: list[Cell]) -> None:
    print("| defects | recall | flips |", " | ".join(table), "| calls | calls, old stored |")
    print("|---" * (len(table) + 5) + "|")
    for row, cell in enumerate(cells):
        blocked = " | ".join(f"{column[row].blocked:.1%}" for column in table.values())
        cost = table["harmless edit"][row]
        where = f"{cell.defects} | {cell.recall:.2f} | {cell.flips:.0%}"
        print(f"| {where} | {blocked} | {cost.calls:.0f} | {cost.calls_with_store:.0f} |")


def print_goals(table: dict[str, list[Figures]]) -> bool:
    print("\n| change | figure | goal | worst cell | met | most calls |\n|---|---|---|---|---|---|")
    every = True
    for name, figure, worse, goal in GOALS:
        worst = worse(getattr(each, figure) for each in table[name])
        met = worse(worst, goal) == goal
        calls = max(each.calls for each in table[name])
        print(f"| {name} | {figure} | {shown(figure, goal)} | {shown(figure, worst)} | {met} | {calls:.0f} |")
        every &= met
    return every


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pushes", type=int, default=1000, help="for each cell and change")
    parser.add_argument("--seed", default="published")
    parser.add_argument("--pairs", type=int, default=DEFAULT_PAIRS, help="distinct sites in the set")
    parser.add_argument("--blind-spots", action="store_true", help="simulate smaller changes, which have no goal")
    given = parser.parse_args()
    cells = [cell._replace(pairs=given.pairs) for cell in CELLS]
    scenarios = BLIND_SPOTS if given.blind_spots else SCENARIOS
    with ProcessPoolExecutor() as pool:
        started = {
            name: [pool.submit(simulate, cell, scenario, given.pushes, given.seed) for cell in cells]
            for name, scenario in scenarios.items()
        }
        table = {name: [each.result() for each in column] for name, column in started.items()}
    if given.blind_spots:
        for name, column in table.items():
            print(f"{name}: {min(column).blocked:.0%} to {max(column).blocked:.0%} blocked")
        return 0
    print_cells(table, cells)
    return 0 if print_goals(table) else 1


if __name__ == "__main__":
    sys.exit(main())
