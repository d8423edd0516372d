"""A template's Jinja2, rendered for one match and laid out in the style of its file."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from string import ascii_letters, digits
from typing import Any

from jinja2 import StrictUndefined
from jinja2 import Template as Jinja
from jinja2.sandbox import ImmutableSandboxedEnvironment

from canary.plant.dice import Dice
from canary.plant.matching import Match
from canary.plant.operations import FILTERS, TESTS, Code, indented
from canary.plant.source import has_word
from canary.plant.template import WHOLE_MATCH
from canary.system import limits
from canary.system.limits import bounded

# Private-use characters that mark places in rendered text.
HERE, HERE_END = "\ue000", "\ue001"
_VALUE_NEWLINE = "\ue003"  # inside a value, whose later lines are indented as far as its first
MARKS = re.compile("[\ue000-\ue003]")

_TEMPLATE_INDENT = "    "


@lru_cache(512)
def _searcher(pattern: str) -> re.Pattern[str]:
    """A pattern that starts with a literal scans a whole file many times faster than one that starts with `\\b`."""
    return re.compile(re.sub(r"^\\b(\w)(?=\w)", r"\1(?<!\\w\1)", pattern))


_JINJA = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, optimized=False)
_JINJA.finalize = lambda value: str(value).replace("\n", _VALUE_NEWLINE)
_JINJA.filters |= FILTERS | {
    "here": lambda text: f"{HERE}{text}{HERE_END}",
    "sub": lambda text, pattern, replacement, count=0: re.sub(pattern, replacement, text, count=count),
    "findall": lambda text, pattern: re.findall(pattern, text),
    "literally": re.escape,
}
_JINJA.tests |= TESTS | {
    "matching": lambda text, pattern: _searcher(pattern).search(text) is not None,
    "naming": has_word,
}


@cache
def _compiled(source: str) -> Jinja:
    compiled = _JINJA.from_string(source)
    compiled.globals = dict(compiled.globals)  # Each rendering copies them, which is slow from a ChainMap.
    return compiled


@cache
def _expression(source: str) -> Callable[..., Any] | None:
    """The one expression that `source` consists of, if it ends in an operation on code."""
    whole = re.fullmatch(rf"\{{\{{([^{{}}]*\| *(?:{'|'.join(FILTERS)})\b[^{{}}]*)\}}\}}", source.strip())
    return _JINJA.compile_expression(whole[1], undefined_to_none=False) if whole else None


class Renderer:
    """`dice` chooses the template's literals."""

    def __init__(self, match: Match, dice: Dice) -> None:
        self._match, self._dice = match, dice
        function, whole = match.function, match.captures[WHOLE_MATCH] or range(0)
        self._values: dict[str, Any] = {
            name: "" if place is None else Code.at(match, place) for name, place in match.captures.items()
        } | {
            "function": function.text,
            "name": match.innermost,
            "above": function.text[: whole.start],
            "below": function.text[whole.stop :],
            "file": function.file.text,
            "path": function.file.path,
            "quote": function.file.quote,
            "semi": function.file.semicolon,
            "token": self._token,
        }

    @property
    def _scope(self) -> dict[str, Any]:
        """`token` is seeded with the number of `_values`, so another name there would make stored proofs lapse."""
        return {"brace": self._match.function.file.brace} | self._values

    def applies(self) -> bool:
        """Work out `literals` and `let`, then say whether every condition in `where` holds."""
        template = self._match.template
        for name, choices in template.literals.items():
            self._values[name] = self.render(f"literals.{name}", self._dice.pick(choices, name))
        for name, source in template.let.items():
            self._values[name] = self._value(f"let.{name}", source)
        with self._blaming("where"):
            scope = self._scope
            return all(_compiled(f"{{% if ({it}) %}}yes{{% endif %}}").render(scope) for it in template.where)

    def render(self, field: str, source: str, indent: str = "") -> str:
        """`indent` is that of the line where the text will start."""
        text = ""
        with self._blaming(field):
            for piece in _compiled(source).generate(self._scope):
                text += piece
                if len(text) > limits.TEMPLATE_OUTPUT_CHARACTERS:
                    raise ValueError(f"it makes over {limits.TEMPLATE_OUTPUT_CHARACTERS:,} characters")
        lines = (self._laid_out(line) for line in text.rstrip("\n").split("\n"))
        return indented("\n".join(lines), indent)

    def _laid_out(self, line: str) -> str:
        code = line.lstrip(" ")
        steps, spaces = divmod(len(line) - len(code), len(_TEMPLATE_INDENT))
        indent = self._match.function.indent_step * steps + " " * spaces if code else ""
        return indent + indented(code.replace(_VALUE_NEWLINE, "\n"), indent)

    def _value(self, field: str, source: str) -> str:
        """Code keeps its place in the tree, so that more operations can follow."""
        with self._blaming(field):
            if (expression := _expression(source)) and isinstance(value := expression(self._scope), Code):
                return value
        return self.render(field, source)

    def _token(self, length: int, alphabet: str = ascii_letters + digits) -> str:
        dice = self._dice.at(len(self._values))
        return "".join(dice.pick(alphabet, position) for position in range(min(length, 256)))

    @contextmanager
    def _blaming(self, field: str) -> Iterator[None]:
        try:
            with bounded():
                yield
        except Exception as error:  # Whatever a template's own expressions raise is a fault in that template.
            raise self._match.template.error(field, error) from None
