"""Is new worse than old? Settles who is asked, about what, and by whose rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from canary.config.loading import Config
from canary.judge.result import Contender, Result
from canary.judge.tally import BUGGY
from canary.model.case import Case
from canary.report.saved import SavedRun, digest
from canary.review.build import Overrides, build_reviewer
from canary.run.deciding import decide
from canary.run.job import Job, Party
from canary.run.notes import old_unusable
from canary.run.options import Options
from canary.run.selection import (
    FEWEST_SITES,
    Selection,
    check_enough,
    check_enough_in_set,
    current_pinned,
    select,
    select_saved,
)
from canary.run.weakening import weakening_notes
from canary.sources import supply
from canary.system.errors import UsageError
from canary.system.git import Repository

_NO_OPTIONS = Options()


@dataclass(frozen=True)
class Version:
    name: str
    config: Config
    overrides: Overrides = field(default_factory=Overrides)
    saved: SavedRun | None = None
    """Its answers, when they come from a saved run. The config is then only that of the working tree."""


def compare(
    old: Version | None,
    new: Version,
    repository: Repository | None,
    options: Options = _NO_OPTIONS,
    notes: Sequence[str] = (),
    judge: Config | None = None,
) -> Result:
    return decide(compare_job(old, new, repository, options, notes, judge), repository)


def compare_job(
    old: Version | None,
    new: Version,
    repository: Repository | None,
    options: Options,
    notes: Sequence[str] = (),
    judge: Config | None = None,
) -> Job:
    """With no `old`, the floors decide.

    `judge` supplies `[cases]` and `[gate]`. By default it is old's config, so that one change cannot weaken the
    reviewer and its test at once.
    """
    judge = judge or (old or new).config
    new_party = _party(new, options)
    notes = [*([] if new.saved else weakening_notes(judge, new.config)), *notes]
    try:
        old_party = _party(old, options) if old else None
    except UsageError as error:
        if old and old.overrides.model:  # It was typed just now, so it can be typed again.
            raise
        old_party = None
        notes.append(old_unusable(error))

    runs = {version.name: version.saved for version in (old, new) if version and version.saved}
    _check_graded_alike(runs, judge)
    selection = _select(runs, judge, _pinned(judge, new.config, notes), repository, options)
    if new.saved and old_party is None:
        raise UsageError(f"There is no old reviewer to compare {new.name} with. {' '.join(notes)}")
    same = old_party is not None and old_party.fingerprint == new_party.fingerprint
    return Job(
        selection=selection,
        gate=options.gate(judge.gate),
        concurrency=options.paced(new.config).reviewer.concurrency,
        new=_with_answers(new_party, new, selection),
        old=_with_answers(old_party, old, selection) if old and old_party else None,
        notes=notes,
        replayable=not runs and not same,
        fresh=options.fresh,
    )


def _check_graded_alike(runs: dict[str, SavedRun], judge: Config) -> None:
    for name, run in runs.items():
        if run.require_location != judge.gate.require_location:
            raise UsageError(
                f"{name} was graded with gate.require_location = {str(run.require_location).lower()}, "
                "and the config now says otherwise. Set it back, or save a new run."
            )


def _party(version: Version, options: Options) -> Party:
    if version.saved:
        return Party(Contender(version.name, version.saved.new.reviewer))
    reviewer = build_reviewer(options.paced(version.config), version.overrides)
    return Party(Contender(version.name, reviewer.identity), reviewer)


def _with_answers(party: Party, version: Version, selection: Selection) -> Party:
    if not (saved := version.saved):
        return party
    given = {case.digest: [each.answer(saved.decided_at) for each in case.answers] for case in saved.cases}
    return replace(party, recorded={case.id: given[digest(case)] for case in selection.every_case})


def _pinned(judge: Config, new: Config, notes: list[str]) -> list[Case]:
    """Those of both. If the earlier ones cannot be read, the change that mends them must still be able to pass."""
    current = current_pinned(new, notes)
    try:
        return current if judge is new else [*supply.pinned_cases(judge), *current]
    except UsageError as error:
        notes.append(f"The old pinned cases cannot be read, so only the new ones were asked: {error}")
        return current


def _select(
    runs: dict[str, SavedRun], judge: Config, pinned: list[Case], repository: Repository | None, options: Options
) -> Selection:
    if not runs:
        selection = select(judge, pinned, repository, options)
        check_enough_in_set(selection, judge, options)
        return selection
    selection = select_saved(runs, judge, pinned, repository, options)
    # A saved comparison stopped as soon as it had evidence enough.
    fewest = BUGGY.first if any(run.old for run in runs.values()) else FEWEST_SITES
    check_enough(selection, fewest, " and ".join(runs), "Save a larger run with `canary run --pairs N --json FILE`.")
    return selection
