"""The ways in which a change makes its own test easier. Nothing is asked and no set is made."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from canary.config.cases import DEFAULT_PAIRS
from canary.config.loading import Config
from canary.config.watch import watched_files
from canary.judge.floors import named
from canary.sources import supply
from canary.system.errors import UsageError
from canary.system.text import listed

Looser = Callable[[Any, Any], bool]


def _lower(old: Any, new: Any) -> bool:
    return bool(new < old)


def _narrower(old: list[str], new: list[str]) -> bool:
    """For filters, where an empty list allows everything."""
    return bool(new) and (not old or not set(old) <= set(new))


def _capped(old: float | None, new: float | None) -> bool:
    return new is not None and (old is None or new < old)


def _moved(old: object, new: object) -> bool:
    return old != new


_GATE: dict[str, Looser] = {
    "false_blocks": _lower,
    "smallest_drop": lambda old, new: new > old,
    "min_recall": _lower,
    "min_precision": _lower,
    "require_location": _lower,
    "strict": _lower,
    "on_inconclusive": lambda old, new: (old, new) == ("block", "warn"),
    "against": lambda old, new: old is not None and old != new,
    "max_calls": _capped,
    "max_cost": _capped,
    "deadline": _lower,
}
_REVIEWER: dict[str, Looser] = {
    "watch": lambda old, new: not set(old) <= set(new) or any(each[:1] == "!" for each in set(new) - set(old)),
    "timeout": _lower,
    **dict.fromkeys(("prompt", "system", "rules"), lambda old, new: old is not None and old != new),
}
_CASES: dict[str, Looser] = {
    "pairs": lambda old, new: (new or DEFAULT_PAIRS) < (old or DEFAULT_PAIRS),
    "defects": _narrower,
    "languages": _narrower,
    "shapes": _narrower,
    "include": _narrower,
    "exclude": lambda old, new: not set(new) <= set(old),
    "struck": lambda old, new: not set(new) <= set(old),
    "repo": _moved,
    "rev": _moved,
    "dir": _moved,
    "templates": _moved,
}


def weakening_notes(old: Config, new: Config) -> list[str]:
    if old is new:
        return []
    found = (
        ("loosens [gate]", list(_changes(_GATE, old.gate, new.gate))),
        ("narrows or replaces [cases]", list(_changes(_CASES, old.cases, new.cases))),
    )
    notes = [
        f"This change {what}: {', '.join(changes)}. The old settings still judge it."
        for what, changes in found
        if changes
    ]
    return [*notes, *_reviewer_notes(old, new), *_pinned_notes(old, new)]


def _changes(rules: dict[str, Looser], old: object, new: object) -> Iterator[str]:
    for key, looser in rules.items():
        before, after = getattr(old, key), getattr(new, key)
        if looser(before, after):
            yield f"{key} {_shown(before)} -> {_shown(after)}"


def _shown(value: object) -> str:
    return "unset" if value is None else json.dumps(value, ensure_ascii=False)


def _reviewer_notes(old: Config, new: Config) -> Iterator[str]:
    """What production reads may stay as it was, while the hook now looks elsewhere."""
    before, after = (config.reviewer.model_dump(include=set(_REVIEWER)) for config in (old, new))
    changes = [
        f"{key} {_shown(before[key])} -> {_shown(after[key])}"
        for key, looser in _REVIEWER.items()
        if looser(before[key], after[key])
    ]
    with suppress(UsageError):
        dropped = watched_files(old.source).keys() - watched_files(new.source).keys()
        if standing := sorted(path for path in dropped if new.source.tree.entry(path)):
            changes.append(f"{listed(standing)} no longer watched")
    if changes:
        yield f"This change loosens what [reviewer] guards: {', '.join(changes)}."


def _pinned_notes(old: Config, new: Config) -> Iterator[str]:
    after = {(case.pair, case.expected): case.digest for case in supply.pinned_cases(new)}
    try:
        before = {(case.pair, case.expected): case for case in supply.pinned_cases(old)}
    except UsageError:
        return  # Cases that could not be read guarded nothing.
    dropped = [case for key, case in before.items() if key not in after]
    edited = [case for key, case in before.items() if key in after and after[key] != case.digest]
    for verb, cases in (("drops", dropped), ("edits", edited)):
        if cases:
            yield f"This change {verb} {named(cases, 'pinned case')}."
