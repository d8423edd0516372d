"""Which cases a decision may draw on."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from canary.config.loading import Config
from canary.model.case import Case, CaseSet
from canary.report.saved import SavedRun, digest
from canary.run.options import Options
from canary.sources import supply
from canary.system.errors import UsageError
from canary.system.git import CommitTree, Repository
from canary.system.text import counted

RUN_PAIRS = 24
FEWEST_SITES = 24


@dataclass(frozen=True)
class Selection:
    set_id: str
    epoch: str | None
    cases: Sequence[Case]
    opening: Sequence[Case]
    """The cases that the floors are measured on."""
    pinned: Sequence[Case]
    notes: Sequence[str] = ()
    folder: Path | None = None
    """The folder that `--cases` named."""

    @property
    def every_case(self) -> tuple[Case, ...]:
        return (*self.pinned, *self.cases)

    @property
    def sites(self) -> int:
        """How many distinct sites the rotating cases have."""
        return len({case.site for case in self.for_comparison()[0]})

    def for_comparison(self) -> tuple[list[Case], list[Case]]:
        """The rotating cases and the pinned ones, which a `--cases` folder may hold too."""
        rotating = [case for case in self.cases if case.evidence != "pinned"]
        return rotating, [*self.pinned, *(case for case in self.cases if case.evidence == "pinned")]


def select(config: Config, pinned: Iterable[Case], repository: Repository | None, options: Options) -> Selection:
    whole = _current_set(config, repository, options.cases)
    usable = whole.first(options.pairs) if options.pairs else whole
    opening = usable if options.pairs or options.cases else usable.first(RUN_PAIRS)
    distinct = _distinct(pinned, usable.cases)
    if not usable.cases and not distinct:
        raise UsageError(
            f"{_place(config, options)}: there is no case to ask about. Make a set with `canary generate`."
        )
    pairs = len({case.pair for case in usable.cases})
    notes = [f"The set has only {counted(pairs, 'pair')}."] if options.pairs and pairs < options.pairs else []
    repeated = {case.id for case in distinct}
    cases, opening_cases = ([case for case in each.cases if case.id not in repeated] for each in (usable, opening))
    return Selection(whole.id, whole.epoch, cases, opening_cases, distinct, notes, options.cases)


def select_saved(
    runs: dict[str, SavedRun], config: Config, pinned: Iterable[Case], repository: Repository | None, options: Options
) -> Selection:
    """The cases that all the saved runs, by name, were asked about."""
    (name, saved), *others = runs.items()
    for other_name, other in others:
        if other.set != saved.set:
            raise UsageError(f"{name} and {other_name} were asked about different sets. Save both within one epoch.")
    folder = options.cases or saved.cases_folder
    whole = _saved_set(name, saved, config, repository, folder)
    wanted = set.intersection(*({case.digest for case in run.cases} for run in runs.values()))
    distinct = [case for case in _distinct(pinned, whole.cases) if digest(case) in wanted]
    wanted -= {digest(case) for case in distinct}
    asked = CaseSet(whole.id, tuple(case for case in whole.cases if digest(case) in wanted))
    gone = len(wanted) - len(asked.cases)
    notes = [f"Left out: {counted(gone, 'case')} of {name}, since edited or dropped."] if gone else []
    cases = asked.first(options.pairs).cases if options.pairs else asked.cases
    return Selection(whole.id, whole.epoch, cases, cases, distinct, notes, folder)


def current_pinned(config: Config, notes: list[str]) -> list[Case]:
    """An empty folder is no error, so that the last pinned case can be dropped."""
    cases = supply.pinned_cases(config)
    if config.cases.pinned is not None and not cases:
        place = f'{config.source.file}: cases.pinned "{config.cases.pinned}"'
        notes.append(f"{place} holds no case. Check the path, and that the folder is committed.")
    return cases


def check_enough(selection: Selection, fewest: int, place: str, remedy: str) -> None:
    sites = selection.sites
    _, pinned = selection.for_comparison()
    if sites < fewest and not pinned:
        raise UsageError(
            f"{place}: {counted(sites, 'distinct site')} and no pinned case cannot tell a worse reviewer from chance. "
            f"A comparison needs {fewest}. {remedy}"
        )


def check_enough_in_set(selection: Selection, config: Config, options: Options) -> None:
    if options.pairs and options.pairs < FEWEST_SITES:
        check_enough(selection, FEWEST_SITES, f"--pairs {options.pairs}", "Ask for more pairs.")
    remedy = "Use a larger set." if options.cases else "Widen [cases] or pin a case, in a commit and push of its own."
    check_enough(selection, FEWEST_SITES, _place(config, options), remedy)


def _place(config: Config, options: Options) -> str:
    return str(options.cases or config.source.file)


def _distinct(pinned: Iterable[Case], beside: Sequence[Case]) -> list[Case]:
    """Each pinned case once. One that shares its id with a different case, as after an edit, gets another."""
    taken = {case.id: case for case in beside}
    distinct = []
    for case in {digest(each): each for each in pinned}.values():
        while case.id in taken and digest(taken[case.id]) != digest(case):
            case = replace(case, id=f"{case.id}+", pair=f"{case.pair}+")
        taken[case.id] = case
        distinct.append(case)
    return distinct


def _current_set(config: Config, repository: Repository | None, folder: Path | None) -> CaseSet:
    """A committed `cases.dir` is read from the config's own commit, since the change under test may have edited it."""
    tree, inner = config.source.tree, config.set_folder
    if folder or not (inner and isinstance(tree, CommitTree) and tree.under(inner)):
        return supply.current_set(config, repository, folder)
    with tempfile.TemporaryDirectory() as scratch:
        CommitTree(tree.repository, f"{tree.commit}:./{inner}").copy_to(Path(scratch, inner))
        return supply.current_set(config, repository, Path(scratch, inner))


def _saved_set(
    name: str, saved: SavedRun, config: Config, repository: Repository | None, folder: Path | None
) -> CaseSet:
    if folder and not folder.is_dir():
        raise UsageError(f"{folder}: no such folder. Say where the cases of {name} are, with --cases.")
    if not folder and (kept := supply.kept_set(config, repository, saved.set)):
        return kept
    if config.cases.repo and saved.source:
        config = replace(config, cases=config.cases.model_copy(update={"rev": saved.source}))
    found = supply.current_set(config, repository, folder, saved.epoch)
    if found.id == saved.set:
        return found
    if folder:
        raise UsageError(
            f"{folder}: this is set {found.id}, but {name} was asked about set {saved.set}. Name that one with --cases."
        )
    raise UsageError(
        f"{name}: its set {saved.set} is not kept here, and could not be made again. If it was saved on another "
        "machine, use the same CANARY_SECRET, [cases] table and release of canary. Otherwise save a new run with "
        "`canary run --json`."
    )
