"""Making a set: which sources it draws on, and how their pairs are mixed."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from canary.config.cases import DEFAULT_PAIRS, HARD_PAIRS, PLAIN_PAIRS
from canary.model.case import Case
from canary.model.languages import FILE_TYPES
from canary.plant.language import languages
from canary.plant.recipe import Recipe
from canary.sources.bundled import BundledChanges, bundled_defects
from canary.sources.escaped import DEFECT, EscapedBugs
from canary.sources.folder import write_set
from canary.sources.planted import Planted, planted
from canary.sources.source import Pair, Source, Written, unstruck
from canary.system.errors import UsageError
from canary.system.progress import progress
from canary.system.text import counted

FOUND: list[Callable[[Recipe], Source]] = [EscapedBugs]
"""Sources of hard pairs that come before the planted ones."""
RESERVE: list[Callable[[Recipe], Source]] = [BundledChanges]
"""Sources of hard pairs for the default set, and for a repository that has too few."""

FILLED_TO = 200  # hard pairs
_LEAST_PLAIN = 24
_MOST_HOSTS = 0.15
_FEW_SITES = 96  # With fewer, a comparison sees only large losses.
_NO_TEMPLATES = " (no templates)"


class NoSites(UsageError):
    """No source gave a pair."""


@dataclass
class Summary:
    defects: Counter[str] = field(default_factory=Counter)
    origins: Counter[str] = field(default_factory=Counter)
    difficulties: Counter[str] = field(default_factory=Counter)
    shapes: Counter[str] = field(default_factory=Counter)
    evidence: Counter[str] = field(default_factory=Counter)
    sites: set[str] = field(default_factory=set)
    verdicts: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def add(self, case: Case) -> None:
        self.defects[case.defect] += 1
        self.origins[case.origin] += 1
        self.difficulties[case.difficulty] += 1
        self.shapes[case.shape] += 1
        self.evidence[case.evidence] += 1
        self.sites.add(case.site)


def generate(recipe: Recipe, folder: Path, *, balanced: bool = True) -> Summary:
    """A balanced set is filled up with bundled hard pairs, and has few hosts. Otherwise it has what the code gives."""
    settings, summary = recipe.settings, Summary()
    balanced = balanced and not recipe.proving and not (recipe.tree and settings.defects)
    wanted = settings.pairs or DEFAULT_PAIRS
    # No test can prove a real bug, so a proven set has them only if it asks for them.
    finders = [make(recipe) for make in FOUND if not recipe.proving or settings.shapes or DEFECT in settings.defects]
    found = list(islice(unstruck(finders, settings.struck), wanted))
    planting = _for_templates(recipe)
    with planted(planting) if planting else nullcontext(_NOTHING) as sources:

        def cases() -> Iterator[Case]:
            with progress("Making pairs", settings.pairs) as advance:
                for pair in islice(_composed(recipe, found, sources, balanced), wanted):
                    summary.add(pair[0])
                    advance()
                    yield from pair
            if not summary.sites:
                raise NoSites(_no_sites(recipe, sources))

        write_set(folder, cases(), recipe.epoch)
    summary.verdicts.update(sources.verdicts)
    summary.skipped.update(sources.skipped.values())
    summary.notes += _notes(recipe, summary, sources)
    return summary


_NOTHING = Planted(Written(()), Written(()), Written(()), 0, {}, Counter())


def _for_templates(recipe: Recipe) -> Recipe | None:
    """The recipe, less the filters' names that only other sources know. None if a filter names only those."""
    settings = recipe.settings
    other_defects = {DEFECT, *(bundled_defects() if settings.defects else ())} - {it.defect for it in recipe.templates}
    planted_in = chain(languages().values(), *(template.dialects.values() for template in recipe.templates))
    other_languages = {it.language for it in FILE_TYPES.values()} - {language.name for language in planted_in}
    defects = [name for name in settings.defects if name not in other_defects]
    names = [name for name in settings.languages if name not in other_languages]
    if (settings.defects and not defects) or (settings.languages and not names):
        return None
    return replace(recipe, settings=settings.model_copy(update={"defects": defects, "languages": names}))


def _composed(recipe: Recipe, found: list[Pair], sources: Planted, balanced: bool) -> Iterator[Pair]:
    """Distinct pairs, two hard to one plain. Only a stated size is then made up with whatever is left."""
    struck, units, repeats = recipe.settings.struck, set[str](), list[Pair]()

    def distinct(pairs: Iterable[Pair]) -> Iterator[Pair]:
        for pair in pairs:
            if pair[0].unit in units:
                repeats.append(pair)
            else:
                units.add(pair[0].unit)
                yield pair

    hard = distinct(chain(found, unstruck([sources.hard], struck)))
    first = list(islice(hard, 1))
    # With no history, a set of commits falls back on the other shapes.
    has_plain = set(recipe.settings.shapes) != {"commit"} or not first
    plain = distinct(unstruck([sources.plain] if has_plain else [], struck))
    reserve = distinct(unstruck([make(recipe) for make in RESERVE if balanced], struck))
    own = chain(first, islice(hard, HARD_PAIRS - 1))
    hosts: deque[Pair] = deque()
    if not recipe.tree or not balanced:
        yield from _mixed(chain(own, reserve), plain, lambda hard: PLAIN_PAIRS)
    elif first or (ahead := list(islice(plain, 1))):  # Bundled pairs alone would say nothing about the repository.
        plain = plain if first else chain(ahead, plain)
        yield from _mixed(_filled(own, reserve), plain, _plain_share, hosts)
    else:
        return
    if recipe.settings.pairs:
        yield from chain(hard, plain, reserve, hosts, repeats, unstruck([sources.variants], struck))


def _filled(own: Iterator[Pair], reserve: Iterator[Pair]) -> Iterator[Pair]:
    room = FILLED_TO
    for pair in own:
        room -= 1
        yield pair
    yield from islice(reserve, max(room, 0))


def _plain_share(hard: int) -> int:
    return hard // 2 if hard // 2 >= _LEAST_PLAIN else PLAIN_PAIRS


def _mixed(
    hard: Iterator[Pair], plain: Iterator[Pair], most_plain: Callable[[int], int], hosts: deque[Pair] | None = None
) -> Iterator[Pair]:
    """With `hosts`, a host waits there for as long as it would make them too large a share."""
    hard_count = plain_count = host_count = 0

    def next_plain() -> Pair | None:
        if hosts is None:
            return next(plain, None)
        has_room = host_count + 1 <= _MOST_HOSTS * (hard_count + plain_count + 1)
        while not (hosts and has_room):
            pair = next(plain, None)
            if pair is None or pair[0].origin != "host":
                return pair
            hosts.append(pair)
        return hosts.popleft()

    while True:
        two = list(islice(hard, 2))
        hard_count += len(two)
        yield from two
        if plain_count < most_plain(hard_count) and (pair := next_plain()):
            plain_count += 1
            host_count += pair[0].origin == "host"
            yield pair
        elif not two:
            return


def _notes(recipe: Recipe, summary: Summary, sources: Planted) -> Iterator[str]:
    settings, origins = recipe.settings, summary.origins
    made, sites = summary.defects.total(), len(summary.sites)
    if "commit" in settings.shapes or (recipe.tree and not settings.shapes and not recipe.proving):
        has_none = DEFECT in (settings.defects or [DEFECT]) and recipe.tree and not origins["history"]
        cause = lack_of_history(recipe) or (_NO_FIXES if has_none else "")
        effect = "" if summary.shapes["commit"] else "No usable history, so the set uses the other shapes."
        yield from filter(None, [f"{effect} {cause}".strip()])
    if recipe.tree and origins["fixture"]:
        yield (
            f"This history gave {counted(summary.difficulties['hard'] - origins['fixture'], 'hard pair')}, so "
            f"{origins['fixture']} from the bundled changes fill the set up. Those are public."
        )
    if (foreign := _without_templates(sources)).total() > sources.files:
        yield _advice_on_templates(foreign)
    if made < (settings.pairs or 0):
        yield f"Only {made} of {settings.pairs} pairs: the {sites} sites gave no more variants that differ."
    if sites < min(settings.pairs or _FEW_SITES, _FEW_SITES) and not settings.defects:
        yield f"Only {counted(sites, 'site')}, so a comparison will see only large losses."


_NO_FIXES = (
    "No escaped bug was found. That takes a small commit that says what it fixes, "
    "in lines that one earlier commit of reviewable size wrote."
)


def lack_of_history(recipe: Recipe) -> str | None:
    repository = recipe.tree.repository if recipe.tree and "commit" in (recipe.settings.shapes or ["commit"]) else None
    if repository and repository.is_partial():
        return "This clone is partial (--filter), so its history was not read. `commit` needs a full clone."
    if repository and repository.run("rev-parse", "--is-shallow-repository") == "true":
        return (
            "This clone is shallow, so only part of its history was read. `commit` needs a full clone: "
            "run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
        )
    return None


def _without_templates(sources: Planted) -> Counter[str]:
    return Counter(why.removesuffix(_NO_TEMPLATES) for why in sources.skipped.values() if why.endswith(_NO_TEMPLATES))


def _advice_on_templates(foreign: Counter[str]) -> str:
    language, files = foreign.most_common(1)[0]
    return (
        f"No template is for {language} ({counted(files, 'file')}), so only escaped bugs come from it. "
        "To add a language, see docs/templates.md."
    )


def _no_sites(recipe: Recipe, sources: Planted) -> str:
    place = recipe.tree.repository.root if recipe.tree else "The bundled fixtures"
    if sources is _NOTHING:
        cause = (lack_of_history(recipe) or _NO_FIXES) if recipe.tree else "Name a repository with --repo."
        return f"{place}: the filters leave only cases from history, and there are none. {cause}"
    skipped = ", ".join(f"{number} {reason}" for reason, number in Counter(sources.skipped.values()).most_common())
    foreign = _without_templates(sources)
    step = (
        _advice_on_templates(foreign)
        if foreign
        else "Loosen the filters or cases.include, commit more code, or leave out the repository to use the bundled "
        "fixtures. `canary templates list` shows what was found."
    )
    read = counted(sources.files, "source file")
    return f"{place}: no site to plant a defect in ({read}; skipped: {skipped or 'none'}). {step}"
