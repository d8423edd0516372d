"""Keeping a file's imports in step with a version of one of its functions."""

import re
from collections.abc import Iterator

from canary.plant.matching import Match
from canary.plant.operations import indent_at
from canary.plant.source import Import, has_word

_QUALIFIER = re.compile(r"(?<!\w)(?<![^.]\.)(\w+)\.\w")


def loses_import(match: Match, version: str) -> bool:
    """Whether `version` may have dropped the file's last use of a package, even if a comment still names it."""
    dropped = set(_QUALIFIER.findall(match.function.text)) - set(_QUALIFIER.findall(version))
    rest = re.sub(r"(?m)//.*$", "", match.function.rest_of_file()) if dropped else ""
    lost = dropped - set(_QUALIFIER.findall(rest))
    # A package's name need not end its path, as in `yaml.v3`. The imports are parsed only if something is lost.
    return any(has_word(found.text, name) for name in lost for found in match.function.file.imports)


def needed_imports(match: Match, version: str) -> Iterator[tuple[int, str]]:
    """The template's imports that `version` uses and the file lacks, each with the line to put it above."""
    file = match.function.file
    for name, statement in sorted(match.template.imports.items()):
        word = re.compile(rf"\b{re.escape(name)}\b")
        # What the author wrote needs no new import, even if a comment there holds the word.
        brings_a_use = len(word.findall(version)) > len(word.findall(match.function.text))
        if brings_a_use and not any(it.name == name or it.text.strip() == statement for it in file.imports):
            group = _first_group(file.imports, statement)
            later = [found for found in group if found.text.strip() > statement]
            line = later[0].lines.start if later else group[-1].lines.stop
            yield line, indent_at(group[0].text, len(group[0].text)) + statement


def _first_group(imports: tuple[Import, ...], statement: str) -> list[Import]:
    """The first run of adjacent imports that start like `statement`: where the standard library's stand."""
    group: list[Import] = []
    for found in [found for found in imports if found.text.strip()[:1] == statement[:1]] or imports[:1]:
        if group and found.lines.start != group[-1].lines.stop:
            break
        group.append(found)
    return group
