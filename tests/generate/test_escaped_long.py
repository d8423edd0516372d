"""Escaped bugs in long files, of which only excerpts are parsed and compared."""

from textwrap import indent

import pytest

from tests.generate.support import applied, located
from tests.generate.test_escaped import escaped

FUNCTIONS = {
    "a.py": "def f%d(a, b):\n    return a < b\n\n",
    "a.ts": "function f%d(a, b) {\n  return a < b;\n}\n\n",
    "a.go": "func f%d(a, b int) bool {\n\treturn a < b\n}\n\n",
}


def many(pattern):
    return "".join(pattern % number for number in range(300))


def history(repo, path, frame, buggy, fixed):
    """The bug's commit puts `buggy` at the @ of `frame`."""
    for text, subject in (("", "Start"), (buggy, "Go on"), (fixed, "Fix a crash")):
        repo.commit({path: frame.replace("@", text)}, subject)
    return escaped(repo)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "frame", "buggy"),
    [
        *((path, f"{many(it)}@{many(it)}", it.replace("a <", "b <") % 999) for path, it in FUNCTIONS.items()),
        (
            "a.py",
            "class Größe:\n" + indent(f"{many(FUNCTIONS['a.py'])}", "    ") + "@    last = 1\n",
            "    def g(a, b):\n        return b < b\n\n",
        ),
        ("a.ts", "class A {\n" + many("  f%d() {\n  }\n\n") + "@  h() {}\n}\n", "  g(b) {\n    return b < b;\n  }\n\n"),
        # Neither half of this function parses alone.
        ("a.ts", many(FUNCTIONS["a.ts"]) + "@", "function g(b) {\nb++;\n\nreturn b < b;\n}\n"),
    ],
    ids=lambda value: value[:8],
)
def test_the_twin_has_the_fix_less_its_comment(repo, path, frame, buggy, end):
    fixed = buggy.replace("b < b", "b <= b")
    line = next(line for line in fixed.split("\n") if "<=" in line)
    told = fixed.replace(line, line + (" # or equal" if path == "a.py" else " // or equal"))
    frame, buggy, fixed, told = (text.replace("\n", end) for text in (frame, buggy, fixed, told))
    ((bug, twin),) = history(repo, path, frame, buggy, told)
    assert (applied(twin), "b < b" in located(bug)) == (frame.replace("@", fixed), True)


@pytest.mark.parametrize(
    ("path", "opening", "closing"), [("a.py", '"""', '"""'), ("a.ts", "/*", "*/"), ("a.go", "var s = `", "`")]
)
def test_code_that_is_only_quoted_is_no_code(repo, path, opening, closing):
    function = FUNCTIONS[path]
    frame = f"{opening}\n\n{many(function)}@{many(function)}{closing}\n"
    assert history(repo, path, frame, function % 999, function.replace("<", "<=") % 999) == []


def test_a_fix_and_its_import_are_folded_in_across_a_long_file(repo):
    frame = "import os\n\n" + many(FUNCTIONS["a.py"]) + "def link(name):\n    return @\n"
    for text in ("None", "join(name)"):
        repo.commit({"a.py": frame.replace("@", text)})
    later = frame.replace("def f7(", "LIMIT = 3\n\ndef f7(") + "\n\n\n\nEND = 1\n"
    repo.commit({"a.py": later.replace("@", "join(name)")})
    repo.commit({"a.py": "from urls import quote\n" + later.replace("@", "join(quote(name))")}, "Fix links")
    ((_, twin),) = escaped(repo)
    assert applied(twin) == "from urls import quote\n" + frame.replace("@", "join(quote(name))")


def test_a_fix_that_breaks_the_syntax_makes_no_twin(repo):
    buggy = FUNCTIONS["a.ts"] % 999
    assert history(repo, "a.ts", many(FUNCTIONS["a.ts"]) + "@", buggy, buggy.replace("a < b", "a <= > < b")) == []
