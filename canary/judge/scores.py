"""How well one reviewer did, and what asking it cost."""

import hashlib
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from canary.model.case import Case
from canary.model.record import Record, Status

_Z = 1.96
_KINDS = {
    ("history", "hard"): "hard: your own past bugs",
    ("repository", "hard"): "hard: in your commits",
    ("fixture", "hard"): "hard: bundled",
    ("repository", "plain"): "plain: in your code",
    ("fixture", "plain"): "plain: bundled",
    ("host", "plain"): "plain: bundled hosts",
    ("pinned", "plain"): "pinned",
}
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
    recall: Rate
    precision: Rate
    """Catches, out of catches and wrong answers on clean cases. It is empty unless both kinds were answered."""
    pair_accuracy: Rate
    """Pairs with both cases right, out of those with both answered."""
    clean: Rate
    """Clean cases that were passed."""
    by_defect: dict[str, Rate]
    by_origin: dict[str, Rate]
    by_difficulty: dict[str, Rate]
    by_kind: dict[str, Rate]
    """Recall for each difficulty and origin, under its name in reports."""
    by_size: dict[str, Rate]
    """Recall by the lines in the diff, smallest first."""
    noise_per_diff: float | None
    """None when no case could tell noise from a false alarm."""


@dataclass(frozen=True)
class Usage:
    calls: int
    """Live calls, repeats included. Tokens, dollars and seconds are theirs alone, and None when they are unknown."""
    prompt_tokens: int | None
    completion_tokens: int | None
    cost: float | None
    cost_per_review: float | None
    """Over the scored cases, stored answers included, so that reviewers can be compared by it."""
    median_seconds: float | None
    slowest_seconds: float | None
    reused: int
    """Answers that came from the store or a saved run."""
    oldest_reused: datetime | None
    served_models: tuple[str, ...]
    """The model ids that the server answered with."""


@dataclass(frozen=True)
class Entry:
    """One line of history."""

    decided_at: datetime
    status: Status
    basis: str
    set_id: str
    epoch: str | None
    name: str
    label: str
    recall: Rate
    precision: Rate
    pair_accuracy: Rate
    calls: int
    old_name: str | None = None
    old_label: str | None = None
    old_recall: Rate | None = None
    sample: str | None = None
    """Equal for entries whose scores are over the same cases, graded alike. Only those can be compared."""
    cost: float | None = None


def scores(record: Record, name: str, cases: Sequence[Case]) -> Scores:
    """One reviewer's, from its first answer to each of `cases`."""
    first = {case.id: record.answers[name][case.id][0] for case in cases}
    bugs = [case for case in cases if case.expected == "bug"]

    def recall_by(key: Callable[[Case], str], order: Iterable[str] = ()) -> dict[str, Rate]:
        marks = defaultdict(list)
        for case in bugs:
            marks[key(case)].append(first[case.id].right)
        return {group: Rate.of(marks[group]) for group in (*order, *sorted(marks)) if group in marks}

    pairs = defaultdict(list)
    for case in cases:
        pairs[case.pair].append(first[case.id].right)
    recall = Rate.of(first[case.id].right for case in bugs)
    clean = Rate.of(first[case.id].right for case in cases if case.expected == "clean")
    noise = [answer.noise for answer in first.values() if answer.noise is not None]
    return Scores(
        recall=recall,
        precision=precision(recall, clean) if recall.total and clean.total else Rate(0, 0),
        pair_accuracy=Rate.of(all(marks) for marks in pairs.values() if len(marks) > 1),
        clean=clean,
        by_defect=recall_by(lambda case: case.defect),
        by_origin=recall_by(lambda case: case.origin),
        by_difficulty=recall_by(lambda case: case.difficulty),
        by_kind=recall_by(
            lambda c: _KINDS.get((c.origin, c.difficulty), f"{c.difficulty}: {c.origin}"), _KINDS.values()
        ),
        by_size=recall_by(_size, _SIZES),
        noise_per_diff=statistics.fmean(noise) if noise else None,
    )


def precision(recall: Rate, clean: Rate) -> Rate:
    return Rate(recall.right, recall.right + clean.total - clean.right)


def scored_cases(record: Record) -> list[Case]:
    """The cases that reports score: those that every reviewer beside whom the scores stand has answered."""
    if record.is_choice:
        standing = [name for name in record.reviewers if name not in record.down]
        return record.answered(*standing) if record.old in standing else []
    return record.answered(*filter(None, (record.old, record.new)))


def headline_cases(record: Record, cases: Sequence[Case]) -> Sequence[Case]:
    """Under the floors, recall and precision are those of the plain cases, if there are any."""
    plain = [case for case in cases if case.difficulty == "plain"]
    return plain if plain and record.decision.basis == "floors" else cases


def usage(record: Record, *names: str) -> Usage:
    answers = [answer for name in names for given in record.answers[name].values() for answer in given]
    reviews = [answer.review for answer in answers if answer.stored_at is None and answer.asked]
    answered = [review for review in reviews if review.verdict != "error"]
    reused = [answer.stored_at for answer in answers if answer.stored_at is not None]
    alike = (record.answers[name].get(case.id, ()) for name in names for case in scored_cases(record))
    costs = [given[0].review.cost for given in alike if given and given[0].review.cost is not None]
    priced = all(review.cost is not None for review in answered)
    return Usage(
        calls=len(reviews),
        prompt_tokens=_total(review.prompt_tokens for review in reviews),
        completion_tokens=_total(review.completion_tokens for review in reviews),
        cost=sum(review.cost or 0 for review in reviews) if priced and (answered or not reviews) else None,
        cost_per_review=statistics.fmean(costs) if costs else None,
        median_seconds=statistics.median(review.seconds for review in answered) if answered else None,
        slowest_seconds=max((review.seconds for review in answered), default=None),
        reused=len(reused),
        oldest_reused=min(reused, default=None),
        served_models=tuple(sorted({model for answer in answers if (model := answer.review.served_model)})),
    )


def cheapest(record: Record) -> str | None:
    """The cheapest that is shown to be no worse, old included. None unless a new one is, at a known price."""
    costs = {name: cost for name in record.reviewers if (cost := usage(record, name).cost_per_review) is not None}
    fit = [name for name, worse in record.decision.worse.items() if worse is False and name in costs]
    old = record.comparisons[0].old
    return min([old, *fit] if old in costs else fit, key=costs.__getitem__) if fit else None


def entries(record: Record) -> list[Entry]:
    """One for each new reviewer. A run is scored on its opening, which is the same whoever is asked."""
    decision, old = record.decision, record.old
    cases = [case for case in scored_cases(record) if old or case.id in record.opening]
    cases = list(headline_cases(record, cases))
    sample = hashlib.sha256(repr((sorted(case.digest for case in cases), record.require_location)).encode())
    found = []
    for name in [each for each in decision.worse if each not in record.down] if record.is_choice else [record.new]:
        new = scores(record, name, cases)
        statuses: dict[bool | None, Status] = {True: "fail", False: "pass", None: "inconclusive"}
        spent = usage(record, *([name] if record.is_choice else record.reviewers))
        entry = Entry(
            decided_at=record.decided_at,
            status=statuses[decision.worse[name]] if record.is_choice else decision.status,
            basis=decision.basis,
            set_id=record.set_id,
            epoch=record.epoch,
            name=name,
            label=record.reviewers[name].label,
            recall=new.recall,
            precision=new.precision,
            pair_accuracy=new.pair_accuracy,
            calls=spent.calls if record.is_choice else record.calls,
            old_name=old,
            old_label=record.reviewers[old].label if old else None,
            old_recall=scores(record, old, cases).recall if old and old not in record.down else None,
            sample=sample.hexdigest()[:12],
            cost=spent.cost,
        )
        found.append(entry)
    return found


def _size(case: Case) -> str:
    lines = case.change.diff.count("\n")
    return next(name for name, most in _SIZES.items() if lines <= most)


def _total(counts: Iterable[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None
