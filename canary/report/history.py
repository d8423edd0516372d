"""The log of scores across runs and epochs."""

from collections.abc import Sequence
from itertools import groupby

from canary.report.summary import Row, Table
from canary.report.terminal import table_lines, wrapped
from canary.report.wording import one_line, share
from canary.run.store import Entry

_HEAD = ("when (UTC)", "decision", "recall", "precision", "pairs", "calls")


def to_history(entries: Sequence[Entry]) -> str:
    """Entries in a row that share a set and a reviewer go under one heading: only their scores compare."""
    if not entries:
        return "No runs yet. `canary run`, `canary compare` and the hook each add one."
    blocks = []
    for (set_id, epoch, label), group in groupby(entries, lambda entry: (entry.set_id, entry.epoch, entry.label)):
        heading = one_line(f"{label} on set {set_id}" + (f", epoch {epoch}" if epoch else ""))
        table = Table((*_HEAD, "of"), [_row(entry) for entry in group], "<<>>>><")
        blocks.append("\n".join([*wrapped(heading, ""), *table_lines(table)]))
    return "\n\n".join(blocks)


def _row(entry: Entry) -> Row:
    rates = entry.recall, entry.precision, entry.pair_accuracy
    # Missing answers count as wrong, so an outage's scores would read as the reviewer's.
    scores = ("-" if entry.status == "inconclusive" else share(rate) for rate in rates)
    return f"{entry.decided_at:%Y-%m-%d %H:%M}", entry.status.upper(), *scores, str(entry.calls), one_line(entry.name)
