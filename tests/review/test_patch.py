import pytest

from canary.model.diff import PatchError, apply_patch, parse_patch
from canary.system.errors import UsageError
from tests.review.changes import change_of

LONG = "".join(f"line {number}\n" for number in range(1, 31))
EDITS = {
    "crlf.py": ("a\r\nb\r\n\r\nc\r\n", "a\r\nB\r\n\r\nc\r\n"),
    "mixed.py": ("a\r\nb\rc\n", "a\nb\rC\n"),
    "breaks.py": ("a\n\x0c\nb\u2028c\n", "a\n\x0c\nb\u2028d\n"),
    "bom.py": ("\ufeffa\n", "\ufeffb\n"),
    "no end.py": ("a\nb", "a\nc"),
    "gains end.py": ("a\nb", "a\nb\n"),
    "loses end.py": ("a\nb\n", "a\nb"),
    'caf\u00e9 "x"\\.py': ("a\n", "b\n"),
    "plan b/x.py": ("# plan b/x.py\na\n", "# plan b/x.py\nb\n"),
    "plan b/\u00e9.py": ("a\n", "b\n"),
    "a/b/dashes.py": ("-- a/x\n", "++ b/x\n"),
    "emptied.py": ("gone\n", ""),
    "filled.py": ("", "new\n"),
    "two hunks.py": (LONG, LONG.replace("line 2\n", "").replace("line 25\n", "x\ny\n")),
}


def test_applying_gives_what_git_started_from(repo):
    before = {path: old for path, (old, _) in EDITS.items()}
    after = {path: new for path, (_, new) in EDITS.items()} | {"new \u00e9.py": "fresh\n"}
    moved = "".join(f"row {number}\n" for number in range(20))
    change = change_of(
        repo,
        before | {"deleted.py": "old\n", "from.py": moved},
        after | {"deleted.py": None, "from.py": None, "to.py": moved + "more\n"},
    )
    assert apply_patch(parse_patch(change.diff), change.base) == after | {"to.py": moved + "more\n"}


def test_lines_are_numbered_after_the_change_even_with_no_base(repo):
    before, after = EDITS["two hunks.py"]
    [file] = parse_patch(change_of(repo, {"f.py": before}, {"f.py": after}).diff)
    assert (file.added, file.touched) == ([24, 25], [2, 24, 25])
    assert apply_patch([file], {})["f.py"].split("\n")[23:25] == ["x", "y"]


def test_a_diff_that_does_not_fit_is_refused():
    with pytest.raises(PatchError, match="does not fit the file at line 1"):
        apply_patch(parse_patch("--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n"), {"f": "other\n"})


@pytest.mark.parametrize("path", ["../out", ".git/config", "/etc/x"])
def test_a_path_cannot_leave_the_tree(path):
    with pytest.raises(UsageError, match="leaves its folder"):
        parse_patch(f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+x\n")
