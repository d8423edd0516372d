"""Keeping a file's imports in step with a version of one of its functions."""

import re
from collections.abc import Iterator

from canary.generate.matching import Match
from canary.generate.rendering import indent_at
from canary.generate.source import Import, count_word, has_word


def idle_import_lines(match: Match, version: str) -> set[int]:
    """The lines to take out with the imports that only the author's function used, and `version` does not."""
    function = match.function
    words = set(re.findall(r"\w+", function.text)) - set(re.findall(r"\w+", version))
    idle = {
        found.lines.start
        for found in match.imports
        if found.name and found.name in words
        if count_word(function.rest_of_file(), found.name) == count_word(found.text, found.name)
    }
    if not idle:
        return idle
    lines = function.file.text.split("\n")[: function.lines.start]
    # A group of imports that has gone takes a blank line with it, and a list that is left empty takes its brackets.
    for line in sorted(idle):
        above = max((number for number in range(line) if number not in idle), default=None)
        if line + 1 in idle or line + 1 >= len(lines):
            continue
        if above is not None and lines[line + 1] == ")" and lines[above].endswith("("):
            idle |= {above, line + 1}
            line, above = line + 1, above - 1
        if above is not None and lines[line + 1 : line + 2] == [")"] and not lines[above]:
            idle.add(above)
        elif lines[line + 1 : line + 2] == [""] and (above is None or not lines[above] or lines[above].endswith("(")):
            idle.add(line + 1)
    return idle


def loses_import(match: Match, version: str) -> bool:
    """Whether `version` may have dropped the file's last use of a package, even if a comment still names it."""
    rest = re.sub(r"(?m)//.*$", "", match.function.rest_of_file())
    return any(
        f"{found.name}." in match.function.text and not re.search(rf"(?<![\w.]){found.name}\.\w", version + rest)
        for found in match.imports
        if found.name
    )


def needed_imports(match: Match, version: str) -> Iterator[tuple[int, str]]:
    """The template's imports that `version` uses and the file lacks, each with the line to put it above."""
    present = {found.text.strip() for found in match.imports}
    for name, statement in sorted(match.template.imports.items()):
        if has_word(version, name) and statement not in present and name not in {it.name for it in match.imports}:
            group = _first_group(match.imports, statement)
            later = [found for found in group if found.text.strip() > statement]
            line = later[0].lines.start if later else group[-1].lines.stop
            yield line, indent_at(group[0].text, len(group[0].text)) + statement + "\n"


def _first_group(imports: tuple[Import, ...], statement: str) -> list[Import]:
    """The first run of adjacent imports that start like `statement`: where the standard library's stand."""
    group: list[Import] = []
    for found in [found for found in imports if found.text.strip()[:1] == statement[:1]] or imports[:1]:
        if group and found.lines.start != group[-1].lines.stop:
            break
        group.append(found)
    return group
