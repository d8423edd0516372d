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
    "dart": ".dart",
    "elixir": ".ex .exs",
    "go": ".go",
    "haskell": ".hs",
    "hcl": ".tf .hcl",
    "html": ".html",
    "java": ".java",
    "kotlin": ".kt .kts",
    "lua": ".lua",
    "nix": ".nix",
    "php": ".php",
    "python": ".py .pyi",
    "ruby": ".rb",
    "rust": ".rs",
    "scala": ".scala",
    "solidity": ".sol",
    "swift": ".swift",
    "typescript": ".ts .mts .cts",
    "yaml": ".yaml .yml",
    "zig": ".zig",
}
_UNPARSED = {
    "clojure": ".clj .cljs .cljc",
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
}

FILE_TYPES = {
    **{suffix: FileType(name, name) for name, suffixes in _PARSED.items() for suffix in suffixes.split()},
    **{suffix: FileType(name, None) for name, suffixes in _UNPARSED.items() for suffix in suffixes.split()},
    ".tsx": FileType("typescript", "tsx"),
    # TSX's grammar reads JavaScript too, so that one rule serves both languages.
    **dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), FileType("javascript", "tsx")),
}


def file_type(path: str) -> FileType | None:
    return FILE_TYPES.get(posixpath.splitext(path)[1].lower())
