"""How well one reviewer did, and what asking it cost."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from canary.model.answer import Answer, Outcome
from canary.model.case import Case

_Z = 1.96
_SIZES = {"up to 20 lines": 20, "21-60 lines": 60, "61-150 lines": 150, "over 150 lines": math.inf}


@dataclass(frozen=True)
class Rate:
    right: int
    total: int

    @classmethod
    def of(cls, marks: Iterable[bool]) -> "Rate":
        counts = Counter(marks)
        return cls(counts[True], counts.total())

    @property
    def value(self) -> float | None:
        return self.right / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        if not self.total:
            return 0.0, 1.0
        middle = (self.right + _Z**2 / 2) / (self.total + _Z**2)
        spread = _Z * math.sqrt(self.right * (self.total - self.right) / self.total + _Z**2 / 4) / (self.total + _Z**2)
        return max(0.0, middle - spread), min(1.0, middle + spread)


@dataclass(frozen=True)
class Scores:
    """An error counts as wrong in each of these."""

    recall: Rate
    precision: Rate
    """Catches, out of catches and wrong answers on clean cases."""
    pair_accuracy: Rate
    """Pairs with both cases right, out of those with both asked."""
    clean: Rate
    """Clean cases that were passed."""
    by_defect: dict[str, Rate]
    """Recall, by name."""
    by_size: dict[str, Rate]
    """Recall by the lines in the diff, smallest first."""
    noise_per_diff: float | None
    """None when no case could tell noise from a false alarm."""
    outcomes: dict[Outcome, int]


@dataclass(frozen=True)
class Usage:
    calls: int
    """Live calls, repeats included. Tokens and seconds are theirs alone, and None when there is nothing to tell."""
    prompt_tokens: int | None
    completion_tokens: int | None
    median_seconds: float | None
    slowest_seconds: float | None
    reused: int
    """Answers that came from the store or a saved run."""
    oldest_reused: datetime | None
    served_models: tuple[str, ...]
    """The model ids that the server answered with."""


def score(answered: Sequence[tuple[Case, Answer]]) -> Scores:
    defects, sizes, pairs = defaultdict(list), defaultdict(list), defaultdict(list)
    for case, answer in answered:
        pairs[case.pair].append(answer.right)
        if case.expected == "bug":
            defects[case.defect].append(answer.right)
            sizes[_size(case)].append(answer.right)
    recall = Rate.of(answer.right for case, answer in answered if case.expected == "bug")
    clean = Rate.of(answer.right for case, answer in answered if case.expected == "clean")
    noise = [answer.noise for _, answer in answered if answer.noise is not None]
    return Scores(
        recall=recall,
        precision=precision(recall, clean),
        pair_accuracy=Rate.of(all(marks) for marks in pairs.values() if len(marks) > 1),
        clean=clean,
        by_defect={defect: Rate.of(marks) for defect, marks in sorted(defects.items())},
        by_size={size: Rate.of(sizes[size]) for size in _SIZES if size in sizes},
        noise_per_diff=statistics.fmean(noise) if noise else None,
        outcomes=dict(Counter(answer.outcome for _, answer in answered)),
    )


def precision(recall: Rate, clean: Rate) -> Rate:
    return Rate(recall.right, recall.right + clean.total - clean.right)


def usage(answers: Sequence[Answer]) -> Usage:
    live = [answer.review for answer in answers if answer.stored_at is None and answer.asked]
    reused = [answer.stored_at for answer in answers if answer.stored_at is not None]
    seconds = [review.seconds for review in live if review.verdict != "error"]
    return Usage(
        calls=len(live),
        prompt_tokens=_total(review.prompt_tokens for review in live),
        completion_tokens=_total(review.completion_tokens for review in live),
        median_seconds=statistics.median(seconds) if seconds else None,
        slowest_seconds=max(seconds, default=None),
        reused=len(reused),
        oldest_reused=min(reused, default=None),
        served_models=tuple(sorted({model for answer in answers if (model := answer.review.served_model)})),
    )


def _size(case: Case) -> str:
    lines = case.change.diff.count("\n")
    return next(name for name, most in _SIZES.items() if lines <= most)


def _total(counts: Iterable[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None
