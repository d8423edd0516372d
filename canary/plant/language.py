"""What the engine knows about a language. It is all data, in a templates folder's languages/."""

import posixpath
import re
import symtable
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath
from typing import Annotated, Any, cast

from ast_grep_py import Config, SgNode, SgRoot
from pydantic import AfterValidator, Field, field_validator

from canary.model.languages import FILE_TYPES
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.tree import FolderTree, Tree
from canary.system.validation import Strict, parse_yaml, validate

Rule = dict[str, Any]

FOLDER = "languages"

_ASCII_CLASSES = {r"\w": "[[:word:]]", r"\d": "[[:digit:]]", r"\s": "[[:space:]]", r"\S": "[[:^space:]]"}

# A node that the parser had to invent has no text.
_BROKEN: Rule = {"any": [{"kind": "ERROR"}, {"regex": r"\A\z"}]}


def _regex(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"{error}. Correct the regex.") from None
    return text


Regex = Annotated[str, AfterValidator(_regex)]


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
    dynamic: Regex | None = None
    """A regex for code that reaches locals by name, so that none may be renamed."""
    must_be_read: Rule | None = None
    """Bindings that the compiler refuses to leave unread."""
    written: Rule | None = None
    """Identifiers that are assigned to, which is not a read."""
    reserved: list[str] = []
    """Keywords that templates/words holds, which no local may be renamed to."""


class Syntax(Strict):
    also: list[str] = []
    """Other languages that are written alike, and share these rules."""
    comment: str = Field(min_length=1)
    """What starts a comment line."""
    function: Rule
    """A named function, with its name in $NAME."""
    wrappers: list[str] = []
    """Kinds of parent that belong to the function inside them, such as `export`."""
    leaders: list[str] = []
    """Kinds of sibling that belong to the function right below them, as comments do."""
    kept: Regex | None = None
    """A regex for the names of functions that nobody would add to working code, such as constructors."""
    contexts: list[str] = ["@"]
    """Code to put around a function, at the `@`, so that it parses alone. The first that works is used."""
    negation: str = "!"
    opposites: dict[str, str] = {}
    """Comparisons that are spelt in words, each with its negation."""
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
    build_failure: Regex | None = None
    """A regex for test output which says that the code did not build."""

    @field_validator("function")
    @classmethod
    def _names_it(cls, rule: Rule) -> Rule:
        if not re.search(r"\$NAME\b", str(rule)):
            raise ValueError("the rule must capture the function's name. Add `has: {field: name, pattern: $NAME}`.")
        return rule

    @field_validator("contexts")
    @classmethod
    def _have_a_place(cls, contexts: list[str]) -> list[str]:
        if {context.count("@") for context in contexts} != {1}:
            raise ValueError("each needs one @, where the function goes.")
        return contexts


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    grammar: str
    syntax: Syntax
    file: str
    """Where it is described."""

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


def is_comment(node: SgNode) -> bool:
    return node.kind().endswith("comment")


def span(node: SgNode) -> range:
    """A node's place in the parsed text, in characters."""
    extent = node.range()
    return range(extent.start.index, extent.end.index)


def read_language(tree: Tree, path: str) -> dict[str, Language]:
    """The language that a file is named after and describes, by extension."""
    syntax = validate(Syntax, parse_yaml(tree.text(path) or "", path), path)
    names = {PurePosixPath(path).stem, *syntax.also}
    parsed = {kind.language for kind in FILE_TYPES.values() if kind.grammar}
    if unknown := names - parsed:
        raise UsageError(
            f'{path}: "{min(unknown)}" is not a language that canary parses. '
            f"Name the file after one of {', '.join(sorted(parsed))}."
        )
    return {
        suffix: Language(name, grammar, syntax, path)
        for suffix, (name, grammar) in FILE_TYPES.items()
        if name in names and grammar
    }


@cache
def languages() -> dict[str, Language]:
    """The bundled ones, by extension."""
    tree = FolderTree(bundled.TEMPLATES)
    return {suffix: it for path in tree.under(FOLDER) for suffix, it in read_language(tree, path).items()}


def language_of(path: str, known: Mapping[str, Language] | None = None) -> Language | None:
    return (languages() if known is None else known).get(posixpath.splitext(path)[1])


def check_language(language: Language) -> None:
    """A rule that ast-grep refuses would otherwise come to light in the middle of a survey."""
    syntax, root = language.syntax, language.parse("")
    fields = dict(syntax) | {f"variables.{name}": value for name, value in syntax.variables or ()}
    for field, value in fields.items():
        try:
            if isinstance(value, dict) and field != "opposites":
                find_all(root, value)
        except Exception as error:  # ast-grep raises plain exceptions.
            raise UsageError(f"{language.file}: {field}: {refusal(error)}") from None


def refusal(error: Exception) -> str:
    """Why ast-grep refused a rule, in one line."""
    causes = str(error).partition("Stack backtrace")[0].rpartition("Caused by:")[2]
    return " ".join(re.sub(r"(?m)^\s*\d+: ", "", causes).split())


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
