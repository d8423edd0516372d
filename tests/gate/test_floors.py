import random

import pytest

from canary.judge.scores import Rate, scores
from tests.gate.playing import EVERY, TWELVE, giving, play, right, wrong
from tests.runner.scenes import make_case, make_cases

FULL = make_cases(168, TWELVE)
PINNED = [make_case(500, "bug", evidence="pinned", origin="pinned", must_keep=True)]
HARD = [make_case(number, expected, difficulty="hard") for number in range(200, 240) for expected in ("bug", "clean")]


@pytest.mark.parametrize(
    ("reviewer", "status"),
    [
        (right, "pass"),
        (giving(None, bugs=[0, 1]), "pass"),
        (giving(None, bugs=[0, 1, 2]), "fail"),
        (giving(None, twins=[0, 1]), "pass"),
        (giving(None, twins=[0, 1, 2]), "fail"),
        (giving(None, bugs=EVERY), "fail"),
        (giving(None, twins=EVERY), "fail"),
        *((giving(outcome, bugs=[0, 1, 2]), "fail") for outcome in ("wrong_location", "low_severity", "refusal")),
        *((giving(outcome, twins=[0, 1, 2]), "fail") for outcome in ("malformed", "refusal")),
        (giving("error", bugs=[0, 1]), "pass"),
        (giving("error", bugs=[0, 1, 2]), "inconclusive"),
        (giving("error", twins=[0, 1, 2]), "inconclusive"),
        (giving("error", bugs=EVERY, twins=EVERY), "inconclusive"),
        (giving("error", bugs=[0], otherwise=giving(None, bugs=[1, 2])), "inconclusive"),
        (giving("error", twins=EVERY, otherwise=giving(None, bugs=[0, 1, 2])), "fail"),
    ],
)
def test_decision(reviewer, status):
    assert play(make_cases(20), reviewer).decision.status == status


def test_an_outage_does_not_pass_even_floors_of_zero():
    outage = giving("error", bugs=EVERY, twins=EVERY)
    assert play(make_cases(2), outage, min_recall=0, min_precision=0).decision.status == "inconclusive"


def test_a_defect_with_no_catch_is_asked_five_times_and_fails():
    record = play(FULL, giving(None, bugs=range(3, 168, 12)), opening=48, min_recall=0.5)
    assert (record.decision.status, record.decision.lost_defects) == ("fail", ("defect3",))
    assert [case.defect for case in record.asked("new")[48:]] == ["defect3"] * 3


def test_a_later_catch_clears_the_defect():
    assert play(FULL, giving(None, bugs=[3, 15]), opening=48).decision.status == "pass"


def test_a_reviewer_that_has_failed_is_asked_no_more():
    record = play(FULL, giving(None, bugs=EVERY), opening=48)
    assert (record.decision.status, len(record.answers["new"])) == ("fail", 48)


@pytest.mark.parametrize(("outcome", "status"), [(None, "fail"), ("error", "inconclusive")])
def test_a_pinned_case_must_be_right(outcome, status):
    assert play(PINNED + make_cases(20), giving(outcome, bugs=[500])).decision.status == status


def test_hard_cases_and_their_twins_do_not_count_against_the_floors():
    record = play(make_cases(20) + HARD, giving(None, bugs=range(200, 240), twins=range(200, 240)))
    assert (record.decision.status, len(record.answers["new"])) == ("pass", 120)


@pytest.mark.parametrize(("missed", "status"), [(range(200, 240, 2), "pass"), (EVERY, "fail")])
def test_with_no_plain_case_only_chance_is_the_bar(missed, status):
    decision = play(HARD, giving(None, bugs=missed)).decision
    assert (decision.status, decision.claim) == (status, "does better than chance")


@pytest.mark.parametrize(("side", "unsaid"), [("bug", "precision"), ("clean", "recall")])
def test_one_side_alone_claims_nothing_about_the_other(side, unsaid):
    cases = [case for case in make_cases(20) if case.expected == side]
    decision = play(cases, right).decision
    assert decision.status == "pass" and decision.claim != "is good enough"
    assert unsaid not in " ".join(decision.reasons)
    assert play(cases, wrong).decision.status == "fail"


def coin(case, attempt):
    return right(case) if random.Random(case.id).random() < 0.5 else wrong(case)


@pytest.mark.parametrize(
    ("reviewer", "gate", "status"),
    [
        (giving(None, bugs=[n for n in EVERY if n % 10 > 6]), {}, "pass"),
        (giving(None, bugs=[n for n in EVERY if n % 5]), {}, "pass"),
        (giving(None, bugs=[500]), {}, "pass"),
        (giving(None, bugs=[n for n in EVERY if n % 10 > 6]), {"min_recall": 0.9}, "fail"),
        (giving(None, bugs=[n for n in range(168) if n % 10 > 6]), {"min_precision": 0.9}, "pass"),
        (giving(None, bugs=EVERY), {}, "fail"),
        (giving(None, twins=EVERY), {}, "fail"),
        (giving(None, twins=EVERY), {"min_recall": 0.5}, "fail"),
        (coin, {}, "fail"),
    ],
)
def test_adoption_needs_only_better_than_chance_and_the_stated_floors(reviewer, gate, status):
    assert play(PINNED + FULL, reviewer, opening=49, adopting=True, **gate).decision.status == status


def test_scores():
    record = play(make_cases(6), giving(None, bugs=[0, 3], otherwise=giving("malformed", twins=[0, 1])))
    found = scores(record, "new", record.cases)
    assert (found.recall, found.precision, found.pair_accuracy) == (Rate(4, 6), Rate(4, 6), Rate(3, 6))
    assert found.by_defect == {"null-check": Rate(0, 2), "off-by-one": Rate(2, 2), "swallowed-error": Rate(2, 2)}
    assert found.by_size == {"21-60 lines": Rate(4, 6)}


@pytest.mark.parametrize(("rate", "ends"), [(Rate(0, 10), (0, 0.2775)), (Rate(81, 263), (0.2553, 0.3662))])
def test_wilson_interval(rate, ends):
    assert rate.interval == pytest.approx(ends, abs=1e-4)


def test_adoption_with_pinned_cases_alone_is_judged_by_them():
    assert play(PINNED, wrong, adopting=True).decision.status == "fail"
