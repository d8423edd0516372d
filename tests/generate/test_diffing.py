import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from canary.model.diff import apply_patch, file_diff, parse_patch
from tests.support.repo import run, write_files

LINES = st.sampled_from(["a\n", "b\n", "a\r\n", "\n", "\x0c\n", "-- x\n", "++ y\n", "é\u2028z\n", "\\ n\n", "@@ q\n"])
TEXTS = st.builds(lambda lines, last: "".join(lines) + last, st.lists(LINES, max_size=30), st.sampled_from(["", "end"]))


def git_applies(folder, path, before, diff):
    write_files(folder, {"change.diff": diff} | ({} if before is None else {path: before}))
    result = run("git", "apply", "change.diff", cwd=folder)
    assert result.returncode == 0, result.stderr + diff
    return (folder / path).read_bytes().decode() if (folder / path).exists() else None


@settings(max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.none() | TEXTS, st.none() | TEXTS, st.integers(1, 30), st.integers(0, 12))
def test_git_turns_before_into_after(tmp_path_factory, before, after, first, length):
    diff = file_diff("f.py", before, after, (first, first + length))
    assert (diff == "") == (before == after)
    if diff:
        assert git_applies(tmp_path_factory.mktemp("apply"), "f.py", before, diff) == after


@pytest.mark.parametrize("path", ["my app/a b.py", "naïve/模块.py", 'say "hi".py', "back\\slash.py", "plan b/x.py"])
def test_paths_reach_git_and_our_reader_unchanged(tmp_path, path):
    diff = file_diff(path, "a\n", "b\n")
    assert git_applies(tmp_path, path, "a\n", diff) == "b\n"
    assert apply_patch(parse_patch(diff), {path: "a\n"}) == {path: "b\n"}


def test_the_range_to_show_is_one_hunk():
    before = "".join(f"{number}\n" for number in range(1, 61))
    after = before.replace("\n15\n", "\nx\n").replace("\n35\n", "\ny\n")
    assert file_diff("f", before, after).count("@@ -") == 2
    assert "@@ -10,31 +10,31 @@" in file_diff("f", before, after, (10, 40))


@pytest.mark.parametrize("seed", range(10))
def test_a_long_file_with_scattered_edits_gets_a_true_and_short_diff(tmp_path, seed):
    dice, old = random.Random(seed), [f"{number}\n" if number % 3 else "}\n" for number in range(900)]
    new = list(old)
    for place in sorted(dice.sample(range(0, 900, 10), 8), reverse=True):
        new[place : place + dice.randrange(3)] = [f"new {place}\n"] * dice.randrange(3)
    diff = file_diff("f.py", "".join(old), "".join(new))
    assert git_applies(tmp_path, "f.py", "".join(old), diff) == "".join(new)
    assert sum(line[0] in "+-" for line in diff.splitlines()[3:]) <= 8 * 4
