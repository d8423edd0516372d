import re

import pytest

from canary.model.case import Location
from canary.model.diff import file_diff
from canary.sources.pinned import read_pinned
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import FolderTree
from tests.support.repo import SAMPLES, write_files

SOURCE = """\
import threading


def checkout(pool):
    connection = pool.get()
    return connection.open()


def release(pool, connection):
    pool.put(connection)
"""
BEFORE = SOURCE.replace("    return connection.open()", "    return connection and connection.open()")
DIFF = file_diff("src/pool.py", BEFORE, SOURCE)


@pytest.fixture
def read(tmp_path_factory):
    def read(files):
        root = tmp_path_factory.mktemp("pinned")
        write_files(root / "pinned", files)
        return read_pinned(FolderTree(root), "pinned")

    return read


def test_a_source_file_is_shown_as_a_new_file_without_its_folder_or_verdict(read):
    (case,) = read({"null-deref/pool.py": SOURCE, "null-deref/verdict.yaml": "verdict: flag\nseverity_at_least: high"})
    assert (case.expected, case.min_severity, case.evidence, case.language) == ("bug", "high", "pinned", "python")
    assert case.change.diff == file_diff("pool.py", None, SOURCE)
    assert (case.change.base, case.location, case.site) == ({}, None, "pinned/null-deref")


@pytest.mark.parametrize(
    ("diff", "verdict"),
    [
        ("one.diff", "one.yaml"),
        ("one.patch", "one.yml"),
        ("one.diff", "one.diff.yaml"),
        ("one.diff", "one.verdict.yaml"),
        ("one/change.diff", "one/verdict.yaml"),
        ("2026/one/x.patch", "2026/one/verdict.yml"),
        ("one.diff", "verdict.yaml"),
    ],
)
def test_a_diff_finds_its_verdict(read, diff, verdict):
    (case,) = read({diff: DIFF, verdict: "verdict: bug\nlocation: src/pool.py:6\n", "README.md": "Ours."})
    assert (case.change.diff, case.location) == (DIFF, Location("src/pool.py", 6, 6, "checkout"))


@pytest.mark.parametrize(
    ("text", "expected", "severity"),
    [
        ("verdict: pass\nseverity_at_least: none", "clean", None),
        ("verdict: clean\nlocation:\n", "clean", None),
        ("expected: BUG\nseverity_at_least: Critical", "bug", "high"),
        ("---\nverdict: 'Flag '  # why\nticket: OPS-12\nreason: it broke\n", "bug", None),
    ],
)
def test_verdicts_as_people_write_them(read, text, expected, severity):
    (case,) = read({"a.diff": DIFF, "a.yaml": text})
    assert (case.expected, case.min_severity) == (expected, severity)


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        ("6", (6, 6)),
        ("pool.py:5-6", (5, 6)),
        ("b/src/pool.py:6", (6, 6)),
        ("src\\pool.py#L6", (6, 6)),
        ("checkout()", (4, 6)),
        ("checkout", (4, 6)),
        ("src/pool.py::Pool.checkout()", (4, 6)),
        ("{path: src/pool.py, line: 6}", (6, 6)),
        ("{path: src/pool.py, start_line: 5, end_line: 6, function: checkout}", (5, 6)),
    ],
)
def test_a_location_gets_both_its_lines_and_its_function(read, written, lines):
    (case,) = read({"a.diff": DIFF, "a.yaml": f"verdict: bug\nlocation: {written}"})
    assert case.location == Location("src/pool.py", *lines, "checkout")


@pytest.mark.parametrize(
    "opening",
    [
        "func (p *Pool) checkout(n int) error {",
        "export async function checkout<T>(n: T) {",
        "const checkout = async (n: number): Promise<void> => {",
        "public static int checkout(int n) throws IOException {",
        "pub(crate) fn checkout(n: u8) -> u8 {",
    ],
)
def test_functions_are_found_in_any_language(read, opening):
    source = f"{opening}\n  if (n) {{\n    use(n)\n  }}\n}}\n\nother()\n"
    (case,) = read({"a/f.x": source, "a/verdict.yaml": "verdict: bug\nlocation: 3"})
    assert case.location == Location("f.x", 3, 3, "checkout")


def test_a_function_above_the_hunk_is_known_by_the_hunks_heading(read):
    diff = "--- a/f.py\n+++ b/f.py\n@@ -20,2 +20,2 @@ def checkout(pool):\n     a()\n-    b()\n+    c()\n"
    (case,) = read({"a.diff": diff, "a.yaml": "verdict: bug\nlocation: checkout()"})
    assert case.location == Location("f.py", 20, 21, "checkout")


CASES = {
    "a/pool.py": SOURCE,
    "a/verdict.yaml": "verdict: flag\n",
    "b/pool.py": SOURCE,
    "b/verdict.yaml": "verdict: flag\n",
    "c/change.diff": DIFF,
    "c/base/src/pool.py.txt": BEFORE,
    "c/verdict.yaml": "verdict: flag\nlocation: 6\n",
}


def test_cases_are_the_same_from_git_from_disk_and_from_a_windows_editor(read, repo):
    cases = read(CASES)
    assert len({case.id for case in cases}) == len({case.site for case in cases}) == 3
    assert cases[2].change.base == {"src/pool.py": BEFORE}
    assert read({path: "\ufeff" + text.replace("\n", "\r\n") for path, text in CASES.items()}) == cases
    repo.commit({f"elsewhere/{path}": text for path, text in CASES.items()})
    repo.write({"elsewhere/a/verdict.yaml": "verdict: pass\n"})
    assert read_pinned(Repository.at(repo.root).tree("HEAD"), "elsewhere") == cases


def test_an_id_survives_a_new_explanation_but_not_a_new_answer(read):
    def case_id(text):
        return read({"a.diff": DIFF, "a.yaml": text})[0].id

    first = case_id("verdict: bug\nlocation: 6")
    assert case_id("verdict: flag\nlocation: 6\nexplanation: It can be None.") == first
    assert first not in (case_id("verdict: bug"), case_id("verdict: clean\nlocation: 6"))


def test_cases_saved_by_the_first_release_keep_their_ids():
    bug, twin = read_pinned(FolderTree(SAMPLES / "format-1"), "pinned")
    assert (bug.id, twin.id) == ("b2355439", "78c4c714")
    assert (bug.expected, twin.expected, bug.pair) == ("bug", "clean", twin.pair)


@pytest.mark.parametrize(
    ("verdict", "cause"),
    [
        ("", "holds no keys"),
        ("verdict:flag", "space included"),
        ("verdict: [", "not valid YAML"),
        ("verdict: maybe", "Write flag or pass"),
        ("ticket: 4", "verdict is missing"),
        ("verdict: bug\nexpected: clean", "Keep one"),
        ("verdict: bug\nseverity_atleast: high", 'Did you mean "severity_at_least"'),
        ("verdict: bug\nline: 6", 'Did you mean "location"'),
        ("verdict: bug\nseverity_at_least: dire", "severity_at_least should be"),
        ("verdict: bug\nlocation: src/pool.py", "names no line or function"),
        ("verdict: bug\nlocation: other.py:6", "the case changes src/pool.py"),
        ("verdict: bug\nlocation: 60", "shows lines 3-9 of src/pool.py"),
        ("verdict: bug\nlocation: 6-5", "ends before it starts"),
        ("verdict: bug\nlocation: release()", "no function called release"),
        ("verdict: bug".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_verdict_is_refused_with_its_cause(read, verdict, cause):
    with pytest.raises(UsageError, match=f"^pinned/a.yaml: .*{re.escape(cause)}"):
        read({"a.diff": DIFF, "a.yaml": verdict})


BUG = "verdict: bug\n"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.diff": DIFF}, "a.diff: it has no verdict"),
        ({"a/pool.py": SOURCE}, "a/pool.py: it belongs to no case"),
        ({"a.yaml": BUG}, "a.yaml: it belongs to no case"),
        ({"a/verdict.yaml": BUG}, "and has none"),
        ({"a/verdict.yaml": BUG, "a/x.py": "x", "a/y.py": "y"}, "and has x.py, y.py"),
        ({"a/verdict.yaml": BUG, "a/x.py": "\n"}, "empty or binary"),
        ({"a/verdict.yaml": BUG, "a/x.diff": DIFF, "a/base/src/pool.py.txt": SOURCE}, "does not fit the file"),
        ({"a/verdict.yaml": BUG, "a/x.diff": DIFF, "a/base/other.py.txt": BEFORE}, "has no src/pool.py.txt"),
        ({"a.diff": DIFF, "a.yaml": BUG, "b.diff": DIFF, "b.yaml": BUG + "pair: a"}, "two bug cases are called"),
        ({"a.diff": DIFF + "+" * 3_000_000, "a.yaml": BUG}, "over the limit"),
    ],
)
def test_no_case_is_passed_over_in_silence(read, files, cause):
    with pytest.raises(UsageError, match=re.escape(cause)):
        read(files)


def test_a_link_out_of_the_tree_is_refused(tmp_path):
    write_files(tmp_path, {"outside.py": "x = 1\n", "tree/pinned/a/verdict.yaml": BUG})
    (tmp_path / "tree/pinned/a/code.py").symlink_to(tmp_path / "outside.py")
    with pytest.raises(UsageError, match="leaves its folder"):
        read_pinned(FolderTree(tmp_path / "tree"), "pinned")


def test_a_named_function_keeps_the_id_of_its_case(tmp_path):
    code = "def pay(x)\n  charge x\nrescue Fault\n  nil\nend\n"
    write_files(tmp_path, {"p/one/a.rb": code, "p/one/verdict.yaml": "verdict: flag\nlocation: pay()\n"})
    [case] = read_pinned(FolderTree(tmp_path), "p")
    assert (case.id, case.language) == ("82222e8b", "ruby")
