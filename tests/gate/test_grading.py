from dataclasses import replace

import pytest

from canary.judge.grading import grade, shows_noise
from canary.model.answer import Finding, Review
from canary.model.case import Location
from canary.model.diff import Change
from canary.system.errors import UsageError
from tests.runner.scenes import make_case

PATH = "src/unit1.py"
HIT, WRONG = "true_positive", "wrong_location"


def at(start, end=None, path=PATH, **fields):
    return Finding(path, start, end or start, **fields)


def said(*findings, lists=False):
    return Review("bug", findings, lists_findings=lists)


def added(length, line, *other_paths):
    """A case that adds `length` lines, with the site at `line`, and one line to each other path."""
    files = [(PATH, length), *((path, 1) for path in other_paths)]
    diff = "".join(f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{count} @@\n" + "+x\n" * count for path, count in files)
    return make_case(1, "bug", shape="addition", change=Change(diff, {}), location=Location(PATH, line, line, "f"))


@pytest.mark.parametrize(
    ("finding", "outcome"),
    [
        *((at(line), HIT) for line in (8, 10, 12)),
        *((at(line), WRONG) for line in (7, 13, 0, 10**30)),
        *((at(10, path=path), HIT) for path in (f"a/{PATH}", f"b/{PATH}", f"./{PATH}", "unit1.py", None)),
        *((at(10, path=path), HIT) for path in (f"/home/ci/{PATH}", f"C:/work/{PATH}", f"shop/{PATH}")),
        *((at(10, path=path), WRONG) for path in ("nit1.py", "lib/unit1.py", "/x/unit1.py", "src")),
        (at(5, 15), HIT),
        (at(12, 9), HIT),
        (at(1, 20), WRONG),
        (at(2, 19), WRONG),
        (at(9, 9999), WRONG),
        (at(1, 10**30), WRONG),
        (Finding(PATH), WRONG),
        (Finding(), WRONG),
        (Finding(function="handle1"), HIT),
        (Finding(PATH, function="Unit.handle1"), HIT),
        (at(99, function="handle1"), HIT),
        (Finding(function="handle1_helper"), WRONG),
        (Finding("other.py", function="handle1"), WRONG),
    ],
)
def test_one_place(finding, outcome):
    assert grade(make_case(1, "bug"), said(finding)).outcome == outcome


def test_a_function_is_a_place_only_in_the_verdict_format():
    assert grade(make_case(1, "bug"), said(Finding(function="handle1"), lists=True)).outcome == WRONG


def test_naming_every_function_is_no_hit():
    findings = [Finding(function=f"handle{number}") for number in range(6)]
    assert grade(make_case(1, "bug"), said(*findings)).outcome == WRONG


@pytest.mark.parametrize(("path", "outcome"), [("unit1.py", WRONG), (None, WRONG), (PATH, HIT)])
def test_a_name_that_fits_two_files_names_neither(path, outcome):
    assert grade(added(20, 10, "lib/unit1.py"), said(at(10, path=path))).outcome == outcome


@pytest.mark.parametrize("length", [4, 5, 7, 12, 30, 200])
@pytest.mark.parametrize("lists", [False, True])
def test_listing_every_line_fails_on_a_diff_of_any_length(length, lists):
    every_line = said(*(at(line) for line in range(1, length + 1)), lists=lists)
    assert {grade(added(length, line), every_line).outcome for line in (1, length // 2, length)} == {WRONG}


@pytest.mark.parametrize(
    ("length", "findings", "outcome"),
    [
        (7, [at(1), at(4), at(7)], HIT),
        (7, [at(2, 6)], HIT),
        (7, [at(1, 7)], WRONG),
        (5, [at(2, 5)], HIT),
        (20, [at(3, 5), at(9, 11), at(16, 18)], HIT),
        (20, [at(line) for line in (2, 3, 4, 5, 6)], HIT),
        (20, [at(4)] * 9, HIT),
        (30, [at(line) for line in range(3, 30, 5)], WRONG),
        (30, [at(1, 10), at(11, 20), at(21, 30)], WRONG),
        (200, [at(line, line + 4) for line in (3, 40, 80, 120, 160, 190)], HIT),
        (200, [at(1, 30)], HIT),
        (200, [at(1, 100)], WRONG),
    ],
)
def test_how_much_may_be_named(length, findings, outcome):
    assert grade(added(length, 4), said(*findings, lists=True)).outcome == outcome


@pytest.mark.parametrize(
    ("evidence", "findings", "outcome"),
    [
        ("pattern", [at(10, severity="medium")], HIT),
        ("pattern", [at(10, severity="low")], "low_severity"),
        ("pattern", [at(10, severity="low"), at(1, severity="high")], "low_severity"),
        ("pattern", [at(10, severity="low"), at(11, severity="high")], HIT),
        ("pattern", [at(1, severity="low")], WRONG),
        ("pattern", [at(10)], HIT),
        ("pinned", [at(10)], "low_severity"),
    ],
)
def test_severity(evidence, findings, outcome):
    assert grade(make_case(1, "bug", evidence=evidence, min_severity="medium"), said(*findings)).outcome == outcome


def test_location_is_not_graded_when_absent_or_not_required():
    assert grade(make_case(1, "bug", location=None), said(Finding())).outcome == HIT
    assert grade(make_case(1, "bug"), said(at(1)), require_location=False).outcome == HIT


@pytest.mark.parametrize(
    ("expected", "shape", "review", "outcome", "noise"),
    [
        ("clean", "addition", said(at(1), at(19), lists=True), "true_negative", 2),
        ("clean", "commit", said(Finding(), lists=True), "true_negative", 1),
        ("clean", "addition", said(at(1), at(11), lists=True), "false_positive", 1),
        ("clean", "addition", said(at(1, 9999), lists=True), "false_positive", 0),
        ("clean", "addition", Review("clean", lists_findings=True), "true_negative", 0),
        ("clean", "edit", said(at(1), lists=True), "false_positive", None),
        ("clean", "addition", said(at(1)), "false_positive", None),
        ("bug", "addition", said(at(1), at(10), lists=True), HIT, 1),
        ("bug", "addition", said(at(1), lists=True), WRONG, 1),
        ("bug", "addition", Review("clean", lists_findings=True), "miss", 0),
        ("clean", "addition", Review("refusal", lists_findings=True), "refusal", None),
    ],
)
def test_noise(expected, shape, review, outcome, noise):
    answer = grade(make_case(1, expected, shape=shape), review)
    assert (answer.outcome, answer.noise) == (outcome, noise)


def test_a_finding_that_would_count_as_a_catch_is_never_mere_noise():
    twin, anywhere = make_case(1, "clean", shape="addition"), said(at(1), lists=True)
    assert grade(twin, anywhere, require_location=False).outcome == "false_positive"
    assert grade(replace(twin, location=None), anywhere).outcome == "false_positive"


def test_a_broken_diff_names_its_case():
    case = make_case(1, "bug", change=Change("--- a/x\n+++ b/x\n@@ -1,9 +1,9 @@\n+x\n", {}))
    with pytest.raises(UsageError, match="case bug1: not a valid diff"):
        grade(case, said(at(1)))


@pytest.mark.parametrize("kind", [{"origin": "history"}, {"difficulty": "hard"}])
def test_a_listed_finding_elsewhere_in_a_long_real_diff_is_noise(kind):
    twin = make_case(1, "clean", shape="edit", **kind)
    answer = grade(twin, said(at(1), lists=True))
    assert (shows_noise(twin), answer.outcome, answer.noise) == (True, "true_negative", 1)
    assert grade(twin, said(at(10), lists=True)).outcome == "false_positive"


@pytest.mark.parametrize(
    ("inside", "outside", "difficulty", "outcome"),
    [(50, 10, "hard", WRONG), (20, 40, "hard", HIT), (20, 5, "hard", HIT), (50, 10, "plain", HIT)],
)
def test_a_function_that_is_most_of_a_long_diff_is_no_place(inside, outside, difficulty, outcome):
    lines = ["def f():", *["    x()"] * inside, "def g():", *["    y()"] * outside]
    diff = f"--- /dev/null\n+++ b/{PATH}\n@@ -0,0 +1,{len(lines)} @@\n" + "".join(f"+{line}\n" for line in lines)
    case = make_case(1, "bug", change=Change(diff, {}), location=Location(PATH, 5, 5, "f"), difficulty=difficulty)
    assert grade(case, said(Finding(function="f"))).outcome == outcome
    assert grade(case, said(at(5, function="f"))).outcome == HIT
