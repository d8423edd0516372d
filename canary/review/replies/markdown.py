"""The findings in a review in prose. Places are read in any language; praise and headings are told apart in English."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from canary.model.answer import Finding, Severity
from canary.review.replies.outline import Node, outline
from canary.review.replies.places import LINES, Paths, changed_path, check_few, line_range, path_pattern, read_severity

_LONGEST = 128 * 1024  # characters, twice what GitHub lets a comment hold
_Section = Literal["praise", "summary", "problems", "aside"]


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


_FLAW = r"bugs?|issues?|problems?|concerns?|defects?|flaws?|regressions?|vulnerabilit\w+|findings?|blockers?|risks?"
_SECTIONS: dict[_Section, re.Pattern[str]] = {
    "aside": _words(
        r"prompt for .*agents?|analysis chain|learnings?( \w+)?|context used|(review|run) (details|info|configuration)"
        r"|files (selected|ignored|skipped|with no)|code graph|(additional|recent review) (context|info)|about codex"
    ),
    "praise": _words(
        r"strengths?|positives?|pros|praise|highlights|(done|works?|went) well|(what.s|looks?|the) good|what i liked?"
        r"|(good|excellent) (practices|things|points|parts)|verified|checked|resolved|addressed|fixed|ruled out"
        rf"|additional comments|non-issues|no (\w+ ){{0,2}}({_FLAW})"
    ),
    "problems": _words(
        rf"{_FLAW}|suggestions?|recommendations?|improvements?|nit(pick)?s?|(must|should).fix|weaknesses|cons"
        r"|focus areas|(review|actionable|range|duplicate) comments?|(required|requested) changes|action items"
    ),
    "summary": _words(
        r"summary|overview|walkthrough|changes|changed|modified|description|files|conclusion|verdict|overall|tasks"
        r"|assessment|checklist|coverage|analysis|what .* does"
    ),
}
_DENIED = _words(
    r"(no(?! longer| \w*(check|guard|valid|test|handl))|(not|\w+n.t) (find|see|spot|identify|introduce|an?)"
    r"|without|nothing|prevent\w*|avoid(s|ing|ed)|fix(es|ed|ing)|eliminat\w+|resolves|addresses|\w+s against)"
    rf"( [\w/,`-]+){{0,5}} ({_FLAW}|errors?|leaks?|crash\w*|races?|injection|wrong|missing)"
)
_COMPLAINT = _words(
    rf"{_FLAW}|not|never|no longer|\w+n.t|cannot|but|however|though|should|must|needs?|consider|suggest\w*|recommend\w*"
    r"|could|might|may|would|instead|missing|lacks?|wrong\w*|incorrect\w*|fail(s|ing)?|break(s|ing)?|broken|crash\w*"
    r"|panics?|leaks?|race|deadlocks?|injection|unsafe|insecure|off.by.one|inverted|silently|swallow\w+|ignored|gone"
    r"|un(handled|checked|used|bounded|defined|validated)|(will|can) \w+|please|potential\w*|inconsistent|duplicat\w+"
)
_ASSERTS_A_BUG = _words(
    rf"(introduces?|there (is|are)|found|identified|spotted|has|contains|is an?)( [\w-]+){{0,3}} ({_FLAW})"
    r"|(will|can|could|would|may)( now)? (crash|raise|throw|panic|fail|leak|deadlock|hang|overflow)"
    r"|is (incorrect|wrong|broken|inverted)|off.by.one|no longer (checks|guards|protects|validates)"
    r"|request(ing)? changes|changes requested|needs? to be (addressed|fixed)|(have|includes)( \w+){1,4} suggestions?"
)
_FIXES = _words(r"(fixes|resolves|addresses|prevents) ((?!but|however)[^.\n])*")
_TURNS = re.compile(r"\b(?:however|but|though|except)\b(.*)", re.IGNORECASE | re.DOTALL)
_PRAISE = _words(
    r"lgtm|good|nice\w*|great|excellent|well|clean\w*|correct(ly)?|proper(ly)?|fine|safe(ly)?|solid|appropriate\w*"
    r"|thanks?|comprehensive|\u2705|\U0001f44d"
)
_APPROVES = _words(
    r"lgtm|looks? (\w+ )?(good|fine|correct|great)|approved?|(ready|safe|good) to merge|ship it|nothing to"
    r"|\A\W*(none|ok|clean)\W*\Z"
    rf"|(no|\w*n[o'\u2019]t (find|see|spot|identify))( [\w/,-]+){{0,4}} ({_FLAW}|comments|suggestions|feedback)"
)
_NO_REVIEW = re.compile(
    r"\A\W*(\w+ )?(error|fatal|traceback|usage)\b|encountered an error|please (provide|share|paste|grant)"
    r"|(unable to|n.t able to|could ?n.?t|can ?n.?t|can.t|failed to) (access|fetch|read|retrieve|review|get|post)"
    r"|needs? (\w+ )?(permission|approval)|limit (exceeded|reached)|reached your|review (skipped|failed)",
    re.IGNORECASE,
)
_OF_A_REVIEW = _words(r"pr|pull request|changes?|diff|patch|review\w*")
_FIELD = re.compile(
    r"\W*(file|path|location|lines?|where|severity|priority|category|type|issue|problem|impact)s?\**:", re.IGNORECASE
)
_LEVEL = r"critical|blocker|(?<!non-)blocking|high|major|medium|moderate|warning|low|minor|trivial|nit(?:pick)?|p[0-3]"
_LABELLED_SEVERITY = re.compile(r"\b(?:severity|priority)\**:\W*(\w+)", re.IGNORECASE)
_SEVERITY_TAG = re.compile(
    rf"(?:^|[^\w\s`,'-]|\s-) *({_LEVEL})s?"
    rf"(?= *(?:$|[^\w\s`,'.-]|-\s)|[ -](?:\w+ )?(?:{_FLAW}|priority|severity|badge|suggest|comment|improve|observ))",
    re.IGNORECASE | re.MULTILINE,
)
_TAG_REACH = 120  # characters


def read_markdown(text: str, paths: Paths) -> list[Finding] | None:
    """None for text that is no review, such as an error message, which must not pass for an approval."""
    check_few(len(re.findall(r"\w:\d", text)))
    if len(text) > _LONGEST:
        return None
    fenced = re.fullmatch(r"(```+)(?:markdown|md)?\n(.*)\n\1", text, re.DOTALL)
    document = outline(fenced[2] if fenced and (text[3] != "\n" or "```" not in fenced[2]) else text, paths)
    if findings := list(_within(document, _Context(paths))):
        return list(dict.fromkeys(findings))
    prose = "\n".join(_prose(document))
    if _NO_REVIEW.search(prose[:400]) and not _APPROVES.search(prose):
        return None
    if _asserts_a_bug(prose) and not _APPROVES.search(prose):
        return [Finding(severity=_severity(prose))]
    has_outline = any(child.kind != "paragraph" for child in document.children)
    return [] if has_outline or _APPROVES.search(prose) or _OF_A_REVIEW.search(prose) else None


def read_inline(body: str, place: Finding) -> list[Finding]:
    """A comment that was posted on a place is one finding there, unless it only praises."""
    prose = "\n".join(_prose(outline(body[:_LONGEST], ()))).strip()
    severity = _severity(prose)
    if not body.strip() or (_is_praise(prose) and "```suggestion" not in body and severity in (None, "low")):
        return []
    return [replace(place, severity=severity)]


@dataclass(frozen=True)
class _Context:
    """What the headings above a node say of it."""

    paths: Paths
    section: _Section | None = None
    severity: Severity | None = None
    path: str | None = None


def _prose(node: Node) -> Iterator[str]:
    if _section(node) != "aside":
        yield node.text
        for child in node.children:
            yield from _prose(child)


def _within(parent: Node, context: _Context) -> Iterator[Finding]:
    explains = False  # After a remark that leads with its place, other places are only cited.
    for node in _with_fields_joined(parent.children):
        places, path = _places(node.text, context)
        is_field = bool(_FIELD.match(node.text))
        rest = _mentions(context.paths).sub("", node.text)
        leads = bool(places and (is_field or re.match(r"\W*?([:\u2013\u2014]| - |\Z)", rest)))
        if explains and not leads and (node.kind == "paragraph" or _is_detail(node)):
            continue
        found = list(_read(node, places, replace(context, path=path)))
        yield from found
        explains = leads and bool(found) and (node.kind == "paragraph" or (is_field and ":**" in node.text))
        if is_field or not re.search(r"\w", rest):
            context = replace(context, path=path)


def _is_detail(node: Node) -> bool:
    """As against the next remark, which has a heading, or a title in bold or a tag."""
    if node.kind == "heading":
        return node.text.endswith((":", ":**"))
    return bool(_FIELD.match(node.text)) or not (node.text.startswith("**") or _severity(node.text))


def _read(node: Node, places: list[Finding], outer: _Context) -> Iterator[Finding]:
    section = None if places else _section(node)
    if section == "aside":
        return
    if node.kind != "heading" and section == "summary" and outer.section:
        section = None
    severity = _severity(node.text)
    if severity and not section and (node.kind == "heading" or outer.section != "praise"):
        outer = replace(outer, section="problems")
    context = replace(outer, section=section or outer.section, severity=severity or outer.severity)
    if places and _is_finding(node, context):
        severity = severity or _severity(node.whole, labelled=True) or context.severity
        yield from (replace(place, severity=severity) for place in places)
    elif (inner := list(_within(node, context))) and any(each.start_line for each in inner):
        is_one_remark = node.kind == "item" and not section
        yield from (each for each in inner if each.start_line or not is_one_remark)
    elif section or not node.text:
        yield from inner
    elif context.section == "problems" and _complains(node.whole) and not _dismisses(node.text):
        if node.kind != "paragraph" or severity or _asserts_a_bug(node.text):
            yield Finding(context.path, severity=_severity(node.whole, labelled=True) or context.severity)
    else:
        yield from inner


def _with_fields_joined(nodes: list[Node]) -> Iterator[Node]:
    """`File: ...`, `Line: ...` and `Severity: ...`, each on a line of its own, are one remark."""
    joined: list[Node] = []
    labels: set[str] = set()
    for node in nodes:
        label = found[1].lower() if (found := _FIELD.match(node.text)) else None
        if label and labels and label not in labels:
            last = joined.pop()
            joined.append(replace(last, text=f"{last.text} | {node.text}", children=last.children + node.children))
            labels.add(label)
        else:
            joined.append(node)
            labels = {label} if label else set()
    return iter(joined)


def _section(node: Node) -> _Section | None:
    """The kind of section that a node's title opens. A remark's title is longer, or numbered."""
    title = node.text
    if node.kind != "heading":
        lead = re.match(r"[^\w*]*\*\*([^*]+)\*\*", title)
        if not node.children and not (lead and _SECTIONS["praise"].search(lead[1])):
            return None
        title = lead[1] if lead else title
    if len(re.findall(r"[^\W\d]+", title)) > 6 or "`" in title or re.match(r"\W*\w+ #?\d+\W+\w", title):
        return None
    if node.kind == "heading" and re.search(r"\u2705\W*\Z", title) and not _SECTIONS["aside"].search(title):
        return "praise"
    section = next((name for name, pattern in _SECTIONS.items() if pattern.search(title)), None)
    if (
        section in ("praise", "summary")
        and _complains(title)
        and not re.search("fixed|resolved|addressed", title, re.I)
    ):
        return None
    return section or ("praise" if re.match(r"\W*[\u2705\U0001f44d]", title) else None)


def _is_finding(node: Node, context: _Context) -> bool:
    """Of a node that names a line."""
    if context.section == "praise" or (node.text.startswith("\u2705") and node.kind != "heading"):
        return bool((turn := _TURNS.search(node.text)) and _complains(turn[1]))
    if context.section == "summary":
        return _asserts_a_bug(node.whole) or bool(_TURNS.search(node.whole))
    if context.section == "problems":
        return _complains(node.whole) or not (_APPROVES.search(node.text) or "\u2705" in node.text)
    return not _is_praise(node.whole)


def _complains(text: str) -> bool:
    return bool(_COMPLAINT.search(_DENIED.sub("", re.sub(r"`[^`\n]*`", "`", text))))


def _asserts_a_bug(text: str) -> bool:
    """A sentence that says what the change fixes also tells of a bug."""
    return bool(_ASSERTS_A_BUG.search(_DENIED.sub("", _FIXES.sub("", text))))


def _dismisses(text: str) -> bool:
    return bool(re.match(r"\W*(none|n/a|nothing)\b|\W*\u2705", text, re.IGNORECASE) or _DENIED.match(text.strip("*_ ")))


def _is_praise(text: str) -> bool:
    opening = re.split(r"[.!;]\s", text, maxsplit=1)[0]
    return bool(_PRAISE.search(opening) or _APPROVES.search(text)) and not _complains(text)


def _severity(text: str, labelled: bool = False) -> Severity | None:
    """From a label or a tag. In `high memory use`, the word is neither."""
    if found := _LABELLED_SEVERITY.search(text):
        return read_severity(found[1])
    tags = [] if labelled else list(_SEVERITY_TAG.finditer(text[: 2 * _TAG_REACH]))
    return next((read_severity(tag[1]) for tag in tags if tag.start() < _TAG_REACH), None)


@lru_cache(maxsize=64)
def _mentions(paths: Paths) -> re.Pattern[str]:
    """A number in prose is a line only where something marks it as one."""
    marks = r"(?P<marked>\b(?:lines?(?:\(s\)|\ numbers?)?|ln)[*:`\#~\ ]{1,8}L?|\#L|\b(?-i:L)|`:|\A`(?=[\d-]+`:))"
    follows = r"(?P<follows>`?:\ ?[L~]?|\((?=\d+[,)])|`?(?:,\ ?|,?\ and\ |\ &\ )[`:L]{0,2})"
    return re.compile(rf"{path_pattern(paths)}|(?:{marks}|{follows}){LINES}", re.VERBOSE | re.IGNORECASE)


def _places(text: str, context: _Context) -> tuple[list[Finding], str | None]:
    """The places on the first line of a block that has any, and the file that the block is about."""
    path = context.path
    for line in text.replace("\\", "/").split("\n"):
        mentions = list(_mentions(context.paths).finditer(line))
        files = {each.start(): changed_path(each[0], context.paths) for each in mentions if each["path"]}
        path = next((name for name in files.values() if name in context.paths), path)
        places: list[Finding] = []
        reach = -1
        for mention in mentions:
            if mention["path"]:
                path = files[mention.start()]
            elif mention["marked"] or (mention.start() == reach and (places or "," not in mention["follows"])):
                owner = re.compile(r"[`*]* (?:of|in) [`*]*").match(line, mention.end())
                places.append(Finding(files.get(owner.end(), path) if owner else path, *line_range(mention)))
            else:
                continue
            reach = mention.end()
        if places:
            return places, path
    return [], path
