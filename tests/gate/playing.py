"""Scripted reviewers for the rule alone. Each is a function of the case and the attempt, which gives an outcome."""

from canary.config.gate import GateConfig
from canary.judge.rule import Rule
from canary.model.answer import Answer, Identity, Review
from canary.model.record import Comparison, Record

EVERY = range(10_000)
TWELVE = [f"defect{number}" for number in range(12)]


def number(case):
    return int(case.pair.removeprefix("pair"))


def right(case, attempt=0):
    return "true_positive" if case.expected == "bug" else "true_negative"


def wrong(case, attempt=0):
    return "miss" if case.expected == "bug" else "false_positive"


def giving(outcome, bugs=(), twins=(), attempts=(0, 1), otherwise=right):
    """`outcome`, or by default the wrong verdict, on these numbers of buggy and of clean cases."""

    def reviewer(case, attempt):
        if number(case) in (bugs if case.expected == "bug" else twins) and attempt in attempts:
            return outcome or wrong(case)
        return otherwise(case, attempt)

    return reviewer


def answer(given):
    outcome, noise = given if isinstance(given, tuple) else (given, None)
    return Answer(Review("error" if outcome == "error" else "clean"), outcome, noise)


def play(cases, new, old=None, opening=None, adopting=False, **gate):
    """The record, filled as the rule asks, and decided."""
    reviewers = {"old": old, "new": new} if old else {"new": new}
    record = Record(
        set_id="set",
        cases=cases,
        opening=[case.id for case in cases[:opening]],
        reviewers={name: Identity(name, "rules", name) for name in reviewers},
        comparisons=[Comparison("old", "new")] if old else [],
        adopting=adopting,
    )
    rule = Rule(cases, GateConfig(**gate), len(record.comparisons))
    while wanted := rule.wanted(record):
        for name, case in wanted:
            record.add(name, case, answer(reviewers[name](case, len(record.answers[name].get(case.id, ())))))
    record.decision = rule.decide(record)
    return record
