"""The report for a terminal or a log: the decision first, within 80 columns."""

import textwrap
from collections.abc import Iterator

import click
from rich.cells import cell_len, chop_cells

from canary.judge.result import Result
from canary.report.exhibits import Exhibit, exhibit
from canary.report.summary import Table, compared_with, summarise
from canary.report.wording import ROTATE, one_line
from canary.system.text import printable

WIDTH = 80
COLOURS = {"pass": "green", "fail": "red", "inconclusive": "yellow"}

_INDENT = "  "
_GAP = "  "


def to_terminal(
    result: Result, reveal: bool = False, *, subject: str | None = None, unchecked: bool = False, show: str = ""
) -> str:
    """The report, with colour codes for `click.echo` to keep or strip. `show` holds options for `canary show`."""
    summary = summarise(result, subject)
    word = "NOT CHECKED" if unchecked else summary.word
    head = wrapped(summary.headline, f"{word}  ")
    head[0] = click.style(word, fg=COLOURS[result.status], bold=True) + head[0].removeprefix(word)
    name_width = max(len(name) for name, _ in summary.facts)
    blocks = [
        head,
        [line for reason in summary.reasons for line in wrapped(reason, _INDENT)],
        *(table_lines(table) for table in summary.tables),
        [line for name, text in summary.facts for line in wrapped(text, f"{_INDENT}{name:{name_width}}{_GAP}")],
        [line for note in summary.notes for line in wrapped(note, f"{_INDENT}Note: ")],
    ]
    if reveal:
        blocks += [list(_exhibit_lines(exhibit(result, each))) for each in result.failing]
        blocks.append(wrapped(ROTATE, _INDENT))
    elif shown := [each.case for each in result.failing if not each.new[0].failed]:
        # Never wrapped, so that it can be copied.
        command = f"canary show {one_line(shown[0].id)} {printable(show)}".rstrip()
        lead = f"{_INDENT}See a {'lost' if compared_with(result) else 'failed'} case:"
        blocks.append([f"{lead}  {command}"] if len(lead + command) + 2 <= WIDTH else [lead, f"    {command}"])
    return "\n\n".join("\n".join(block) for block in blocks if block)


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
