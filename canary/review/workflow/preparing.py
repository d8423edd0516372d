"""Whether a step plainly does no more than prepare input, so that `init` may list it unasked.

It guards against a team's ordinary steps, such as installs and deploys, and not against a hostile one.
"""

import re
import shlex
from pathlib import Path

from ast_grep_py import SgNode, SgRoot

from canary.review.workflow.expressions import EXPRESSION
from canary.review.workflow.launch import localised
from canary.review.workflow.steps import Place

_UNKNOWN = "\N{REPLACEMENT CHARACTER}"
_SCRATCH = Path("/scratch")
_RUNNERS = {
    **dict.fromkeys(("RUNNER_TEMP", "TMPDIR"), f"{_SCRATCH}/temp"),
    **dict.fromkeys(("GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_STEP_SUMMARY"), f"{_SCRATCH}/temp/file"),
    "GITHUB_WORKSPACE": ".",
    "GITHUB_API_URL": "https://api.github.com",
}
_AS_VARIABLE = re.compile(r"env\.(\w+)|(runner\.temp|github\.(?:workspace|api_url))")
_STEERS_PROGRAMS = re.compile(
    r"(CD)?PATH|HOME|IFS|ENV|PS4|(BASH|LD|DYLD|GIT|XDG|CURL)_\w+|\w*PAGER|GH_(HOST|CONFIG_DIR)"
)
_GIT_READS = "diff|log|show|status|blame|grep|ls-files|ls-tree|rev-parse|rev-list|merge-base|cat-file|shortlog|describe"
_SED = r"(?:[\d,$]*|/[^/]*/)(?:[pdq]|s(?P<by>[/|#,@])(?:(?:\\.|(?!(?P=by))[^\\])*(?P=by)){2}[gIp\d]*)"
# What each program's arguments must match. Each argument ends in a tab.
_READERS = {
    "cat head tail wc ls grep echo pwd cut tr nl tac diff cmp comm paste fold seq expr jq basename dirname realpath "
    "stat sha256sum envsubst uuidgen test true false : set exit break continue read mapfile": r".*",
    "printf": r"(?!-v).*",
    "date": r"(-u\t|-I\w*\t|\+[^\t]*\t)*",
    "uniq base64 mktemp": r"(-[cdiuw]\d*\t|\d+\t)*",
    "sort": r"(-[hnruVzfk\d,]+\t|[^-][^\t]*\t)*",
    "openssl": r"rand\t-(hex|base64)\t\d+\t",
    "dd": r"if=/dev/urandom\t((bs|count|status)=\w+\t)*",
    "find": r"(?!.*-(exec|ok|delete|fprint|fls)).*",
    "sed": rf"(-[nEre]\t)*(?:{_SED}[; ]*)+\t([^-][^\t]*\t)*",
    "awk": rf"(-F[^\t]*\t)?(?![^\t]*(system|[>|@{_UNKNOWN}]))([^-][^\t]*\t)+",
    "git": rf"(?!.*\t(--(ou|op|upl|ext)|-O))(--no-pager\t)?(({_GIT_READS}|checkout)\t.*"
    r"|fetch\t(-[^\t]*\t(\d+\t)?)*(origin\t.*)?"
    r"|config\t(--(global|local|add)\t)*(safe\.directory|user\.\w+|core\.quote[pP]ath)\t.*)",
    "gh": r"(?!.*\t(-[XfFw]|--(method|field|raw-field|input|web|hostname)))"
    r"(pr\t(view|diff|list|checks)|(issue|repo)\tview|api)\t.*",
    "curl": r"(-[sSfL]+\t|--(silent|fail|location)\t|(-H|--header)\t[^\t]*\t|https://api\.github\.com/[^\t]*\t)+",
}
_ARGUMENTS = {name: pattern for names, pattern in _READERS.items() for name in names.split()}
# The flags that each may have. Its other arguments must lie in the case's folders.
_WRITERS = {"mkdir": "-p", "touch": "", "tee": "-a", "cp": "-f", "mv": "-f", "rm": "-f", "cd": "", "chmod": "+x"}
# What is written there could make git or an agent run something. A plain file at the top of an agent's folder cannot.
_CONFIGURATION = re.compile(r"(^|/)\.(git|claude|gemini|codex|agents|mcp\.json|env)(/|$)", re.IGNORECASE)
_FOR_AN_AGENT = re.compile(r"(\./)?\.(claude|gemini|codex)/(?!settings|hooks)[\w-]+\.(md|txt|json|diff|patch)")
_RUNS = re.compile(r"(?<!\\)(\\\\)*(`|\$\()")
_MAY_LOOK_LIKE_IT = {"raw_string", "ansi_c_string", "comment", "command_substitution", "arithmetic_expansion"}


def objection(place: Place) -> str | None:
    """The first part of the step that may do more than read, and write in the checkout or the temporary folder."""
    if (shell := place.setting("shell")) not in ("", "bash", "sh"):
        return f"shell: {shell}"
    if name := next(filter(_STEERS_PROGRAMS.fullmatch, place.env), None):
        return f"env.{name}"
    # The parser misreads a line of a here-document that is indented, or starts with a backslash.
    text = re.sub(r"(?m)^[ \t]+", "", _without_expressions(place.step.run)).replace("\n\\", "\n_\\")
    nodes = [SgRoot(f"{text}\n", "bash").root()]
    for node in nodes:
        nodes += _parts(node)
    values = _values(nodes, place)
    if not _is_inside(folder := _expanded(_without_expressions(place.setting("working_directory")) or ".", values)):
        return f"working-directory: {folder}"
    found = next((node for node in nodes if not _is_harmless(node, values)), None)
    return None if found is None else " ".join(found.text().replace("${EXPRESSION}", "...").split())[:60]


def _without_expressions(text: str) -> str:
    def variable(found: re.Match[str]) -> str:
        known = _AS_VARIABLE.fullmatch(found[1].strip())
        return f"${{{(known[1] or known[2].upper().replace('.', '_')) if known else 'EXPRESSION'}}}"

    return EXPRESSION.sub(variable, text)


def _parts(node: SgNode) -> list[SgNode]:
    return [child for child in node.children() if child.is_named() and child.kind() != "file_descriptor"]


def _values(nodes: list[SgNode], place: Place) -> dict[str, str]:
    """The variables that are sure to have one value, as it is written."""
    values = _RUNNERS | {
        name: f'"{_without_expressions(text)}"' for name, text in place.env.items() if name not in _RUNNERS
    }
    for node in nodes:
        if node.kind() == "variable_assignment":
            name, _, value = node.text().partition("=")
            is_sure = {each.kind() for each in node.ancestors()} <= {"program", "declaration_command"}
            values[name.rstrip("+")] = value if is_sure and name.isidentifier() and name not in values else _UNKNOWN
        elif node.kind() == "for_statement":
            values[_parts(node)[0].text()] = _UNKNOWN
        elif node.kind() == "command" and re.search(r"\b(read|mapfile) ", node.text()):
            values |= dict.fromkeys((part.text() for part in _parts(node)), _UNKNOWN)
    return values


def _expanded(word: str, values: dict[str, str]) -> str:
    """Without its quotes, and with a mark for each part that is known only once the step runs."""

    def value(found: re.Match[str]) -> str:
        if found[0].startswith("\\"):
            return found[0]
        name = found[1] or found[2]
        others = {key: text for key, text in values.items() if key != name}
        return _expanded(values[name], others) if name in values else _UNKNOWN

    if re.fullmatch(r"'[^']*'", word):
        return word[1:-1]
    word = re.sub(r"\$\(mktemp( -d)?\)", f"{_SCRATCH}/temp/file", word)
    word = re.sub(r"(?s)\\.|\$(\w+)|\$\{(\w+)\}|\$[({].*[)}]|`.*`|\$[@*]", value, word)
    try:
        return " ".join(shlex.split(word))
    except ValueError:
        return _UNKNOWN


def _is_inside(path: str) -> bool:
    local = localised(path, _SCRATCH, "").removeprefix(f"{_SCRATCH}/temp").removeprefix("./")
    is_plain = re.fullmatch(r"[\w./-]*", local) and ".." not in local and not path.startswith("-")
    if not (path and is_plain) or (local.startswith("/") and local == path.removeprefix("./")):
        return False
    return bool(_FOR_AN_AGENT.fullmatch(path)) or not _CONFIGURATION.search(path)


def _is_harmless(node: SgNode, values: dict[str, str]) -> bool:
    parts = _parts(node)
    match node.kind():
        case "ERROR" | "function_definition" | "unset_command":
            return False
        case "command":
            words = (part for part in parts if not part.kind().endswith(("_redirect", "_assignment")))
            return _is_harmless_command(*(_expanded(word.text(), values) for word in words))
        case "variable_assignment":
            is_for_read = node.text().startswith("IFS=") and node.ancestors()[0].kind() == "command"
            return is_for_read or not _STEERS_PROGRAMS.fullmatch(parts[0].text())
        case "file_redirect":
            # The parser takes the arguments that follow a redirection for more targets.
            target = _expanded(parts[0].text(), values) if len(parts) == 1 else "/dev/"
            if re.match(r"\d*<[^>]", node.text()):
                return not target.startswith("/dev/") or target == "/dev/null"
            return target in ("/dev/null", "/dev/stderr") or _is_inside(target)
        case "heredoc_redirect" if node.field("argument"):
            return False
        case "heredoc_body" | "heredoc_content" if _is_in_quoted_heredoc(node):
            return True
    # A command that the parser took for text.
    rest = node.text()
    for part in parts:
        rest = rest.replace(part.text(), " ", 1)
    return node.kind() in _MAY_LOOK_LIKE_IT or not _RUNS.search(rest)


def _is_in_quoted_heredoc(node: SgNode) -> bool:
    redirect = next(each for each in node.ancestors() if each.kind() == "heredoc_redirect")
    return _parts(redirect)[0].text()[0] in "'\"\\"


def _is_harmless_command(program: str = ":", *arguments: str) -> bool:
    if program in _WRITERS:
        paths = [word for word in arguments if word != _WRITERS[program]]
        if program == "mkdir":
            paths = [f"{path.rstrip('/')}/file.txt" for path in paths if path]
        return bool(paths) and all(map(_is_inside, paths))
    line = "".join(word.replace("\t", " ") + "\t" for word in arguments)
    return program in _ARGUMENTS and bool(re.fullmatch(_ARGUMENTS[program], line, re.DOTALL))
