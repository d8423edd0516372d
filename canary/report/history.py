"""The log of scores. Two stand side by side only if they are over the same cases, graded alike."""

from collections.abc import Sequence

from canary.judge.scores import Entry
from canary.model.record import dollars
from canary.report.tables import Row, Table
from canary.report.terminal import table_lines, wrapped
from canary.report.wording import one_line, share
from canary.system.text import counted

_HEAD = ("when (UTC)", "decision", "recall", "precision", "calls", "cost")
_BARS = "▁▂▃▄▅▆▇█"


def to_history(entries: Sequence[Entry]) -> str:
    """`entries` come newest first."""
    if not entries:
        return "No runs yet. `canary run`, `canary compare` and the hook each add one."
    groups: dict[object, list[Entry]] = {}
    for number, entry in enumerate(entries):
        groups.setdefault(entry.sample if entry.sample and entry.status != "inconclusive" else number, []).append(entry)
    blocks = [_block(group) for group in groups.values()]
    if blocks[1:]:
        blocks.append("Each table is over its own cases, so compare scores only within one.")
    return "\n\n".join(blocks)


def _block(group: list[Entry]) -> str:
    first = group[0]
    epoch = f", epoch {first.epoch}" if first.epoch else ""
    heading = one_line(f"{counted(first.recall.total, 'buggy case')} of set {first.set_id}{epoch}")
    head, *rows = table_lines(Table(_HEAD, [_row(entry) for entry in group], "<<>>>>"))
    lines = [*wrapped(heading, ""), head]
    for row, entry in zip(rows, group, strict=True):
        lines += [row, *wrapped(_reviewer(entry), "    ")]
    recalls = [entry.recall.value for entry in reversed(group) if entry.recall.value is not None]
    if recalls[1:]:
        bars = "".join(_BARS[round(recall * (len(_BARS) - 1))] for recall in recalls)
        lines += wrapped(f"{recalls[0]:.2f} {bars} {recalls[-1]:.2f}", "  recall, oldest first: ")
    return "\n".join(lines)


def _row(entry: Entry) -> Row:
    scores = ["-" if entry.status == "inconclusive" else share(rate) for rate in (entry.recall, entry.precision)]
    return f"{entry.decided_at:%Y-%m-%d %H:%M}", entry.status.upper(), *scores, str(entry.calls), dollars(entry.cost)


def _reviewer(entry: Entry) -> str:
    """On a line of its own, since a model's id is too long for a column."""
    against = f", against {share(entry.old_recall)}" if entry.old_recall and entry.status != "inconclusive" else ""
    who = entry.label if entry.name.endswith(entry.label) else f"{entry.label} ({entry.name})"
    return one_line(who + against)
