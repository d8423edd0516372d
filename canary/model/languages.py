"""The one table of file extensions: which files are source code, in which language, and which grammar reads them."""

import posixpath
from typing import NamedTuple


class FileType(NamedTuple):
    language: str
    grammar: str | None
    """ast-grep's, if it has one."""


_PARSED = {
    "bash": ".sh .bash",
    "c": ".c .h",
    "cpp": ".cc .cpp .cxx .hh .hpp .hxx",
    "csharp": ".cs",
    "css": ".css",
    "elixir": ".ex .exs",
    "go": ".go",
    "haskell": ".hs",
    "html": ".html",
    "java": ".java",
    "javascript": ".js .jsx .mjs .cjs",
    "kotlin": ".kt .kts",
    "lua": ".lua",
    "php": ".php",
    "python": ".py .pyi",
    "ruby": ".rb",
    "rust": ".rs",
    "scala": ".scala",
    "solidity": ".sol",
    "swift": ".swift",
    "typescript": ".ts .mts .cts",
    "yaml": ".yaml .yml",
}
_UNPARSED = {
    "clojure": ".clj .cljs .cljc",
    "dart": ".dart",
    "erlang": ".erl",
    "fsharp": ".fs",
    "groovy": ".groovy",
    "julia": ".jl",
    "objective-c": ".m .mm",
    "ocaml": ".ml",
    "perl": ".pl .pm",
    "r": ".r",
    "svelte": ".svelte",
    "vue": ".vue",
    "zig": ".zig",
}

FILE_TYPES = {
    **{suffix: FileType(name, name) for name, suffixes in _PARSED.items() for suffix in suffixes.split()},
    **{suffix: FileType(name, None) for name, suffixes in _UNPARSED.items() for suffix in suffixes.split()},
    ".tsx": FileType("typescript", "tsx"),
}


def file_type(path: str) -> FileType | None:
    return FILE_TYPES.get(posixpath.splitext(path)[1].lower())
