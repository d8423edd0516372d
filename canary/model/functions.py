"""Where functions start and end, judged by indentation: a pinned diff shows only fragments, in any language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from canary.model.diff import FilePatch
from canary.model.languages import file_type

_NAME = r"([A-Za-z_$][\w$]*)"
_DEFINITIONS = (
    re.compile(rf"(?:[\w()]+ )*(?:def|func|function|fn|fun)\b[ *]*(?:\([^()]*\) ?)?{_NAME} ?(?:[(<\[]|$)"),
    re.compile(rf"(?:\w+ )*(?:[\w$]+\.)*{_NAME} ?[:=] ?(?:async )?(?:function\b|\([^()]*\)[^=]*=>|\w+ =>)"),
    re.compile(rf"(?:[\w<>\[\],*&]+ )*[*#]?{_NAME}\([^()]*\)[^;=()]*\{{$"),
)
_ANNOTATIONS = r"(?:@[\w.:]+(?:\([^()]*\))? |#?\[[^][]*\] ?)*"
_STATEMENT = (
    r"(?:return|new|throw|else|await|yield|case|assert|do|in|is|from|where|select|orderby|let|and|or|when"
    r"|if|for|foreach|while|switch|catch|using|lock|synchronized)\b"
)
_TYPE_DECLARATION = r"(?:\w+ )*(?:class|record|struct|interface|enum|delegate) \w+(?:<[^()=]*>)? ?\("
_TYPE = r"(?:\([^()]*\)\??|[\w<](?:[\w.:<>\[\]?*&]|(?<=[\w>\]?]), ?|(?<=<)\([^()]*\))*+|[?&][>,]*)"
# A type and a name, which no call has. What ends in a semicolon has no body, unless an arrow gives it one.
_TYPED = (
    re.compile(
        rf"{_ANNOTATIONS}(?!{_STATEMENT}|{_TYPE_DECLARATION}|\?)(?:{_TYPE} +)+(?<!, )(?<! \? )[*&]*"
        rf"(?:\w+(?:<[^()=]*>)?(?:\.|::))*~?{_NAME}(?:<[^()=]*>)? ?\((?:.*=>|(?!.*;\s*(?://.*)?$))"
    ),
    # A constructor needs no modifier.
    re.compile(rf"(?:\w+::)*~?(_*[A-Z]\w*)\((?:[^()]*\)[\w ,]*\{{$|(?!new |ref |out |in )(?:{_TYPE} )+\w+,[^();]*$)"),
)
# In these, the general patterns would miss much, or take a call with a block for a function.
_BY_LANGUAGE = {
    **dict.fromkeys(("java", "csharp"), _TYPED),
    **dict.fromkeys(("c", "cpp"), (*_DEFINITIONS, *_TYPED)),
    "kotlin": (re.compile(rf"{_ANNOTATIONS}(?:\w+ )*fun (?:<[^()=]*> ?)?(?:[^`=]*?\.)??`?((?<=`)[^`]+|\w+)`? ?\("),),
    "php": (re.compile(rf"{_ANNOTATIONS}(?:\w+ )*function +&?(\w+) ?\("),),
    "ruby": (re.compile(r"(?:\w+ )*def (?:[\w@]+\.)?(?!self\.)(\w+|[][<=>+*/%&|^!~@-]+)"),),
    "rust": (re.compile(rf'{_ANNOTATIONS}(?:pub\([^()]*\) )?(?:\w+ |"[\w-]+" )*fn (?:r#)?(\w+)'),),
}
_KEYWORDS = {"if", "for", "while", "switch", "catch", "with", "function", "func", "synchronized"}
# What goes on with a function although it is indented no further.
_CONTINUATIONS = {
    "ruby": ("end", "rescue", "else", "ensure"),
    "rust": ("where", ">"),
    "csharp": ("#if", "#el", "#endif", "#pragma"),
}
_LONGEST_SIGNATURE = 300


class Definition(NamedTuple):
    name: str
    start_line: int
    end_line: int


def definitions(file: FilePatch, after: str, any_language: bool = False) -> Iterator[Definition]:
    """The functions in a file's text after a change, outer ones first. `after` may be blank outside the hunks.

    `any_language` leaves out what is known of the file's own language.
    """
    lines = after.split("\n")
    language = kind.language if (kind := file_type(file.path)) and not any_language else ""
    going_on = _CONTINUATIONS.get(language, ())
    for hunk in file.hunks:
        # git names the function that a hunk starts in, which is all that a bare diff tells of it.
        first, stop = hunk.lines[0].number - 1, hunk.lines[-1].number
        if first and not "".join(lines[first - 1 : first]) and (name := _defined(hunk.heading, language)):
            last = _end(lines, first - 1, 0, going_on, stop)
            if last > first and hunk.heading not in after:
                yield Definition(name, first + 1, min(last, stop))
    for index, line in enumerate(lines):
        if line and (name := _defined(line, language)):
            yield Definition(name, index + 1, _end(lines, index, _indent(line), going_on, len(lines)))


def _defined(line: str, language: str) -> str | None:
    text = line.strip()[:_LONGEST_SIGNATURE]
    for pattern in _BY_LANGUAGE.get(language, _DEFINITIONS):
        keywords = _KEYWORDS if pattern in _DEFINITIONS else ()  # To the others, `with` is a name like any other.
        if (found := pattern.match(text)) and found[1] not in keywords:
            return found[1]
    return None


def _end(lines: list[str], start: int, depth: int, going_on: tuple[str, ...], enough: int) -> int:
    """The number of the last line of the block that opens at the index `start`, or a number from `enough` up."""
    last = start
    for index in range(start + 1, len(lines)):
        if text := lines[index].strip():
            indent = _indent(lines[index])
            continues = text.startswith(going_on) and (indent == depth or text[0] == "#")
            if last >= enough or (indent <= depth and text[0] not in "{})]" and not continues):
                break
            last = index
    return last + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
