"""Checking what users wrote against a model, with errors that name the file, the key and the fix."""

import difflib
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from canary.system import limits
from canary.system.errors import UsageError

Model = TypeVar("Model", bound=BaseModel)
Key = tuple[str | int, ...]

_MOST_FAULTS = 10
_KINDS = {
    "string": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "list": "a list, in [brackets]",
    "tuple": "a list, in [brackets]",
    "dict": "a table of keys",
    "model": "a table of keys",
    "dataclass": "a table of keys",
}


class Strict(BaseModel):
    """A table in a user's file: unknown keys are errors, and each field's docstring reaches the JSON Schema."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )


def parse_yaml(text: str, name: str) -> Any:
    try:
        _check_expansion(text, name)
        _check_keys(yaml.compose(text, Loader=yaml.CSafeLoader), name)
        return yaml.load(text, Loader=yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError) as error:  # A date such as 2024-13-45 raises ValueError.
        detail = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise UsageError(f"{name}: not valid YAML: {detail}.") from None


def _check_keys(node: yaml.Node | None, name: str) -> None:
    """Of a repeated key, PyYAML keeps the last value and says nothing."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(item, name)
    elif isinstance(node, yaml.MappingNode):
        first: dict[tuple[str, str], int] = {}
        for key, value in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != "tag:yaml.org,2002:merge":
                line = key.start_mark.line + 1
                if earlier := first.get((key.tag, key.value)):
                    raise UsageError(f'{name}, line {line}: the key "{key.value}" is also on line {earlier}. Keep one.')
                first[key.tag, key.value] = line
            _check_keys(value, name)


def _check_expansion(text: str, name: str) -> None:
    """Deep nesting overflows libyaml's stack, and a few aliases can stand for a tree that fills the memory."""
    sizes: dict[str | None, float] = {}
    unclosed: list[tuple[str | None, float]] = []
    written = aliased = 0.0
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + 1
            written += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            sizes[event.anchor] = math.inf  # For an alias inside it.
            unclosed.append((event.anchor, written + aliased))
            written += 1
            if len(unclosed) > limits.YAML_DEPTH:
                raise UsageError(f"{name}: it nests over {limits.YAML_DEPTH} levels deep. Check its brackets.")
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = unclosed.pop()
            sizes[anchor] = written + aliased - start
        elif isinstance(event, yaml.AliasEvent):
            aliased += sizes.get(event.anchor, 0)
            if aliased > limits.YAML_ALIASED_CHARACTERS:
                raise UsageError(
                    f"{name}: with *{event.anchor}, its aliases stand for over "
                    f"{limits.YAML_ALIASED_CHARACTERS:,} characters. Use fewer, and none inside its own anchor."
                )


def validate(model: type[Model], data: object, name: str, within: Key = ()) -> Model:
    """Check `data`, which stands at the key `within` of the file `name`. No error repeats a value: it may be a key."""
    try:
        result = model.model_validate(data)
    except ValidationError as error:
        faults = list(_faults(model, data, error.errors(), within))
    else:
        faults = [f"{_dotted(key)} should be a number, not true or false." for key in _coerced(data, result, within)]
    if len(faults) > _MOST_FAULTS:
        faults[_MOST_FAULTS:] = [f"and {len(faults) - _MOST_FAULTS:,} more."]
    if faults:
        raise UsageError("\n".join(f"{name}: {fault}" for fault in faults))
    return result


def _dotted(key: Key) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key).removeprefix(".")


def _coerced(given: object, taken: object, key: Key) -> Iterator[Key]:
    """The keys where pydantic took `true` for 1, or `false` for 0."""
    if isinstance(given, bool) and type(taken) in (int, float):
        yield key
    elif isinstance(given, dict) and isinstance(taken, BaseModel | dict):
        for part, value in dict(taken).items():
            yield from _coerced(given.get(part), value, (*key, part))
    elif isinstance(given, list) and isinstance(taken, list | tuple):
        for index, (before, after) in enumerate(zip(given, taken, strict=False)):
            yield from _coerced(before, after, (*key, index))


def _faults(model: type[BaseModel], data: object, problems: list[ErrorDetails], within: Key) -> Iterator[str]:
    """One sentence for each key. pydantic gives one for each member of a union."""
    by_key: dict[Key, list[ErrorDetails]] = {}
    for problem in problems:
        by_key.setdefault(_written_key(data, problem), []).append(problem)
    for key, found in by_key.items():
        place = _dotted((*within, *key))
        particular = [problem for problem in found if not _wanted(problem)]
        if not particular:
            if not any(other != key and other[: len(key)] == key for other in by_key):
                wanted = " or ".join(dict.fromkeys(map(_wanted, found)))
                yield f"{place or 'the file'} should be {wanted}.{_nearest_choice(found)}"
        elif particular[0]["type"] == "missing":
            yield f"{place} is missing. Add it."
        elif particular[0]["type"] == "extra_forbidden":
            yield f"{place} is not a known key. {_advice(model, key, within)}"
        elif (message := particular[0]["msg"]).startswith("Input should"):
            yield f"{place}{message.removeprefix('Input')}."
        else:
            yield f"{place}: {message.removeprefix('Value error, ')}".removeprefix(": ")


def _written_key(data: Any, problem: ErrorDetails) -> Key:
    """A problem's place, less the names of union members that pydantic puts in it."""
    key: list[str | int] = []
    for depth, part in enumerate(problem["loc"], 1):
        if (isinstance(data, dict) and part in data) or (isinstance(data, list) and part in range(len(data))):
            key.append(part)
            data = data[part]  # type: ignore[index]
        elif problem["type"] == "missing" and depth == len(problem["loc"]):
            key.append(part)
    return tuple(key)


def _wanted(problem: ErrorDetails) -> str:
    """What kind of value belongs here, when the problem is that another kind was given."""
    if problem["type"] == "literal_error":
        return str(problem["ctx"]["expected"]).replace("'", '"').replace("False", "false")
    kind, _, fault = problem["type"].partition("_")
    return _KINDS.get(kind, "") if fault in ("type", "parsing", "from_float") else ""


def _nearest_choice(problems: list[ErrorDetails]) -> str:
    choices = re.findall(r'"([^"]*)"', " ".join(map(_wanted, problems)))
    nearest = _nearest(problems[0]["input"], choices)
    return f' Did you mean "{nearest}"?' if nearest else ""


def _nearest(word: object, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(str(word).lower(), list(known), n=1)), None)


def _advice(model: type[BaseModel], key: Key, within: Key) -> str:
    """What to do about an unknown key: move it to its table, spell it rightly, or remove it."""
    tables = dict(_tables(model, ()))
    here: Key = ()
    for part in key[:-1]:
        here = (*here, part) if (*here, part) in tables else here
    homes = {name: table for table, names in reversed(tables.items()) for name in names}
    name = key[-1] if key[-1] in homes else _nearest(key[-1], tables[here]) or _nearest(key[-1], homes)
    if not isinstance(name, str):
        return f"Remove it. The keys here are {', '.join(tables[here])}."
    if name in tables[here]:
        return f'Did you mean "{name}"?'
    home = _dotted((*within, *homes[name]))
    where = f"under [{home}]" if home else "at the top level"
    return f"It belongs {where}." if name == key[-1] else f'Did you mean "{name}", {where}?'


def _tables(annotation: Any, key: Key, outer: tuple[type, ...] = ()) -> Iterator[tuple[Key, list[str]]]:
    """Each table that a type allows, with the keys that it takes."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel) and annotation not in outer:
        fields = {field.alias or name: field.annotation for name, field in annotation.model_fields.items()}
        yield key, list(fields)
        for name, inner in fields.items():
            yield from _tables(inner, (*key, name), (*outer, annotation))
    for member in get_args(annotation):
        yield from _tables(member, key, outer)


def check_format(found: object, known: int, name: str) -> None:
    """Refuse a stored file that this release cannot be sure to read rightly."""
    if not isinstance(found, int) or found < 1:
        raise UsageError(f'{name}: it has no "format" number, so canary did not write it. Check the path.')
    if found > known:
        raise UsageError(f"{name}: format {found} is newer than this release reads ({known}). Upgrade canary.")
