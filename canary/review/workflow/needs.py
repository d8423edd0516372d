"""What a step reads: of the repository, and of what earlier steps leave behind."""

import json
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from canary.config.mentions import AGENTS, Mentions, is_instruction
from canary.review.workflow.expressions import EXPRESSION, Unavailable
from canary.review.workflow.preparing import objection
from canary.review.workflow.steps import STARTS_AN_AGENT, Place
from canary.system.tree import Tree

_OUTPUT = re.compile(r"\bsteps(?:\.|\[')([\w-]+)(?:'\])?\.outputs(?:(?:\.|\[')([\w-]+))?")
_PATH = r"""["']?((?:\$\{\{[^}]*\}\}|[\w./${}~-]|"(?=/))+)"""
_WRITES = re.compile(
    r"(?:(?<![=<-])(>>?)|\btee(?: -a)?|\s(?:-o|--output=?)|\bchmod \+x|\b(?:cp|mv|sed -i)\b[^\n;&|]*[ ](?=[^\s;&|]))"
    rf"[ \t]*{_PATH}"
)
# Another target is likelier to be a word after a `>`, or the place where a program is installed.
_IS_INPUT = re.compile(r"\w\.\w[^/]*$|^/tmp/|(?i:runner.temp)|(^|/)\.(claude|codex|gemini|agents)/")
_RUNNERS_OWN = re.compile(r"GITHUB_(OUTPUT|ENV|PATH|STEP_SUMMARY|WORKSPACE)|RUNNER_TEMP|HOME|null|std(out|err)")
_DOCUMENT = re.compile(r"[\w.-]*\w\.(?:md|txt|json|diff|patch)\b")
_EXPORTS = re.compile(r"""(?:\b(?:echo|printf)(?: +-\w+| +'%s\\n')? +["']?|["'])([A-Za-z_][\w.]*)(?:=|<<)""")
_TO_THE_ENV = re.compile(r"(?:GITHUB_ENV\S* *<<|<<.*GITHUB_ENV).*\n(?:\w+=.*\n)+")
_READ_BY_AGENTS = re.compile(r"(ANTHROPIC|CLAUDE_CODE|OPENAI|CODEX|GEMINI|GOOGLE)_(?!PATH|BIN|EXE)\w+|\w+(\.|__)\w+")
_FETCHES = re.compile(r"\bgit fetch\b(?:\\\n|.)*")
_FETCHED = re.compile(r"(?<=\S):(?!-)((?:[\w-]+/)*(?!(?:main|master|head|merge)(?![\w-]))[\w-]+)(?![\w/$-])")
_IS_SHORT = re.compile(
    r"(^|[_-])(number|num|pr|id|sha|ref|base|head|branch|size|count|lines|bytes|path|file|dir|model|skip|token)$", re.I
)


class Need(NamedTuple):
    name: str
    maker: Place
    user: Place


def files_read(places: Collection[Place], tree: Tree, watched: Iterable[str] = ()) -> set[str]:
    """The repository's files that the steps name, and those that their agent reads unasked."""
    found, agent = _named(places, tree), next(filter(None, (place.step.agent for place in places)), None)
    named = found.paths | set(watched)
    scripts = (_text(tree, path) for path in named if not path.endswith(".md"))
    if not (agent or any(map(STARTS_AN_AGENT.search, [*(place.step.run for place in places), *scripts]))):
        return named
    found.instructions([agent] if agent else AGENTS)
    ours = [_text(tree, path) for path in found.paths if path.endswith("CLAUDE.md")]
    if agent == "claude" and "CLAUDE.md" in found.paths and not any("AGENTS.md" in text for text in ours):
        # Beside a CLAUDE.md, it reads AGENTS.md only when told to.
        found.paths -= {path for path in found.paths if path.endswith("AGENTS.md")}
    return named | found.paths | ({"pyproject.toml"} if agent in (None, "pr-agent") else set())


def with_preparing_steps(reviewing: Place, tree: Tree) -> list[Place]:
    """The step, after those that it needs and that may run unasked."""
    needs = _all_needs([reviewing], tree)
    listed = {reviewing.number: reviewing}
    for need in needs:
        if need.user.number in listed and not any(_doubt(each) for each in needs if each.maker == need.maker):
            listed[need.maker.number] = need.maker
    return [listed[number] for number in sorted(listed)]


def check_needs(places: list[Place], tree: Tree, watched: Iterable[str]) -> tuple[Place, str] | None:
    """The first step that lacks something, and what to do about it."""
    needs = _all_needs(places, tree, watched)
    missing = [need for need in needs if need.maker not in places]
    if not missing:
        return None
    wanted = {place.number: place.key for place in (*places, *(need.maker for need in needs))}
    keys = json.dumps([wanted[number] for number in sorted(wanted)], ensure_ascii=False)
    doubt = next(filter(None, map(_doubt, missing)), None)
    remedy = f"{doubt}. If that is safe on this machine, set" if doubt else "It only prepares input, so set"
    name, maker, user = missing[0]
    return (
        user,
        f"{name} is made by {maker.shown}, which is not run. {remedy[0].upper()}{remedy[1:]} reviewer.step = {keys}.",
    )


def exports(script: str) -> list[str]:
    """The variables that a script may hand to later steps."""
    if "GITHUB_ENV" not in script:
        return []
    lines = "\n".join(line for line in script.split("\n") if "GITHUB_OUTPUT" not in line)
    return _EXPORTS.findall(lines) + re.findall(r"(?m)^(\w+)=", "\n".join(_TO_THE_ENV.findall(script)))


def _all_needs(places: list[Place], tree: Tree, watched: Iterable[str] = ()) -> list[Need]:
    """Also those of the steps that are needed, from the last step up."""
    reviewing, needs = places[-1], list[Need]()
    for place in reversed([*reviewing.earlier(), reviewing]):
        if place in places or any(need.maker == place for need in needs):
            needs += _needs(place, reviewing, tree, watched if place == reviewing else ())
    return needs


def _needs(place: Place, reviewing: Place, tree: Tree, watched: Iterable[str]) -> Iterator[Need]:
    makers = [earlier for earlier in place.earlier() if earlier.step.run]
    if not makers:
        return
    step = place.step
    own = "\n".join([step.text, place.setting("working_directory"), place.condition(reviewing)])
    texts = {path: _text(tree, path) for path in files_read([place], tree, watched)}
    used = _words(own, *texts.values())
    used |= _words(*(value for name, value in place.env.items() if name in used))
    named = _words(own, *(text for path, text in texts.items() if not is_instruction(path, AGENTS)))
    agents = [step.agent] if step.agent else list(AGENTS) if place == reviewing else []
    outputs = _OUTPUT.findall(" ".join(EXPRESSION.findall(own)))
    for maker in makers:
        run = maker.step.run
        scripts = (path for path in _named([maker], tree).paths - texts.keys() if not _DOCUMENT.search(path))
        code = "\n".join([run, *(_text(tree, path) for path in sorted(scripts))])
        names = [f"steps.{source}.outputs.{name}".rstrip(".") for source, name in outputs if source == maker.step.id]
        names += [
            name
            for name in exports(code)
            if name not in step.env or f"env.{name}" in own
            if name in used or (step.agent and _READ_BY_AGENTS.fullmatch(name))
        ]
        names += [
            path
            for path in _written(maker)
            if (_base(path) in used and not _is_written_first(_base(path), step.run))
            or is_instruction(re.sub(r"^(\./|~/|\$\{?\w+\}?/)", "", path), agents)
        ]
        names += [ref for ref in _FETCHED.findall(" ".join(_FETCHES.findall(run))) if _base(ref) in used]
        # What a program writes cannot be seen. A file that both steps name, and that is not committed, is such a one.
        names += [
            name
            for name in sorted(named.intersection(_DOCUMENT.findall(code)))
            if not _is_written_first(name, step.run) and name not in map(posixpath.basename, tree.entries)
        ]
        yield from (Need(name, maker, place) for name in names)


def check_checkouts(place: Place, texts: Iterable[str]) -> None:
    used = _words(place.step.text, *texts)
    for earlier in place.earlier():
        moved = posixpath.normpath(earlier.step.with_.get("path", "."))
        if earlier.step.uses.startswith("actions/checkout") and posixpath.basename(moved) in used:
            raise Unavailable(f'it uses "{moved}", a checkout with a `path`. Only the one at the top is made here.')


def _doubt(need: Need) -> str | None:
    """Why the step that makes it is not run unasked."""
    if found := objection(need.maker):
        return f"{need.maker.shown} has `{found}`"
    # The text of a case would become part of the script, and so could run.
    for expression in EXPRESSION.findall(need.user.step.run):
        through = [need.user.env.get(name, name) for name in re.findall(r"\benv\.([\w-]+)", expression)]
        name = need.name.rpartition(".")[2]
        if any(need.name in text for text in (expression, *through)) and not _IS_SHORT.search(name):
            return f"{need.user.shown} pastes {need.name} into its script, where a case's code could run"
    return None


def _written(place: Place) -> Iterator[str]:
    """Each target as it is written, and the value of the variable that it may be."""
    run = place.step.run
    values = place.env | dict(re.findall(rf"\b(\w+)={_PATH}", run))
    for _, path in _WRITES.findall(run):
        path, base = path.replace('"', ""), _base(path)
        is_variable = bool(re.search(r"\$[^/]*$", path)) and "." not in base
        if _RUNNERS_OWN.fullmatch(base):
            continue
        if is_variable and base in values:
            yield values[base]
        if (base in place.env) if is_variable else _IS_INPUT.search(path):
            yield path


def _base(path: str) -> str:
    """The last word of a path: the name of its file, or of the variable that holds it."""
    return "".join(re.findall(r"[\w.-]*\w", path.replace("env.", ""))[-1:])


def _is_written_first(base: str, script: str) -> bool:
    first = next((line for line in script.split("\n") if base in _words(line)), "")
    return first.count(base) == 1 and any(sign == ">" and _base(path) == base for sign, path in _WRITES.findall(first))


def _named(places: Iterable[Place], tree: Tree) -> Mentions:
    found = Mentions(tree)
    for place in places:
        given = dict(place.step.with_)
        found.prompt(given.pop("prompt", ""))
        found.script(
            "\n".join([place.step.run, *given.values(), *place.env.values()]), [place.setting("working_directory")]
        )
    return found


def _words(*texts: str) -> set[str]:
    return set(re.findall(r"[\w.-]*\w", re.sub(r"\b(process\.)?env\.", "", " ".join(texts))))


def _text(tree: Tree, path: str) -> str:
    return (tree.read(path) or b"").decode(errors="replace")
