"""The hook that Claude Code and Gemini CLI run before each tool, to keep it from writing outside the case's folders.

It is started as a script, with those folders as its arguments, so it imports nothing of ours.
"""

import json
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from ast_grep_py import SgNode, SgRoot

_GIT = "diff log show status blame grep ls-files ls-tree rev-parse rev-list merge-base cat-file shortlog describe fetch"
_GH = (
    "pr view,pr diff,pr comment,pr review,pr list,pr checks,pr status,pr edit,issue view,issue list,issue comment,"
    "api,search,repo view,run list,label list,auth status"
)
_PLAIN = (
    "cat head tail wc ls grep echo printf pwd cut tr nl tac diff cmp comm jq true false basename dirname stat which"
)
# The programs that only read unless they get one of these arguments.
_UNLESS = {
    "git": r"--(ou|op|upl|ext).*|-\w*O.*",
    "find": r"-(exec|ok|delete|fprint|fls).*",
    "sort": r"-\w*[oT].*|--(o|co|t).*",
    "rg": r"--(pre|hostname).*",
    "sed": r"-(?!n$).*",
}
COMMANDS = (
    *(f"git {name}" for name in _GIT.split()),
    *(f"gh {name}" for name in _GH.split(",")),
    *(*_PLAIN.split(), "cd", "find", "sort", "rg", "sed -n"),
)
_SYNTAX = {
    *("program", "list", "pipeline", "subshell", "comment", "command", "command_name", "command_substitution"),
    *("redirected_statement", "file_redirect", "file_descriptor", "herestring_redirect", "heredoc_redirect"),
    *("heredoc_start", "heredoc_body", "heredoc_content", "heredoc_end", "word", "number", "string", "string_content"),
    *("raw_string", "ansi_c_string", "concatenation", "simple_expansion", "expansion", "variable_name"),
}
_VARIABLE = r"\$[A-Z][A-Z_]+|\$\{[A-Z][A-Z_]+\}"
# What is written here would make git or the agent run something.
_CONFIGURATION = {".git", ".claude", ".gemini", ".codex", ".mcp.json"}


def hook_command(*folders: Path) -> str:
    """Any status but 2 would let the tool run, so a crash must end in that too."""
    return shlex.join([sys.executable, "-P", __file__, *map(str, folders)]) + " || exit 2"


def objection(call: dict[str, Any], folders: list[Path]) -> str | None:
    given, name = call.get("tool_input") or {}, call["tool_name"]
    if re.search("write|edit|replace", name, re.IGNORECASE) and not name.startswith("mcp"):
        path = given.get("file_path") or given.get("notebook_path")
        if path and not _is_inside(path, folders):
            return f"{path} is outside the checkout"
    if not isinstance(given.get("command"), str) or name == "SlashCommand":
        return None
    if not _is_inside(given.get("dir_path") or ".", folders):
        return "a command must start inside the checkout"
    nodes = [SgRoot(given["command"], "bash").root()]
    for node in nodes:
        nodes += (child for child in node.children() if child.is_named())
        if not _is_safe(node, folders):
            return f"`{node.text()[:80]}` is not allowed here. These are, one after another: {', '.join(COMMANDS)}"
    return None


def _is_inside(path: str, folders: list[Path]) -> bool:
    """The checkout's symlinks all lead into it, so a relative path with no `..` stays inside."""
    place = Path(path)
    if path.startswith("-") or "~" in path or ".." in place.parts:
        return False
    inner = [place.relative_to(folder) for folder in folders if place.is_relative_to(folder)]
    return any(
        not each.is_absolute() and _CONFIGURATION.isdisjoint(map(str.lower, each.parts)) for each in [place, *inner]
    )


def _is_safe(node: SgNode, folders: list[Path]) -> bool:
    parts = [child for child in node.children() if child.is_named() and child.kind() != "file_descriptor"]
    match node.kind():
        case "command":
            return _is_safe_command(
                [_literal(part) for part in parts if not part.kind().endswith("_redirect")], folders
            )
        case "file_redirect":
            target = _literal(parts[0]) if len(parts) == 1 else None
            reads = re.match(r"\d*<[^>]", node.text())
            return target is not None and bool(reads or target == "/dev/null" or _is_inside(target, folders))
        case "heredoc_redirect":
            # The parser sees neither backticks in the text nor that words after the marker are arguments.
            is_quoted = parts[0].text()[0] in "'\""
            return (is_quoted or "`" not in node.text()) and not node.field("argument")
        case "expansion":
            return bool(re.fullmatch(r"\$\{\w+\}", node.text()))
    return node.kind() in _SYNTAX


def _is_safe_command(words: list[str | None], folders: list[Path]) -> bool:
    """A word is None if it is known only once the command runs."""
    if words[:2] == ["git", "--no-pager"]:
        del words[1]
    if not any(words[: len(allowed.split())] == allowed.split() for allowed in COMMANDS):
        return False
    known = [word for word in words if word is not None]
    if words[0] == "cd":
        return len(words) == len(known) == 2 and _is_inside(known[1], folders)
    if words[0] == "printf":
        return len(words) > 1 and words[1] is not None and not words[1].startswith("-v")
    if words[0] == "sed" and not re.fullmatch(r"([\d,$]+p;?)+", "".join(known[2:3])):
        return False
    risky = _UNLESS.get(known[0])
    return not risky or (
        len(known) == len(words) and not any(re.fullmatch(risky, word, re.DOTALL) for word in known[1:])
    )


def _literal(node: SgNode) -> str | None:
    """Nothing can set a variable, so one in capitals is the workflow's. It stands as `~`, as does a merge base."""
    text = node.text()
    if node.kind() == "raw_string":
        return text[1:-1]
    bare = re.sub(rf"{_VARIABLE}|\$\(git merge-base [\w/. -]+\)", "~", text)
    unquoted = re.sub(r"""'[^']*'|"[^"]*\"""", "", bare)
    if re.search(r"[$`]", bare) or re.search(r"\{.*(,|\.\.)", unquoted) or re.search(r"[*?[]", unquoted):
        return None
    words = shlex.split(bare)
    return words[0] if len(words) == 1 else None


if __name__ == "__main__":
    if found := objection(json.load(sys.stdin), [Path(folder) for folder in sys.argv[1:]]):
        print(f"Refused: {found}.", file=sys.stderr)
        sys.exit(2)
