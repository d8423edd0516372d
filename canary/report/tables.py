"""The tables that reports share, as rows of one-line text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from canary.judge.scores import Rate, Scores, scores, usage
from canary.model.case import Case
from canary.model.record import Record, dollars
from canary.report.wording import OUTCOMES, duration, fate, fraction, interval, kind, one_line, outcomes, share

Row = tuple[str, ...]

STANDINGS = {True: "worse", False: "no worse", None: "not shown"}
_DEFECTS_SHOWN = 5


@dataclass(frozen=True)
class Table:
    head: Row
    rows: list[Row]
    align: str
    """`<` or `>` for each column."""


def rates(side: Scores) -> dict[str, Rate]:
    return {"recall": side.recall, "precision": side.precision, "pair accuracy": side.pair_accuracy}


def one_reviewer(record: Record, cases: Sequence[Case], headline: Scores, whole: Scores) -> list[Table]:
    def row(name: str, rate: Rate, among: Iterable[Case]) -> Row:
        answers = (record.answers[record.new][case.id][0] for case in among)
        wrong = Counter(OUTCOMES[answer.outcome] for answer in answers if not answer.right)
        return one_line(name), fraction(rate), ", ".join(f"{what} {count}" for what, count in wrong.most_common())

    def breakdown(head: str, groups: dict[str, Rate], least: int) -> Table:
        rows: list[Row] = [(name, fraction(rate), share(rate)) for name, rate in groups.items()]
        return Table((head, "caught", "recall"), rows if len(rows) >= least else [], "<>>")

    mixed = len(whole.by_difficulty) > 1
    judged = [case for case in cases if case.difficulty == "plain" or not mixed]
    totals: list[Row] = [
        (name, share(rate), fraction(rate), interval(rate)) for name, rate in rates(headline).items() if rate.total
    ]
    defects = [
        row(defect, rate, (case for case in judged if (case.expected, case.defect) == ("bug", defect)))
        for defect, rate in headline.by_defect.items()
    ]
    if headline.clean.total:
        defects.append(row("clean twins", headline.clean, (case for case in judged if case.expected == "clean")))
    return [
        Table(("plain cases" if mixed else "score", "value", "right", "95% interval"), totals, "<>>>"),
        Table(("plain defect" if mixed else "defect", "right", ""), defects, "<><"),
        breakdown("bugs", whole.by_kind, 1),
        breakdown("diff size", whole.by_size, 2),
    ]


def before_and_after(record: Record, old: Scores, new: Scores) -> Table:
    """A row for each difficulty and origin, and one for the clean twins."""
    drift = record.decision.drift

    def row(name: str, before: Rate, after: Rate, blamed: bool) -> Row:
        return name, fraction(before), fraction(after), "lost" if blamed and after.right < before.right else ""

    rows = [row(name, old.by_kind[name], rate, bool({*drift} - {"more noise"})) for name, rate in new.by_kind.items()]
    if new.clean.total:
        rows.append(row("clean twins", old.clean, new.clean, bool({*drift} - {"lost detections"})))
    return Table(("", "before", "after", ""), rows, "<>><")


def by_loss(record: Record, old: Scores | None, new: Scores) -> list[str]:
    """The defects: those that the decision blames, and then the rest by how much they fell."""

    def fall(defect: str) -> int:
        return (old.by_defect[defect].right if old else new.by_defect[defect].total) - new.by_defect[defect].right

    return sorted(new.by_defect, key=lambda defect: (defect not in record.decision.lost_defects, -fall(defect)))


def defects_lost(record: Record, old: Scores, new: Scores) -> Table:
    blamed = record.decision.lost_defects
    rows: list[Row] = [
        (one_line(name), fraction(old.by_defect[name]), fraction(new.by_defect[name]), "lost" * (name in blamed))
        for name in by_loss(record, old, new)[: max(_DEFECTS_SHOWN, len(blamed))]
        if record.decision.status == "fail" and old.by_defect[name].right - new.by_defect[name].right > 1
    ]
    return Table(("defect", "before", "after", ""), rows, "<>><")


def choice(record: Record, cases: Sequence[Case]) -> Table:
    """Two lines for each reviewer: its figures, and under them their 95% intervals."""
    kinds = [each for each in ("hard", "plain") if any(case.difficulty == each for case in cases)]
    rows: list[Row] = []
    for name in record.reviewers:
        side, used = scores(record, name, [] if name in record.down else cases), usage(record, name)
        alarms = Rate(side.clean.total - side.clean.right, side.clean.total)
        figures = [*(side.by_difficulty.get(each, Rate(0, 0)) for each in kinds), alarms]
        seconds = "-" if used.median_seconds is None else duration(used.median_seconds)
        standing = STANDINGS[record.decision.worse[name]] if name in record.decision.worse else "incumbent"
        rows.append(
            (one_line(name).removeprefix("model:"), *map(share, figures), seconds, dollars(used.cost_per_review))
        )
        rows.append((f"({standing})", *map(interval, figures), "", ""))
    head = ("reviewer", *kinds, "alarms", "time", "a review")
    return Table(head, rows, "<" + ">" * (len(head) - 1))


def case_list(record: Record, cases: Sequence[Case]) -> Table:
    old = record.answers[record.old] if record.old else None
    rows: list[Row] = [
        (one_line(case.id), kind(case), *([outcomes(old[case.id])] if old else []), fate(record, case))
        for case in cases
    ]
    head = ("case", "tests", "before", "after") if old else ("case", "tests", "outcome")
    return Table(head, rows, "<" * len(head))
