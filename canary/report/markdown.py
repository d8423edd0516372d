"""The report as Markdown, for a job summary or a pull-request comment."""

import html
import re

from canary.report.summary import Report
from canary.report.tables import Table, case_list
from canary.report.wording import ROTATE, Exhibit, exhibit, shortened
from canary.system.text import counted, printable

COMMENT_CHARACTERS = 65_536  # GitHub refuses a longer comment.

_CASES_LISTED = 50
_BLOCK_CHARACTERS = 6_000
_MARKUP = re.compile(r"[\\`*_\[\]|~$#]|^[-+=](?!-?\w)|(?<=^\d)[.)](?= )|:(?=//)|(?<=www)\.")
# GitHub turns these into mentions, references and links after it has read any escapes, but never inside code.
_CODE = re.compile(r"`([^`]+)`|(?<!\S)(\S*(?:@|#\d|://|www\.)\S*)")


def to_markdown(report: Report) -> str:
    blocks = [
        f"## {report.word}: {_text(report.headline)}",
        *map(_text, report.reasons),
        *map(_table, report.tables),
        "\n".join(f"- **{name}:** {_text(text)}" for name, text in report.facts),
        *(f"> {_text(note)}" for note in report.notes),
        *(_text(f"{lead}: `{command}`") for lead, command in report.commands),
        *map(_text, filter(None, [report.elsewhere])),
    ]
    if report.failing:
        title = counted(len(report.failing), "failing case")
        title += f" (the first {_CASES_LISTED})" if report.failing[_CASES_LISTED:] else ""
        blocks.append(_folded(title, [_table(case_list(report.record, report.failing[:_CASES_LISTED]))]))
    if report.reveal:
        blocks.append(f"> {_text(ROTATE)}")
        blocks += _exhibits(report, COMMENT_CHARACTERS - 200 - sum(len(block) + 2 for block in blocks))
    return "\n\n".join(blocks) + "\n"


def _exhibits(report: Report, room: int) -> list[str]:
    blocks: list[str] = []
    for each in report.failing:
        block = _exhibit(exhibit(report.record, each))
        room -= len(block) + 2
        if room < 0:
            return [*blocks, f"No room for {counted(len(report.failing) - len(blocks), 'more case')}. Use `--html`."]
        blocks.append(block)
    return blocks


def _exhibit(shown: Exhibit) -> str:
    blocks = [_text(shown.key), _fenced(printable(shown.case.change.diff), "diff")]
    for heading, text in shown.replies:
        blocks += [f"{heading}:", _fenced(text, "text")]
    return _folded(shown.title, blocks)


def _text(text: str) -> str:
    pieces = _CODE.split(text)
    return "".join(
        f"<code>{_escaped(piece)}</code>" if number % 3 else _escaped(piece)
        for number, piece in enumerate(pieces)
        if piece
    )


def _escaped(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", text), quote=False)


def _table(table: Table) -> str:
    rule = ["---" if align == "<" else "--:" for align in table.align]
    rows = [table.head, rule, *([_text(cell) for cell in row] for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _fenced(text: str, language: str) -> str:
    text = shortened(text, _BLOCK_CHARACTERS).removesuffix("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def _folded(title: str, blocks: list[str]) -> str:
    return "\n\n".join([f"<details><summary><code>{html.escape(title)}</code></summary>", *blocks, "</details>"])
