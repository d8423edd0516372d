"""Which cases a decision may draw on."""

import signal
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

from canary.config.loading import Config
from canary.model.case import Case, CaseSet
from canary.model.record import Record
from canary.sources import supply
from canary.system.errors import UsageError
from canary.system.git import CommitTree, Repository
from canary.system.text import counted

FEWEST_SITES = 24
_OPENING_PAIRS = {"plain": 24, "hard": 12}


@dataclass(frozen=True)
class Selection:
    set_id: str
    epoch: str | None
    cases: Sequence[Case]
    """Pinned ones first."""
    opening: Sequence[Case]
    """The cases that a reviewer is scored on when it is compared with none."""
    notes: Sequence[str]
    folder: Path | None
    """The folder that `--cases` named."""


def select(
    config: Config,
    pinned: Iterable[Case],
    repository: Repository | None,
    folder: Path | None,
    pairs: int | None,
    comparing: bool,
) -> Selection:
    with _within_deadline(config):
        whole = _current_set(config, repository, folder)
    usable = whole.first(pairs).cases if pairs else whole.cases
    distinct = _distinct(pinned, usable)
    repeated = {case.id for case in distinct}
    # The floors are a share of a folder's cases, so no single one of them fails a run.
    rest = [case if comparing else replace(case, must_keep=False) for case in usable if case.id not in repeated]
    place = str(folder or config.source.file)
    if not rest and not distinct:
        raise UsageError(f"{place}: there is no case to ask about. Make a set with `canary generate`.")
    if comparing or not folder:
        _check_both_sides(usable or distinct, place)
    if comparing and pairs and pairs < FEWEST_SITES:
        _check_enough([*distinct, *rest], f"--pairs {pairs}", "Ask for more pairs.")
    elif comparing:
        remedy = "Use a larger set." if folder else "Widen [cases] or pin a case, in a commit and push of its own."
        _check_enough([*distinct, *rest], place, remedy)
    found = len({case.pair for case in usable})
    notes = [f"The set has only {counted(found, 'pair')}."] if pairs and found < pairs else []
    opening = rest if pairs or folder else _opening(rest)
    return Selection(whole.id, whole.epoch, [*distinct, *rest], [*distinct, *opening], notes, folder)


def select_saved(
    runs: Mapping[str, Record],
    config: Config,
    pinned: Iterable[Case],
    repository: Repository | None,
    folder: Path | None,
    pairs: int | None,
) -> Selection:
    """The cases that all the saved runs, by name, were asked about."""
    (name, saved), *others = runs.items()
    for other_name, other in others:
        if other.set_id != saved.set_id:
            raise UsageError(f"{name} and {other_name} were asked about different sets. Save both within one epoch.")
    folder = folder or saved.cases_folder
    with _within_deadline(config):
        whole = _saved_set(name, saved, config, repository, folder)
    wanted = set.intersection(*(set(run.digests.values()) for run in runs.values()))
    distinct = [case for case in _distinct(pinned, whole.cases) if case.digest in wanted]
    wanted -= {case.digest for case in distinct}
    asked = CaseSet(whole.id, tuple(case for case in whole.cases if case.digest in wanted))
    gone = len(wanted) - len(asked.cases)
    notes = [f"Left out: {counted(gone, 'case')} of {name}, since edited or dropped."] if gone else []
    cases = [*distinct, *(asked.first(pairs) if pairs else asked).cases]
    _check_both_sides(asked.cases or distinct, name)
    if not any(run.comparisons for run in runs.values()):  # A saved comparison stopped once it had evidence enough.
        _check_enough(cases, " and ".join(runs), "Save a larger run with `canary run --pairs N --json FILE`.")
    return Selection(whole.id, whole.epoch, cases, cases, notes, folder)


def current_pinned(config: Config, notes: list[str]) -> list[Case]:
    """An empty folder is no error, so that the last pinned case can be dropped."""
    cases = supply.pinned_cases(config)
    if config.cases.pinned is not None and not cases:
        place = f'{config.source.file}: cases.pinned "{config.cases.pinned}"'
        notes.append(f"{place} holds no case. Check the path, and that the folder is committed.")
    return cases


def _opening(cases: Sequence[Case]) -> list[Case]:
    chosen: set[str] = set()
    for difficulty, count in _OPENING_PAIRS.items():
        chosen.update([*dict.fromkeys(case.pair for case in cases if case.difficulty == difficulty)][:count])
    return [case for case in cases if case.pair in chosen]


def _check_both_sides(cases: Sequence[Case], place: str) -> None:
    for side, cheat in (("bug", "never finds anything"), ("clean", "always says bug")):
        if not any(case.expected == side for case in cases):
            raise UsageError(
                f"{place}: no case is {'buggy' if side == 'bug' else side}, so a reviewer that {cheat} would pass. "
                "Use a set with both kinds, name these cases in cases.pinned, or score them with `canary run --cases`."
            )


def _check_enough(cases: Sequence[Case], place: str, remedy: str) -> None:
    sites = len({case.unit for case in cases})
    if sites < FEWEST_SITES and not any(case.must_keep for case in cases):
        raise UsageError(
            f"{place}: {counted(sites, 'distinct site')} and no pinned case cannot tell a worse reviewer from chance. "
            f"A comparison needs {FEWEST_SITES}. {remedy}"
        )


@contextmanager
def _within_deadline(config: Config) -> Iterator[None]:
    def expire(*_: object) -> NoReturn:
        raise UsageError(
            f"{config.source.file}: the set was not ready within the {config.gate.deadline:g} s of gate.deadline. "
            "Raise it, or make the set first with `canary generate`."
        )

    usual = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, min(config.gate.deadline, 1e6))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)


def _distinct(pinned: Iterable[Case], beside: Sequence[Case]) -> list[Case]:
    """Each pinned case once. One that shares its id with a different case, as after an edit, gets another."""
    taken = {case.id: case for case in beside}
    distinct = []
    for case in {each.digest: each for each in pinned}.values():
        while case.id in taken and taken[case.id].digest != case.digest:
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


def _saved_set(name: str, saved: Record, config: Config, repository: Repository | None, folder: Path | None) -> CaseSet:
    if folder and not folder.is_dir():
        raise UsageError(f"{folder}: no such folder. Say where the cases of {name} are, with --cases.")
    if not folder and (kept := supply.kept_set(config, repository, saved.set_id)):
        return kept
    if config.cases.repo and saved.source:
        config = replace(config, cases=config.cases.model_copy(update={"rev": saved.source}))
    found = supply.current_set(config, repository, folder, saved.epoch)
    if found.id == saved.set_id:
        return found
    if folder:
        raise UsageError(
            f"{folder}: this is set {found.id}, but {name} was asked about set {saved.set_id}. Name it with --cases."
        )
    raise UsageError(
        f"{name}: its set {saved.set_id} is not kept here, and could not be made again. If it was saved on another "
        "machine, use the same CANARY_SECRET, [cases] table and release of canary. Otherwise save a new run with "
        "`canary run --json`."
    )
