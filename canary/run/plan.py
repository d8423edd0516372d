"""Everything that is settled before the first call: who is asked, about what, and by whose rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from canary.config.gate import GateConfig
from canary.config.loading import Config
from canary.judge.rule import Rule
from canary.model.answer import Identity
from canary.model.case import Case
from canary.model.record import Comparison, Record
from canary.review.build import Overrides, build_reviewer
from canary.review.reviewer import Reviewer
from canary.run.prices import Pricing, pricing
from canary.run.selection import Selection, current_pinned, select, select_saved
from canary.run.weakening import weakening_notes
from canary.sources import supply
from canary.system.errors import UsageError
from canary.system.git import Repository

WORKING_TREE = "working tree"
AMPLE_TIMEOUT = 10
"""Seconds. A timeout under this can stop a reviewer from answering, and so is a change to it."""


@dataclass(frozen=True)
class Options:
    """What the command line can change."""

    cases: Path | None = None
    pairs: int | None = None
    overrides: Overrides = field(default_factory=Overrides)
    concurrency: int | None = None
    strict: bool = False
    fresh: bool = False


@dataclass(frozen=True)
class Version:
    """A reviewer as a revision, the working tree or a saved run has it."""

    name: str
    config: Config
    overrides: Overrides = field(default_factory=Overrides)
    saved: Record | None = None
    """The saved run whose answers stand for it. The config is then only that of the working tree."""


@dataclass(frozen=True)
class Plan:
    record: Record
    """With no answers yet, but for those of saved runs."""
    reviewers: Mapping[str, Reviewer]
    prices: Mapping[str, Pricing]
    gate: GateConfig
    concurrency: int
    timeout: float
    """New's."""
    fresh: bool
    replayable: bool = True
    """False for `canary run`, which measures the reviewer as it is today."""

    @property
    def rule(self) -> Rule:
        return Rule(self.record.cases, self.gate, len(self.record.comparisons))


def old_unusable(cause: object) -> str:
    return f"The floors decide, since the old reviewer cannot be asked: {cause}"


def make_plan(
    olds: Sequence[Version],
    news: Sequence[Version],
    judge: Config,
    repository: Repository | None,
    options: Options,
    notes: Sequence[str] = (),
) -> Plan:
    """Each new reviewer is compared with each old one. With no old one, the floors decide.

    `judge` supplies `[cases]` and `[gate]`. It is old's config wherever there is one, so that a change cannot weaken
    the reviewer and its test at once.
    """
    notes = [*([] if news[-1].saved else weakening_notes(judge, news[-1].config)), *notes]
    concurrency = options.concurrency or news[-1].config.reviewer.concurrency
    versions = _named_apart([*olds, *news])
    olds, news = versions[: len(olds)], versions[len(olds) :]
    reviewers = {each.name: _build(each, concurrency) for each in news if not each.saved}
    try:
        reviewers |= {each.name: _build(each, concurrency) for each in olds if not each.saved}
    except UsageError as error:
        if olds[0].overrides.model or news[1:] or news[0].saved:  # There is nothing to fall back on, or it is a typo.
            raise
        olds, versions = [], news
        notes.append(old_unusable(error))

    runs = {each.name: each.saved for each in versions if each.saved}
    pinned = _pinned(judge, news[-1].config, notes)
    if runs:
        selection = select_saved(runs, judge, pinned, repository, options.cases, options.pairs)
    else:
        selection = select(judge, pinned, repository, options.cases, options.pairs, comparing=bool(olds))
    identities = {
        each.name: each.saved.reviewers[each.saved.new] if each.saved else reviewers[each.name].identity
        for each in versions
    }
    for new in news if olds else ():
        _check_diff_kept(identities[olds[0].name], identities[new.name], new.config.accepted != judge.accepted)
    record = _blank_record(selection, identities, judge)
    record.comparisons = [Comparison(old.name, new.name) for new in news for old in olds]
    record.notes = [*notes, *selection.notes]
    for name, run in runs.items():
        _add_saved(record, name, run)
    table = {model: price for each in (judge, *(v.config for v in versions)) for model, price in each.prices.items()}
    prices = {
        each.name: pricing(identities[each.name], each.overrides.base_url or each.config.reviewer.base_url, table)
        for each in versions
    }
    gate = judge.gate.model_copy(update={"strict": True}) if options.strict else judge.gate
    return Plan(record, reviewers, prices, gate, concurrency, news[-1].config.reviewer.timeout, options.fresh)


def run_plan(config: Config, repository: Repository | None, options: Options) -> Plan:
    """The working tree's reviewer alone."""
    version = Version(WORKING_TREE, config, options.overrides)
    return replace(make_plan([], [version], config, repository, options), replayable=False)


def _named_apart(versions: Sequence[Version]) -> list[Version]:
    found: dict[str, Version] = {}
    for version in versions:
        while version.name in found:
            version = replace(version, name=f"{version.name} again")
        found[version.name] = version
    return list(found.values())


def _build(version: Version, concurrency: int) -> Reviewer:
    """With the run's concurrency, since a reviewer allows for a server that takes one call at a time."""
    settings = version.config.reviewer.model_copy(update={"concurrency": concurrency})
    return build_reviewer(replace(version.config, reviewer=settings), version.overrides)


def _check_diff_kept(old: Identity, new: Identity, accepting: bool) -> None:
    if new.appends_diff and old.kind == "endpoint" and not old.appends_diff and not accepting:
        raise UsageError(
            "The new prompt has no place for the diff, and the old one has, so in production the model may see no "
            "code. Put {{ diff }} back or, if your own code now appends the diff, run `canary accept`."
        )


def _pinned(judge: Config, new: Config, notes: list[str]) -> list[Case]:
    """Those of both. If the earlier ones cannot be read, the change that mends them must still be able to pass."""
    current = current_pinned(new, notes)
    try:
        return current if judge is new else [*supply.pinned_cases(judge), *current]
    except UsageError as error:
        notes.append(f"The old pinned cases cannot be read, so only the new ones were asked: {error}")
        return current


def _blank_record(selection: Selection, reviewers: dict[str, Identity], judge: Config) -> Record:
    own = (case.source for case in selection.cases if case.origin in ("repository", "host") and case.shape != "commit")
    return Record(
        set_id=selection.set_id,
        epoch=selection.epoch,
        source=next(filter(None, own), None),
        cases_folder=selection.folder,
        require_location=judge.gate.require_location,
        cases=selection.cases,
        opening=[case.id for case in selection.opening],
        reviewers=reviewers,
    )


def _add_saved(record: Record, name: str, run: Record) -> None:
    if run.require_location != record.require_location:
        raise UsageError(
            f"{name} was graded with gate.require_location = {str(run.require_location).lower()}, "
            "and the config now says otherwise. Set it back, or save a new run."
        )
    given = {digest: run.answers[run.new][case_id] for case_id, digest in run.digests.items()}
    record.saved.append(name)
    record.answers[name] = {case.id: given[case.digest] for case in record.cases}
