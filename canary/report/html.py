"""The report as one page that needs no network and runs no script."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from canary import __version__
from canary.judge.result import Result, Side
from canary.judge.scores import Rate, Scores
from canary.report import wording
from canary.report.exhibits import exhibit
from canary.report.highlight import highlighted
from canary.report.summary import Row, Table, answered, cases_table, rates, summarise

_OPEN_EXHIBITS = 3


@dataclass(frozen=True)
class Bars:
    """One row of a chart."""

    label: str
    old: Rate | None
    new: Rate

    @property
    def worse(self) -> bool:
        return self.old is not None and (self.new.value or 0) < (self.old.value or 0)


def to_html(result: Result, reveal: bool) -> str:
    folder = files(__package__)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"fraction": wording.fraction, "share": wording.share, "interval": wording.interval}
    environment.filters["highlighted"] = highlighted
    old_rates = rates(result.old) if result.old else {}
    return environment.from_string((folder / "page.html.j2").read_text("utf-8")).render(
        style=(folder / "page.css").read_text("utf-8"),
        version=__version__,
        result=result,
        summary=summarise(result),
        answered=answered(result),
        scores=[Bars(name, old_rates.get(name), rate) for name, rate in rates(result.new).items()],
        by_defect=sorted(_chart(result, lambda scores: scores.by_defect), key=lambda bars: not bars.worse),
        clean=_chart(result, lambda scores: {"clean twins": scores.clean}),
        by_size=_chart(result, lambda scores: scores.by_size),
        usage=_usage_table(result),
        failing=cases_table(result, len(result.failing)),
        exhibits=[exhibit(result, each) for each in result.failing] if reveal else [],
        open_exhibits=_OPEN_EXHIBITS,
        rotate=wording.ROTATE.replace("`", "") if reveal else None,
    )


def _chart(result: Result, pick: Callable[[Scores], Mapping[str, Rate]]) -> list[Bars]:
    old = pick(result.old.scores) if result.old else {}
    new = pick(result.new.scores)
    return [Bars(wording.one_line(name), old.get(name), rate) for name, rate in new.items() if rate.total]


def _usage_table(result: Result) -> Table:
    def column(name: str, side: Side) -> Row:
        usage = side.usage
        counts = usage.calls, usage.reused, usage.prompt_tokens, usage.completion_tokens
        times = usage.median_seconds, usage.slowest_seconds
        return (
            name,
            *("-" if count is None else f"{count:,}" for count in counts),
            *("-" if seconds is None else wording.duration(seconds) for seconds in times),
        )

    names = ("", "calls", "answers reused", "prompt tokens", "reply tokens", "median latency", "slowest call")
    sides = [column("old", result.old), column("new", result.new)] if result.old else [column("reviewer", result.new)]
    head, *rows = zip(names, *sides, strict=True)
    return Table(head, rows, "<" + ">" * len(sides))
