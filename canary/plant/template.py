"""A template: one way to plant one defect. docs/templates.md is the reference for its fields."""

import hashlib
import posixpath
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self, cast

from ast_grep_py import Config
from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from canary.config.loading import Config as UserConfig
from canary.model.answer import Severity
from canary.model.case import SHAPES, Shape
from canary.plant.language import (
    FOLDER,
    Language,
    Rule,
    check_language,
    for_ascii,
    language_of,
    languages,
    read_language,
)
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.tree import FolderTree, Tree
from canary.system.validation import Strict, parse_yaml, validate

WHOLE_MATCH = "MATCH"

_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)

Words = Annotated[list[str], _ONE_OR_MORE]
Rewrite = Annotated[
    dict[str, str], BeforeValidator(lambda value: {WHOLE_MATCH: value} if isinstance(value, str) else value)
]


class Examples(Strict):
    match: list[str] = Field(min_length=1)
    skip: list[str] = []


class Template(Strict):
    id: str = Field(pattern=r"^[\w.-]+$")
    language: Words = Field(min_length=1)
    defect: str = Field(pattern=r"^[\w.-]+$")
    explanation: str | None = None
    narrow: bool = False
    quiet: bool = False
    min_severity: Severity | None = None
    shapes: list[Shape] = list(SHAPES)
    omission: bool = False
    needed_by: str | None = None
    mentions: Annotated[list[str | list[str]], _ONE_OR_MORE] = []
    rule: Rule
    constraints: dict[str, Rule] = {}
    utils: dict[str, Rule] = {}
    literals: dict[str, Annotated[Words, Field(min_length=1)]] = {}
    let: dict[str, str] = {}
    where: Words = []
    imports: dict[str, str] = {}
    before: Rewrite = {}
    bug: Rewrite = Field(min_length=1)
    twin: Rewrite = {}
    examples: Examples

    _file: str = PrivateAttr("")
    _languages: Mapping[str, Language] = PrivateAttr(default_factory=languages)

    @model_validator(mode="after")
    def _needs_an_omission(self) -> Self:
        if self.needed_by and not self.omission:
            raise ValueError("only an omission has `needed_by`. Add `omission: true`.")
        return self

    @cached_property
    def dialects(self) -> dict[str, Language]:
        """Its languages, by extension."""
        return {suffix: language for suffix, language in self._languages.items() if language.name in self.language}

    @cached_property
    def query(self) -> Config:
        return cast(Config, {"rule": self.rule, "constraints": self.constraints, "utils": self.utils})

    @cached_property
    def ascii_query(self) -> Config:
        return cast(Config, for_ascii(self.query))

    @cached_property
    def metavariables(self) -> set[str]:
        return set(re.findall(r"\$([A-Z][A-Z0-9_]*)", str(self.query)))

    @cached_property
    def mention_choices(self) -> list[list[str]]:
        return [entry.split("|") if isinstance(entry, str) else entry for entry in self.mentions]

    def offers(self, shape: Shape) -> bool:
        """An edit's twin must change something, so that shape needs `before` or `twin`."""
        if self.omission and shape != "commit":
            return False
        return shape in self.shapes and (shape != "edit" or bool(self.before or self.twin))

    def place(self, field: str) -> str:
        return f"{self._file}: {field}"

    def error(self, field: str, cause: object) -> UsageError:
        return UsageError(f"{self.place(field)}: {cause}")


def read_template(tree: Tree, path: str, known: Mapping[str, Language] | None = None) -> Template:
    """`known` has the languages by extension. Default: the bundled ones."""
    data: Any = parse_yaml(tree.text(path) or "", path)
    template = validate(Template, data, path)
    template._file, template._languages = path, known or languages()
    names = {language.name for language in template._languages.values()}
    if unknown := set(template.language) - names:
        raise template.error(
            "language",
            f'"{min(unknown)}" is not one of {", ".join(sorted(names))}. '
            f"To add it, write {FOLDER}/{min(unknown)}.yaml in the folder that cases.templates names.",
        )
    return template


def bundled_template_files(source: Tree | None = None) -> list[tuple[Tree, str]]:
    """All of them, or only those that may serve `source`. Languages with one syntax share their templates."""
    tree, known = FolderTree(bundled.TEMPLATES), languages().values()
    present = set(map(language_of, source.entries)) if source else known
    syntaxes = [language.syntax for language in present if language]
    names = sorted({language.name for language in known if language.syntax in syntaxes})
    return [(tree, path) for name in names for path in _yaml_files(tree, name)]


def own_template_files(config: UserConfig) -> list[tuple[Tree, str]]:
    return [file for file in _own_files(config) if not describes_language(*file)]


def load_languages(config: UserConfig | None) -> dict[str, Language]:
    """The bundled languages and the user's, by extension. One of theirs replaces ours of the same name."""
    files = [file for file in (_own_files(config) if config else []) if describes_language(*file)]
    own = {suffix: language for file in files for suffix, language in read_language(*file).items()}
    for language in own.values():
        check_language(language)
    return languages() | own


def describes_language(tree: Tree, path: str) -> bool:
    """A template may stand in a folder of that name too."""
    in_folder = posixpath.basename(posixpath.dirname(path)) == FOLDER
    return in_folder and not re.search(r"(?m)^rule:", tree.text(path) or "")


def _own_files(config: UserConfig) -> list[tuple[Tree, str]]:
    if config.cases.templates is None:
        return []
    tree = config.source.tree
    paths = _yaml_files(tree, config.source.path(config.cases.templates))
    if not paths:
        raise UsageError(
            f'{config.source.file}: cases.templates "{config.cases.templates}" holds no .yaml file. '
            "Check the path, and that the folder is committed."
        )
    return [(tree, path) for path in paths]


def load_templates(config: UserConfig | None = None, source: Tree | None = None) -> list[Template]:
    """The bundled templates and the user's, in order of id. One of theirs replaces ours of the same id."""
    known, own = load_languages(config), own_template_files(config) if config else []
    theirs = _by_id(own, known)
    for name, template in theirs.items():  # Whoever wrote one wants it among the hard cases, unless it says otherwise.
        if "quiet" not in template.model_fields_set:
            theirs[name] = template.model_copy(update={"quiet": True})
    by_id = _by_id(bundled_template_files(source), known) | theirs
    return [template for _, template in sorted(by_id.items())]


def templates_digest(config: UserConfig) -> str:
    """Changes with anything in the templates that can change a set, and is quicker than loading them."""
    ours = FolderTree(bundled.TEMPLATES)
    digest = hashlib.sha256()
    for tree, path in [(ours, path) for path in ours.entries if "/" in path] + _own_files(config):
        digest.update(f"{path}\0".encode() + (tree.read(path) or b""))
    return digest.hexdigest()


def _yaml_files(tree: Tree, folder: str) -> list[str]:
    return [path for path in tree.under(folder) if path.endswith((".yaml", ".yml"))]


def _by_id(files: list[tuple[Tree, str]], known: Mapping[str, Language]) -> dict[str, Template]:
    found: dict[str, Template] = {}
    for tree, path in files:
        template = read_template(tree, path, known)
        if found.setdefault(template.id, template) is not template:
            raise template.error("id", f'{found[template.id]._file} is "{template.id}" too. Rename one.')
    return found
