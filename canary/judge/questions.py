"""What a comparison asks of a set: each question, its sites in order, and its share of `false_blocks`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from canary.judge.betting import fewest_losses
from canary.judge.grading import shows_noise
from canary.model.case import Case, Expected

Subject = Literal["recall", "false alarms", "noise", "defect"]
Group = TypeVar("Group")

_SHARES: dict[Subject, float] = {"recall": 0.4, "false alarms": 0.15, "noise": 0.05, "defect": 0.4}
_PACE = {"hard": 2, "plain": 1}


@dataclass(frozen=True)
class Question:
    subject: Subject
    sites: Sequence[Case]
    risk: float
    """Zero for a defect with too few sites ever to be shown lost."""
    defect: str = ""


def questions(cases: Sequence[Case], false_blocks: float) -> list[Question]:
    """They depend on the set alone, so no answer can choose the sites that it is weighed with."""
    buggy, clean = in_order(cases, "bug"), in_order(cases, "clean")
    totals: dict[Subject, list[Case]] = {"recall": buggy, "false alarms": clean, "noise": [*filter(shows_noise, clean)]}
    found = [Question(subject, sites, false_blocks * _SHARES[subject]) for subject, sites in totals.items() if sites]

    by_defect: dict[str, list[Case]] = defaultdict(list)
    for case in buggy:
        by_defect[case.defect].append(case)
    share = false_blocks * _SHARES["defect"]
    deep = sorted(by_defect, key=lambda defect: -len(by_defect[defect]))
    while deep and len(by_defect[deep[-1]]) < fewest_losses(share / len(deep)):
        deep.pop()
    return found + [
        Question("defect", sites, share / len(deep) if defect in deep else 0, defect)
        for defect, sites in sorted(by_defect.items())
    ]


def in_order(cases: Iterable[Case], expected: Expected) -> list[Case]:
    """One case of each site or commit: two hard to one plain, with each defect spread evenly over the whole."""
    units: dict[str, Case] = {}
    for case in cases:
        if case.expected == expected and not case.must_keep:
            units.setdefault(_evidence(case), case)
    sizes = Counter((case.difficulty, case.defect) for case in units.values())
    spread = _in_turns(units.values(), lambda case: (case.difficulty, case.defect), sizes)
    return _in_turns(spread, lambda case: case.difficulty, _PACE)


def _evidence(case: Case) -> str:
    """A bundled change has several bugs, but their twins are nearly one diff, and a false alarm on it would repeat."""
    is_shared = (case.origin, case.difficulty, case.expected) == ("fixture", "hard", "clean")
    return f"{case.site.partition('/')[0]}:{case.site.split(':')[-2]}" if is_shared and ":" in case.site else case.unit


def _in_turns(cases: Iterable[Case], group: Callable[[Case], Group], pace: Mapping[Group, int]) -> list[Case]:
    """Each group's cases in their order, and at the group's pace."""
    taken = Counter[Group]()
    turns = []
    for case in cases:
        taken[group(case)] += 1
        turns.append(((taken[group(case)] - 0.5) / pace[group(case)], case))
    return [case for _, case in sorted(turns, key=lambda turn: turn[0])]
