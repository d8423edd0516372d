"""Sets, sites and single cases, for the terminal."""

import shlex
import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import click

from canary.model.case import Case
from canary.plant.inventory import Inventory
from canary.sources.generation import Summary
from canary.system.text import counted, printable

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_PATHS_SHOWN = 3


def describe_set(summary: Summary, folder: Path, epoch: str) -> str:
    lines = [
        f"{counted(summary.defects.total(), 'pair')} from {counted(len(summary.sites), 'site')}, epoch {epoch}",
        "",
    ]
    lines += [f"  {defect:<20}{pairs:>5}" for defect, pairs in sorted(summary.defects.items())]
    lines += [
        "",
        f"  pairs     {_tally(summary.difficulties)}",
        f"  origins   {_tally(summary.origins)}",
        f"  shapes    {_tally(summary.shapes)}",
        f"  evidence  {_tally(summary.evidence)}",
    ]
    if summary.verdicts:
        lines.append(f"  tests     {_tally(summary.verdicts)}")
    if summary.skipped:
        lines.append(f"  skipped   {_tally(summary.skipped)}")
    lines += [
        "",
        *(textwrap.fill(note, 80) for note in summary.notes),
        f"Review it:  canary run --cases {shlex.quote(str(folder))}",
    ]
    return printable("\n".join(lines))


def describe_inventory(inventory: Inventory) -> str:
    lines = [f"{'defect, and its templates':<52}{'sites':>6}{'if proven':>11}{'hosts':>7}"]
    for defect, found in inventory.defects.items():
        more = f"+{len(found.needing_proof)}" if found.needing_proof else ""
        lines.append(f"{defect:<52}{len(found.usable):>6}{more:>11}{found.hosts or '':>7}".rstrip())
        lines += [f"  {template:<50}{sites:>6}" for template, sites in sorted(found.by_template.items())]
    lines += ["", f"{counted(inventory.files, 'source file')} read, {len(inventory.skipped)} skipped."]
    by_reason = defaultdict(list)
    for path, reason in sorted(inventory.skipped.items()):
        by_reason[reason].append(path)
    for reason, paths in sorted(by_reason.items()):
        lines.append(f"  {reason}: {len(paths)}")
        lines += [f"    {path}" for path in paths[:_PATHS_SHOWN]]
    return printable("\n".join(lines))


def describe_pair(cases: Sequence[Case]) -> str:
    """The first case is the one that was asked for."""
    blocks = []
    for case in cases:
        role = "case" if case is cases[0] else "twin"
        lines = [f"{role} {case.id}: {case.expected}  ({case.defect}, {case.language}, {case.shape}, {case.evidence})"]
        if case.expected == "bug":
            if place := case.location:
                extent = f"{place.start_line}" + (f"-{place.end_line}" if place.end_line > place.start_line else "")
                lines.append(f"  at {place.path}:{extent}" + (f", in {place.function}" if place.function else ""))
                lines += [f"  or at line {line}" for line in place.also]
            if case.min_severity:
                lines.append(f"  severity at least {case.min_severity}")
            if case.introduced_by and case.fixed_by:
                lines += [f"  introduced by {case.introduced_by}", f"  fixed by      {case.fixed_by}"]
            elif case.introduced_by:
                lines.append(f"  planted in {case.introduced_by}")
            if case.explanation:
                lines.append(f"  {case.explanation.strip()}")
        blocks += [click.style(printable("\n".join(lines)), bold=True), coloured_diff(case.change.diff)]
    return "\n\n".join(blocks)


def coloured_diff(diff: str) -> str:
    lines = printable(diff).removesuffix("\n").split("\n")
    return "\n".join(click.style(line, fg=_COLOURS.get(line[:1])) for line in lines)


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{number} {name}" for name, number in counts.most_common())
