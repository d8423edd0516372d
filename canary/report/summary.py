"""What a report says, in any format. Nothing here holds a diff, a reply or a location, and all text is one line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from canary.judge.result import Result, Side
from canary.judge.scores import Rate
from canary.model.answer import Answer
from canary.model.case import Case
from canary.model.diff import parse_patch
from canary.report.wording import OUTCOMES, duration, fate, fraction, interval, kind, one_line, outcomes, share
from canary.system.text import counted

Row = tuple[str, ...]

_CAUSES_SHOWN = 3
_CAUSE_CHARACTERS = 240
_TELLING_CHARACTERS = 8  # A shorter line of a diff, such as "else:", could be in any message.


@dataclass(frozen=True)
class Table:
    head: Row
    rows: list[Row]
    align: str
    """`<` or `>` for each column."""


@dataclass(frozen=True)
class Summary:
    word: str
    headline: str
    reasons: list[str]
    tables: list[Table]
    facts: list[tuple[str, str]]
    notes: list[str]


def summarise(result: Result, subject: str | None = None) -> Summary:
    """`subject` names what changed, such as the prompt's path."""
    old = compared_with(result)
    tables = (
        [_worse_table(result, old)]
        if old
        else [_scores_table(result.new), _defects_table(result), _sizes_table(result.new)]
    )
    return Summary(
        word=result.status.upper(),
        headline=one_line(_headline(result, old, subject)),
        reasons=[one_line(reason) for reason in result.decision.reasons],
        tables=[table for table in tables if table.rows] if answered(result) else [],
        facts=[(name, one_line(text)) for name, text in _facts(result) if text],
        notes=[one_line(note) for note in result.notes],
    )


def compared_with(result: Result) -> Side | None:
    """The old reviewer, if the decision rests on it."""
    return result.old if result.decision.basis == "comparison" else None


def answered(result: Result) -> bool:
    """Whether any answer came. If none did, scores of zero would blame the reviewer for an outage."""
    return any(not answer.failed for each in result.cases for answer in each.new)


def _headline(result: Result, old: Side | None, subject: str | None) -> str:
    if old is None:
        return {
            "pass": "the reviewer is good enough",
            "fail": "the reviewer is not good enough",
            "inconclusive": "could not tell whether the reviewer is good enough",
        }[result.status] + (f" after the change to {subject}" if subject else "")
    worse = f"{subject} made the reviewer worse" if subject else "the reviewer got worse"
    claim = {"pass": f"no sign that {worse}", "fail": worse, "inconclusive": f"could not tell whether {worse}"}
    if result.status == "fail" and not (result.decision.drift or result.shifted("lost")):
        claim["fail"] = "the new reviewer was rejected"
    return f"{claim[result.status]} ({old.name} -> {result.new.name})"


def rates(side: Side) -> dict[str, Rate]:
    scores = side.scores
    return {"recall": scores.recall, "precision": scores.precision, "pair accuracy": scores.pair_accuracy}


def _scores_table(side: Side) -> Table:
    rows: list[Row] = [(name, share(rate), fraction(rate), interval(rate)) for name, rate in rates(side).items()]
    return Table(("score", "value", "right", "95% interval"), rows, "<>>>")


def _defects_table(result: Result) -> Table:
    def row(name: str, rate: Rate, cases: Iterable[tuple[Answer, ...]]) -> Row:
        wrong = Counter(OUTCOMES[answers[0].outcome] for answers in cases if not answers[0].right)
        return one_line(name), fraction(rate), ", ".join(f"{what} {count}" for what, count in wrong.most_common())

    scores = result.new.scores
    bugs = [each for each in result.cases if each.case.expected == "bug"]
    rows = [
        row(defect, rate, (each.new for each in bugs if each.case.defect == defect))
        for defect, rate in scores.by_defect.items()
    ]
    if scores.clean.total:
        rows.append(row("clean twins", scores.clean, (e.new for e in result.cases if e.case.expected == "clean")))
    return Table(("defect", "right", ""), rows, "<><")


def _sizes_table(side: Side) -> Table:
    """It has no rows unless there are sizes to compare."""
    rows: list[Row] = [(size, fraction(rate), share(rate)) for size, rate in side.scores.by_size.items()]
    return Table(("diff size", "caught", "recall"), rows if rows[1:] else [], "<>>")


def _worse_table(result: Result, old: Side) -> Table:
    """A row for each defect that got worse, one for all the rest, and one for the clean twins."""
    lost = Counter(each.case.defect if each.case.expected == "bug" else None for each in result.shifted("lost"))
    before, after = old.scores.by_defect, result.new.scores.by_defect
    whole = result.decision.lost_defects
    worse = sorted((name for name in after if lost[name] or name in whole), key=lambda n: (n not in whole, -lost[n]))
    others = [name for name in after if name not in worse]

    def row(label: str, names: list[str], note: str = "") -> Row:
        sides = ([side[name] for name in names if name in side] for side in (before, after))
        totals = (Rate(sum(rate.right for rate in side), sum(rate.total for rate in side)) for side in sides)
        return one_line(label), *map(fraction, totals), note

    rows = [row(name, [name], "lost" if name in whole else f"{lost[name]} lost") for name in worse]
    if others:
        label = others[0] if len(others) == 1 else f"{len(others)} {'others' if worse else 'defects'}"
        rows.append(row(label, others))
    if result.new.scores.clean.total:
        note = f"{lost[None]} lost" if lost[None] else ""
        rows.append(("clean twins", fraction(old.scores.clean), fraction(result.new.scores.clean), note))
    return Table(("defect", "before", "after", ""), rows, "<>><")


def cases_table(result: Result, most: int) -> Table:
    """The first failing cases, by id."""
    old = compared_with(result) is not None
    rows: list[Row] = [
        (one_line(each.case.id), kind(each.case), *([outcomes(each.old)] if old else []), fate(each))
        for each in result.failing[:most]
    ]
    head = ("case", "tests", "before", "after") if old else ("case", "tests", "outcome")
    return Table(head, rows, "<" * len(head))


def _facts(result: Result) -> Iterator[tuple[str, str]]:
    yield "drift", ", ".join(result.decision.drift)
    lost, gained, flaky = (len(result.shifted(shift)) for shift in ("lost", "gained", "flaky"))
    if compared_with(result) and answered(result):
        yield "cases", f"{lost} lost, {gained} gained, {flaky} flaky, of {len(result.cases)} asked"
    elif flaky:
        yield "cases", f"{flaky} flaky, of {len(result.cases)} asked"
    sides = [side for side in (result.old, result.new) if side]
    if any(noise := [side.scores.noise_per_diff for side in sides]):
        yield "noise", " -> ".join(f"{each or 0:.2f}" for each in noise) + " findings per diff away from the site"
    yield from (("error", text) for text in _errors(result))
    names = ("old", "new") if result.old else ("reviewer",)
    yield from ((name, _describe(side)) for name, side in zip(names, sides, strict=True))
    yield "set", result.set_id + (f", epoch {result.epoch}" if result.epoch else "")
    yield (
        "cost",
        "no calls: replayed" if result.replayed else f"{counted(result.calls, 'call')} in {duration(result.seconds)}",
    )


def _describe(side: Side) -> str:
    identity = side.identity
    parts = [identity.label]
    if served := [model for model in side.usage.served_models if model != identity.model]:
        parts[0] += f" (served as {', '.join(model[:100] for model in served[:3])})"
    if identity.kind == "endpoint":
        parts.append("temperature " + ("unset" if identity.temperature is None else f"{identity.temperature:g}"))
    if identity.prompt_hash:
        parts.append(f"prompt {identity.prompt_hash[:12]}")
    return ", ".join(parts)


def _errors(result: Result) -> Iterator[str]:
    causes = Counter(
        (f"{side}call", cause(each.case, answer))
        for each in result.cases
        for side, answers in (("old ", each.old), ("new " if result.old else "", each.new))
        for answer in answers
        if answer.failed and answer.asked
    )
    for (noun, text), count in causes.most_common(_CAUSES_SHOWN):
        yield f"{counted(count, noun)}: {text}"
    if rest := sum(count for _, count in causes.most_common()[_CAUSES_SHOWN:]):
        yield f"{counted(rest, 'call')} with other causes"


def cause(case: Case, answer: Answer) -> str:
    """Why no answer came. Servers and tools echo their input in errors, so it stops where it quotes the case."""
    text = one_line(answer.review.text[: 4 * _CAUSE_CHARACTERS])
    files = parse_patch(case.change.diff)
    code = [line for file in files for each in file.lines if len(line := one_line(each.text)) >= _TELLING_CHARACTERS]
    paths = [name for file in files for name in (file.path, file.path.rpartition("/")[2])]
    quotes = (text.find(quote) for quote in ("diff --git", "@@ -", *paths, *code))
    end = min([_CAUSE_CHARACTERS, *(start for start in quotes if start >= 0)])
    return text if len(text) <= end else f"{text[:end]}[...]"
