"""What the engine knows about a language. It is all data, in templates/languages/."""

import posixpath
import re
import symtable
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from ast_grep_py import Config, SgNode, SgRoot

from canary.system import bundled
from canary.system.validation import Strict, parse_yaml, validate

Rule = dict[str, Any]

_ASCII_CLASSES = {r"\w": "[[:word:]]", r"\d": "[[:digit:]]", r"\s": "[[:space:]]", r"\S": "[[:^space:]]"}

# A node that the parser had to invent has no text.
_BROKEN: Rule = {"any": [{"kind": "ERROR"}, {"regex": r"\A\z"}]}


class Variables(Strict):
    """How to tell local variables apart, so as to rename them and to see that none is left undefined."""

    any: Rule
    """Every identifier that stands for a variable."""
    binding: Rule
    """Those of them that declare a local."""
    scopes: list[str]
    """The node kinds that end a local's life."""
    hoisted: bool = False
    """Whether a local is in scope above its declaration too."""
    fixed: Rule
    """Nodes in which no word may be renamed."""
    dynamic: str | None = None
    """A regex for code that reaches locals by name, so that none may be renamed."""
    must_be_read: Rule | None = None
    """Bindings that the compiler refuses to leave unread."""
    written: Rule | None = None
    """Identifiers that are assigned to, which is not a read."""


class Extension(Strict):
    language: str
    grammar: str


class Syntax(Strict):
    extensions: dict[str, Extension]
    comment: str
    """What starts a comment line."""
    function: Rule
    """A named function, with its name in $NAME."""
    wrappers: list[str] = []
    """Kinds of parent that belong to the function inside them, such as `export`."""
    leaders: list[str] = ["comment"]
    """Kinds of sibling that belong to the function right below them."""
    kept: str | None = None
    """A regex for the names of functions that nobody would add to working code, such as constructors."""
    contexts: list[str] = ["@"]
    """Code to put around a function, at the `@`, so that it parses alone. The first that works is used."""
    strings: Rule | None = None
    """Literals that can span lines, which must not be indented again."""
    imports: Rule | None = None
    """A top-level import. If it brings in one name, that is the last word of $NAME."""
    imports_must_be_used: bool = False
    invalid: Rule | None = None
    """What the grammar accepts and the language does not."""
    grammar_has_gaps: bool = False
    """Whether valid files can hold parse errors. Then only the functions that hold them are passed over."""
    variables: Variables | None = None
    build_failure: str | None = None
    """A regex for test output which says that the code did not build."""


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    grammar: str
    syntax: Syntax

    def parse(self, text: str) -> SgNode:
        return SgRoot(text, self.grammar).root()

    def is_broken(self, node: SgNode) -> bool:
        rules = [_BROKEN, self.syntax.invalid] if self.syntax.invalid else [_BROKEN]
        return node.find(cast(Config, {"rule": {"any": rules}})) is not None

    def compiles(self, function: str) -> bool:
        """What the language's own compiler makes of a function, if we have one."""
        return self.name not in _COMPILERS or _COMPILERS[self.name](function)

    def is_misindented(self, file: str) -> bool:
        """The grammar forgives this, and unlike other complaints of the compiler it cannot be newer syntax."""
        return self.name == "python" and _python_is_misindented(file)


def find_all(node: SgNode, rule: Rule | None) -> list[SgNode]:
    return node.find_all(cast(Config, {"rule": rule})) if rule else []


def for_ascii(rule: Any) -> Any:
    """The same rule, for ASCII text. ast-grep compiles a rule on each use, and Unicode classes are slow at that."""
    if isinstance(rule, list):
        return [for_ascii(part) for part in rule]
    if not isinstance(rule, dict):
        return rule
    return {
        key: re.sub(r"\\.", lambda found: _ASCII_CLASSES.get(found[0], found[0]), part)
        if key == "regex" and isinstance(part, str)
        else for_ascii(part)
        for key, part in rule.items()
    }


def span(node: SgNode) -> range:
    """A node's place in the parsed text, in characters."""
    extent = node.range()
    return range(extent.start.index, extent.end.index)


@cache
def languages() -> dict[str, Language]:
    """By file extension."""
    found: dict[str, Language] = {}
    for file in sorted((bundled.TEMPLATES / "languages").glob("*.yaml")):
        syntax = validate(Syntax, parse_yaml(file.read_text("utf-8"), file.name), file.name)
        found |= {suffix: Language(it.language, it.grammar, syntax) for suffix, it in syntax.extensions.items()}
    return found


def language_of(path: str) -> Language | None:
    return languages().get(posixpath.splitext(path)[1])


def _python_compiles(function: str) -> bool:
    source = f"if True:\n{function}" if function[:1] in " \t" else function
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<function>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return False
    return True


def _python_is_misindented(file: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            symtable.symtable(file, "<file>", "exec")  # Quicker than compiling, or than building a tree.
    except (SyntaxError, RecursionError, MemoryError) as error:
        return isinstance(error, IndentationError)
    return False


_COMPILERS: dict[str, Callable[[str], bool]] = {"python": _python_compiles}
