"""The report as one page that needs no network and runs no script."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from canary import __version__
from canary.judge.scores import Rate, Scores, usage
from canary.model.record import Record, dollars
from canary.report import tables, wording
from canary.report.highlight import highlighted
from canary.report.summary import Report
from canary.report.tables import Row, Table

_OPEN_EXHIBITS = 3


@dataclass(frozen=True)
class Bars:
    """One row of a chart."""

    label: str
    old: Rate | None
    new: Rate
    blamed: bool = False
    """The decision rests on this row."""

    @property
    def worse(self) -> bool:
        return self.old is not None and (self.new.value or 0) < (self.old.value or 0)


@dataclass(frozen=True)
class Point:
    """One reviewer, in the plot of recall against cost."""

    number: int
    name: str
    standing: str
    recall: Rate
    cost: str
    x: float | None
    """From 0 to 1, on a scale of logarithms. None with no price."""


def to_html(report: Report) -> str:
    record, folder = report.record, files(__package__)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"fraction": wording.fraction, "share": wording.share, "interval": wording.interval}
    environment.filters["highlighted"] = highlighted
    old_rates = tables.rates(report.old) if report.old else {}
    new_rates = tables.rates(report.headline_scores(record.new))
    order = tables.by_loss(record, report.old, report.new)
    return environment.from_string((folder / "page.html.j2").read_text("utf-8")).render(
        style=(folder / "page.css").read_text("utf-8"),
        version=__version__,
        report=report,
        record=record,
        scores=[Bars(name, old_rates.get(name), rate) for name, rate in new_rates.items()],
        by_defect=_chart(
            report, lambda side: {name: side.by_defect[name] for name in order}, record.decision.lost_defects
        ),
        clean=_chart(report, lambda side: {"clean twins": side.clean}),
        by_kind=_chart(report, lambda side: side.by_kind),
        by_size=_chart(report, lambda side: side.by_size),
        usage=_usage_table(record),
        points=_points(report) if record.is_choice else [],
        missed=_missed_table(report) if record.is_choice else None,
        failing=tables.case_list(record, report.failing),
        exhibits=[wording.exhibit(record, case) for case in report.failing] if report.reveal else [],
        open_exhibits=_OPEN_EXHIBITS,
        rotate=wording.ROTATE.replace("`", "") if report.reveal else None,
    )


def _chart(report: Report, pick: Callable[[Scores], Mapping[str, Rate]], blamed: Iterable[str] = ()) -> list[Bars]:
    old = pick(report.old) if report.old and not report.record.is_choice else {}
    rows = pick(report.new).items()
    return [Bars(wording.one_line(name), old.get(name), rate, name in blamed) for name, rate in rows if rate.total]


def _usage_table(record: Record) -> Table:
    def column(heading: str, name: str) -> Row:
        used = usage(record, name)
        counts = used.calls, used.reused, used.prompt_tokens, used.completion_tokens
        times = used.median_seconds, used.slowest_seconds
        return (
            heading,
            *("-" if count is None else f"{count:,}" for count in counts),
            dollars(used.cost),
            *("-" if seconds is None else wording.duration(seconds) for seconds in times),
        )

    names = "", "calls", "answers reused", "prompt tokens", "reply tokens", "cost", "median latency", "slowest call"
    sides = [column("old", record.old), column("new", record.new)] if record.old else [column("reviewer", record.new)]
    head, *rows = zip(names, *sides, strict=True)
    return Table(head, rows, "<" + ">" * len(sides))


def _points(report: Report) -> list[Point]:
    record = report.record
    costs = {name: usage(record, name).cost_per_review for name in record.reviewers}
    paid = [cost for cost in costs.values() if cost]
    # A reviewer that is free stands a step to the left of the cheapest that is not.
    logs = {name: math.log(cost or min(paid, default=1) / 10) for name, cost in costs.items() if cost is not None}
    low, high = min(logs.values(), default=0), max(logs.values(), default=0)
    return [
        Point(
            number=number,
            name=wording.one_line(name),
            standing=tables.STANDINGS[record.decision.worse[name]] if name in record.decision.worse else "incumbent",
            recall=report.scores_of(name).recall,
            cost=dollars(cost),
            x=None if name not in logs else (logs[name] - low) / (high - low) if high > low else 0.5,
        )
        for number, (name, cost) in enumerate(costs.items(), 1)
    ]


def _missed_table(report: Report) -> Table:
    """Each case that some reviewer got wrong, with a column for each reviewer, by its number."""
    record = report.record
    rows: list[Row] = []
    for case in record.cases:
        given = [
            answers[case.id][0] if case.id in answers else None
            for answers in map(record.answers.__getitem__, record.reviewers)
        ]
        if any(answer and not answer.right and not answer.failed for answer in given):
            marks = ("" if not answer or answer.failed else "✓" if answer.right else "✗" for answer in given)
            rows.append((wording.one_line(case.id), wording.kind(case), *marks))
    numbers = [str(number) for number in range(1, len(record.reviewers) + 1)]
    return Table(("case", "tests", *numbers), rows, "<<" + ">" * len(numbers))
