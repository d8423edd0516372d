"""The report for a terminal or a log: the decision first, within 80 columns."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

import click
from rich.cells import cell_len, chop_cells

from canary.report.summary import Report
from canary.report.tables import Table
from canary.report.wording import ROTATE, Exhibit, exhibit
from canary.system.text import printable

WIDTH = 80
COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow"}

_INDENT = "  "
_GAP = "  "


def to_terminal(report: Report, remote: bool = False) -> str:
    """With colour codes for `click.echo` to keep or strip. `remote` says that it will be read on another machine."""
    word, facts = report.word, report.facts
    head = wrapped(report.headline, f"{word}  ")
    colour = "yellow" if report.record.accepted else COLOURS[report.status]
    head[0] = click.style(word, fg=colour, bold=True) + head[0].removeprefix(word)
    name_width = max(len(name) for name, _ in facts)
    notes = [*report.notes, *([report.elsewhere] if remote and report.elsewhere else [])]
    blocks = [
        head,
        [line for reason in report.reasons for line in wrapped(reason, _INDENT)],
        *(table_lines(table) for table in report.tables),
        [line for name, text in facts for line in wrapped(text, f"{_INDENT}{name:{name_width}}{_GAP}")],
        [line for note in notes for line in wrapped(note, f"{_INDENT}Note: ")],
    ]
    if report.reveal:
        blocks += [list(_exhibit_lines(exhibit(report.record, case))) for case in report.failing]
        blocks.append(wrapped(ROTATE, _INDENT))
    blocks.append(list(_command_lines(report.commands)))
    return "\n\n".join("\n".join(block) for block in blocks if block)


def side_by_side(texts: list[tuple[str, str]]) -> list[str]:
    """Texts under their headings, two abreast."""
    width = (WIDTH - len(_INDENT)) // 2 - 3
    lines = []
    for start in range(0, len(texts), 2):
        pair = texts[start : start + 2]
        room = width if pair[1:] else WIDTH - len(_INDENT) - 2
        columns = [
            [*wrapped(heading, "", room), "-" * room]
            + [part for line in text.expandtabs(4).split("\n") for part in wrapped(line, "", room)]
            for heading, text in pair
        ]
        rows = zip_longest(*columns, fillvalue="")
        lines += [(_INDENT + " ".join(f"| {_padded(cell, room, '<')}" for cell in row)).rstrip() for row in rows]
        lines.append("")
    return lines[:-1]


def _command_lines(commands: list[tuple[str, str]]) -> Iterator[str]:
    """A command is never wrapped, so that it can be copied."""
    width = max((len(lead) for lead, _ in commands), default=0) + 1
    for lead, command in commands:
        line = f"{_INDENT}{lead + ':':{width}}{_GAP}{command}"
        yield from [line] if len(line) <= WIDTH else [f"{_INDENT}{lead}:", f"    {command}"]


def wrapped(text: str, lead: str, width: int = WIDTH) -> list[str]:
    """`text` after `lead`, with its further lines aligned under its first."""
    room = width - len(lead)
    lines = [part for line in textwrap.wrap(text, room, break_on_hyphens=False) for part in chop_cells(line, room)]
    return [(" " * len(lead) if number else lead) + line for number, line in enumerate(lines or [""])]


def table_lines(table: Table, indent: str = _INDENT) -> list[str]:
    """A table within WIDTH: the widest columns give way, and their cells wrap."""
    rows = [table.head, *table.rows]
    widths = [max(1, *map(cell_len, column)) for column in zip(*rows, strict=True)]
    while len(indent) + sum(widths) + len(_GAP) * (len(widths) - 1) > WIDTH:
        widths[widths.index(max(widths))] -= 1
    lines = []
    for row in rows:
        cells = [wrapped(cell, "", width) for cell, width in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells))):
            parts = (cell[depth] if depth < len(cell) else "" for cell in cells)
            lines.append((indent + _GAP.join(map(_padded, parts, widths, table.align))).rstrip())
    return lines


def _padded(text: str, width: int, align: str) -> str:
    padding = " " * (width - cell_len(text))
    return text + padding if align == "<" else padding + text


def _exhibit_lines(shown: Exhibit) -> Iterator[str]:
    yield from (click.style(line, bold=True) for line in wrapped(shown.title, _INDENT))
    yield from wrapped(shown.key, _INDENT)
    yield from _quoted(printable(shown.case.change.diff), {"+": "green", "-": "red"})
    for heading, text in shown.replies:
        yield f"{_INDENT}{heading}"
        yield from _quoted(text, {})


def _quoted(text: str, colours: dict[str, str]) -> Iterator[str]:
    """Behind a bar, no line can pass for one of ours, or for a command to the CI system."""
    lead = f"{_INDENT}| "
    for line in text.removesuffix("\n").expandtabs(4).splitlines():
        for part in chop_cells(line, WIDTH - len(lead)) or [""]:
            yield lead + (click.style(part, fg=colours[line[0]]) if line[:1] in colours else part)
