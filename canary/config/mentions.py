"""The files that an agent reads unasked, and those that a script or a prompt names.

The idle hook comes through here, so texts are searched and never parsed, and nothing slow is imported.
"""

import contextlib
import fnmatch
import posixpath
import re
import sys
from collections.abc import Collection, Iterable, Iterator

from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import FolderTree, Tree

AGENTS = {
    "claude": r"(.*/)?(CLAUDE|AGENTS)\.md|\.claude(/.*)?|\.mcp\.json",
    "codex": r"(.*/)?AGENTS(\.override)?\.md|\.(codex|agents)(/.*)?",
    "gemini": r"(.*/)?GEMINI\.md|\.(gemini|agents)(/.*)?|\.geminiignore",
    "pr-agent": r"\.pr_agent\.toml|AGENTS\.md",
}
_PATTERNS = {agent: re.compile(pattern) for agent, pattern in AGENTS.items()}
_SETTINGS = (".pr_agent.toml", ".gemini/settings.json", ".codex/config.toml")
_PERSONAL = re.compile(r"\.local\.(md|json)$|^\.claude/worktrees/|(^|/)\.env(\.|$)|(^|/)(node_modules|\.DS_Store)(/|$)")
# These describe the code under review, so a case brings its own. Today's could tell of the fix.
_OF_THE_CODE = re.compile(
    r"(^|/)((README|CHANGELOG|CHANGES|HISTORY|NEWS)\.\w+|package(-lock)?\.json|pnpm-lock\.yaml|(pyproject|canary)\.toml)$"
    r"|^\.github/workflows/[^/]*\.ya?ml$"
)
_TEXT = re.compile(r"\.(mdc?|txt|j2|jinja2?|prompt|tmpl|tpl|rst)$", re.IGNORECASE)
_DOCUMENT = re.compile(rf"{_TEXT.pattern}|\.(json|ya?ml|toml|ini|cfg|xml|jq)$", re.IGNORECASE)
_SCRIPT = re.compile(r"\.(py|[cm]?[jt]s|sh|bash|rb|pl|php|go|ps1)$|^(\./|\.github/|scripts/|bin/|tools/)[^.]*$")
_WORD = re.compile(r"[\w.*/-]{3,200}")
_IMPORT = re.compile(r"(?<![\w`])@\{?([\w./-]{3,200})")
_FOLDER = re.compile(r"""(?:\bcd|working-directory:)[ \t]+["']?([\w./-]+)""")
_PYTHON_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]{0,999}|[\w., ]+)", re.MULTILINE)
_PYTHON_MODULE = re.compile(r"\bpython[\d.]* -m ([\w.]+)")
_NODE_IMPORT = re.compile(r"""(?:from|require\(|import\(?)\s*["'](\.[\w./-]+?)(?:\.js)?["']""")
_TASKS = {
    "package.json": re.compile(r"\b(npm run|yarn|pnpm|bun run) [\w:-]*review"),
    "Makefile": re.compile(r"\bmake \S*review"),
}


def is_instruction(path: str, agents: Iterable[str]) -> bool:
    return any(_PATTERNS[agent].fullmatch(path) for agent in agents)


class Mentions:
    """Collects `paths`. Each step leads to less: a script names anything, a prompt texts, and a text its imports."""

    def __init__(self, tree: Tree) -> None:
        self.paths: set[str] = set()
        self._tree = tree
        self._searched: set[tuple[str, str]] = set()
        self._committable = _committable(tree)
        self._listed = tree.under(".") if self._committable is None else sorted(self._committable)

    def instructions(self, agents: Collection[str]) -> None:
        # The idle hook lists only what changed. Only a document can be imported, so only then is the rest needed.
        is_partial = self._committable is None and any(map(_DOCUMENT.search, self._listed))
        listed = self._tree.entries if is_partial else self._listed
        for path in [path for path in listed if is_instruction(path, agents)]:
            for each in (path, *self._below(path)):
                text = self._take(each, "instruction")
                if each in _SETTINGS:
                    self.prompt(text)
                elif _TEXT.search(each) or each.endswith(".toml"):
                    self._imports(text, posixpath.dirname(each))

    def script(self, text: str, folders: Iterable[str] = ()) -> None:
        starts = ["", *folders, *_FOLDER.findall(text)]
        for word in _words(text):
            if _SCRIPT.search(word) and "*" not in word:
                self._scripts(_joined(starts, word), starts)
            elif _DOCUMENT.search(word):
                for path in self._documents(word, starts):
                    self.prompt(self._take(path, "prompt"), posixpath.dirname(path))
        self._scripts((path for name in _modules(text) for path in _joined(starts, name)), starts)
        self._scripts((file for file, call in _TASKS.items() if call.search(text)), starts, only_lines_with="review")

    def prompt(self, text: str, folder: str = "") -> None:
        for word in filter(_TEXT.search, _words(text)):
            for path in self._documents(word, ["", folder]):
                self._imports(self._take(path, "text"), posixpath.dirname(path))
        self._imports(text, folder)

    def _scripts(self, paths: Iterable[str], starts: list[str], only_lines_with: str = "") -> None:
        for path in paths:
            if text := self._take(path, "script"):
                here = posixpath.dirname(path)
                lines = "\n".join(line for line in text.split("\n") if only_lines_with in line)
                self.script(lines, dict.fromkeys([*starts[1:], here, posixpath.dirname(here)]))

    def _imports(self, text: str, folder: str) -> None:
        names = {*_IMPORT.findall(text), *re.findall(r"\b(?:AGENTS|CLAUDE|GEMINI)\.md", text)}
        for name in filter(_DOCUMENT.search, (name.rstrip(".") for name in names)):
            for path in _joined(["", folder], name):
                if not _OF_THE_CODE.search(path):
                    self._imports(self._take(path, "text"), posixpath.dirname(path))

    def _documents(self, word: str, starts: list[str]) -> list[str]:
        """A program may build a path from its parts, so the end of a text's path is enough."""
        paths, listed = _joined(starts, word), []
        if "*" in word:
            listed = [
                path for each in paths if "/" in word.partition("*")[0] for path in fnmatch.filter(self._listed, each)
            ]
            paths = []
        elif _TEXT.search(word):
            listed = [path for path in self._listed if path.endswith(f"/{word.lstrip('./')}")]
        # What the listing alone finds is not searched in turn, since the idle hook would not see it.
        for path in listed:
            if not _OF_THE_CODE.search(path):
                self._take(path, "found")
        return [path for path in paths if not _OF_THE_CODE.search(path)]

    def _below(self, path: str) -> list[str]:
        """The files behind a symlink or a submodule."""
        with contextlib.suppress(UsageError):
            if (entry := self._tree.entry(path)) and not entry.is_file:
                real = self._tree.resolve(path)
                return [path + each.removeprefix(real) for each in self._tree.under(path)]
        return []

    def _take(self, path: str, role: str) -> str:
        """The file's text, if there is such a file and it has not yet been searched in this role."""
        if (path, role) in self._searched or _PERSONAL.search(path):
            return ""
        self._searched.add((path, role))
        # Most words are no path of ours: they lead outside the tree, or are too long to be a file's name.
        with contextlib.suppress(UsageError, OSError):
            is_ignored = self._committable is not None and self._tree.resolve(path) not in self._committable
            if not is_ignored and (content := self._tree.read(path)) is not None:
                self.paths.add(path)
                return content.decode(errors="replace")
        return ""


def _committable(tree: Tree) -> set[str] | None:
    """Of a working tree, what git does not ignore. The rest is one developer's, and would reach no runner."""
    if not isinstance(tree, FolderTree):
        return None
    listing = Repository(tree.root).ask("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if not listing:
        return None
    paths = set(listing.split("\0")[:-1])
    submodules = [path for path in paths if (tree.root / path).is_dir() and not tree.entry(path)]
    return paths.union(*map(tree.under, submodules))


def _words(text: str) -> set[str]:
    """Without the variable that a path may start with."""
    words = {word.rstrip(".") for word in _WORD.findall(text)}
    return words | {re.sub(r"^[A-Z_]*/", "", word) for word in words}


def _joined(folders: Iterable[str], name: str) -> list[str]:
    return list(dict.fromkeys(posixpath.normpath(posixpath.join(folder, name)) for folder in folders))


def _modules(text: str) -> Iterator[str]:
    """The files that a script's imports could mean."""
    names = {f"{name}.__main__" for name in _PYTHON_MODULE.findall(text)}
    for package, imported in _PYTHON_IMPORT.findall(text):
        names |= {f"{package}.{name}" for name in re.findall(r"[\w.]+", imported)}
    for name in names:
        parts = name.strip(".").split(".")
        if parts[0] not in sys.stdlib_module_names:
            for depth in range(1, len(parts) + 1):
                yield from ("/".join(parts[:depth]) + ending for ending in (".py", "/__init__.py"))
    for name in _NODE_IMPORT.findall(text):
        yield from (name + ending for ending in (".js", ".ts", "/index.js", "/index.ts"))
