import itertools
import random
from dataclasses import replace

import pytest

from canary.judge import betting
from canary.judge.questions import in_order, questions
from tests.gate.playing import EVERY, TWELVE, giving, number, play, right, wrong
from tests.runner.scenes import make_case, make_cases

FULL = make_cases(300, TWELVE)
PINNED = [make_case(500, "bug", evidence="pinned", origin="pinned", must_keep=True)]


def said(record):
    return " ".join(record.decision.reasons)


@pytest.mark.parametrize("risk", [0.2, 0.05, 0.004])
@pytest.mark.parametrize("ties", [0, 2])
def test_the_bound_on_false_blocks_holds_over_every_run_of_fair_coins(risk, ties):
    runs = [[step for flip in flips for step in (flip, *[0] * ties)] for flips in itertools.product((-1, 1), repeat=12)]
    blocked = sum(betting.shows_loss(steps, 0.15, risk, len(steps)) for steps in runs) / len(runs)
    assert risk / 20 < blocked <= risk


@pytest.mark.parametrize("gains", [0, 0.2])
def test_a_loss_of_the_stated_size_is_seldom_ruled_out(gains):
    chance = random.Random(1)
    runs = (chance.choices((-1, 0, 1), (gains + 0.15, 0.85 - 2 * gains, gains), k=150) for _ in range(1500))
    assert 0.01 < sum(not betting.sites_to_rule_out(steps, 0.15, 150) for steps in runs) / 1500 <= 0.06


@pytest.mark.parametrize("shape", ["edit", "addition"])
@pytest.mark.parametrize("pairs", [24, 100, 300])
def test_the_questions_together_risk_no_more_than_false_blocks(pairs, shape):
    assert 0.005 < sum(each.risk for each in questions(make_cases(pairs, TWELVE, shape=shape), 0.01)) <= 0.01 + 1e-12


def test_equal_reviewers_pass_quickly_and_the_pass_says_what_it_rules_out():
    record = play(FULL, right, right)
    assert (record.decision.status, record.decision.ruled_out) == ("pass", 0.15)
    assert len(record.answers["new"]) < 60
    assert "rules out a drop in recall of 15 points or more" in said(record)
    assert "rules out a rise in false alarms of 15 points or more" in said(record)
    assert len(play(FULL, right, right, smallest_drop=0.3).answers["new"]) < 30


def test_a_set_too_small_says_what_it_could_see():
    record = play(make_cases(24, TWELVE), giving(None, bugs=[0, 1, 2]), right)
    assert record.decision.status == "pass" and 0.15 < record.decision.ruled_out < 0.6
    assert f"rules out only a drop in recall of {100 * record.decision.ruled_out:g} points" in said(record)
    assert "too few sites to show the loss of any one defect" in said(record)


@pytest.mark.parametrize(
    ("new", "drift"),
    [
        (giving(None, bugs=range(0, 300, 5)), "lost detections"),
        (giving("wrong_location", bugs=range(0, 300, 5)), "lost detections"),
        (giving(None, twins=range(0, 300, 5)), "more noise"),
        (giving("refusal", bugs=range(0, 300, 5)), "more refusals"),
        (giving("malformed", twins=range(0, 300, 5)), "more refusals"),
    ],
)
def test_a_loss_is_blocked_and_named(new, drift):
    decision = play(FULL, new, right).decision
    assert (decision.status, decision.drift, decision.lost_defects, decision.broken) == ("fail", (drift,), (), False)


def test_a_lost_defect_is_blocked_though_the_totals_would_pass():
    decision = play(FULL, giving(None, bugs=range(7, 300, 12)), right).decision
    assert (decision.status, decision.lost_defects) == ("fail", ("defect7",))


def test_a_defect_that_looks_lost_on_too_few_sites_is_named():
    record = play(make_cases(60, TWELVE), giving(None, bugs=range(7, 60, 12)), right)
    assert record.decision.status == "pass"
    assert "New lost 5 of 5 defect7 cases and gained 0. It caught none" in said(record)


def test_sites_asked_for_one_defect_do_not_tilt_the_totals():
    old, new = giving(None, bugs=range(1, 300, 12)), giving(None, bugs=range(0, 120, 12))
    assert play(FULL, new, old).decision.status == "pass"


@pytest.mark.parametrize(("before", "after", "status"), [(15, 15, "pass"), (15, 70, "pass"), (24, 0, "fail")])
def test_a_weak_reviewer_is_compared_like_any_other(before, after, status):
    def catching(percent):
        return giving(None, bugs=[n for n in range(300) if n * 37 % 100 >= percent])

    decision = play(FULL, catching(after), catching(before)).decision
    assert (decision.status, decision.basis) == (status, "comparison")


@pytest.mark.parametrize(
    "merged", [{"site": "one"}, {"shape": "commit", "source": "abc"}], ids=["variants", "one commit"]
)
def test_cases_that_are_one_piece_of_evidence_count_once(merged):
    cases = [replace(case, **merged) if number(case) < 30 else case for case in make_cases(90)]
    assert play(cases, giving(None, bugs=range(30)), right).decision.status == "pass"


def test_most_evidence_is_hard_and_a_sorted_set_is_mixed():
    cases = [make_case(n, "bug", TWELVE[n // 25], difficulty="hard" if n % 2 else "plain") for n in range(300)]
    first = in_order(cases, "bug")[:72]
    assert [sum(case.difficulty == "hard" for case in first[:n]) for n in (6, 24, 72)] == [4, 16, 48]
    assert {case.defect for case in first} == set(TWELVE)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        (right, giving(None, bugs=[500]), "fail"),
        (right, giving("error", bugs=[500]), "fail"),
        (right, giving(None, bugs=[500], attempts=[0]), "pass"),
        (giving(None, bugs=[500], attempts=[1]), giving(None, bugs=[500]), "pass"),
        (giving("error", bugs=[500]), giving(None, bugs=[500]), "inconclusive"),
        (giving("error", bugs=[500]), right, "pass"),
    ],
)
def test_a_pinned_case_blocks_if_it_is_lost_twice(old, new, status):
    assert play(PINNED + FULL, new, old).decision.status == status


@pytest.mark.parametrize("lost", [(), EVERY], ids=["pass", "fail"])
def test_a_pinned_case_that_both_miss_is_named(lost):
    record = play(PINNED + FULL, giving(None, bugs=[500, *lost]), giving(None, bugs=[500]))
    assert "both wrong on 1 pinned case: bug500 (site500)" in said(record)


def test_errors_of_new_alone_are_a_failure():
    decision = play(FULL, giving("error", bugs=range(0, 300, 2)), right).decision
    assert (decision.status, decision.broken, decision.drift) == ("fail", True, ("more refusals",))


def test_errors_of_both_are_an_outage():
    silent = giving("error", bugs=range(5, 300), twins=range(5, 300))
    decision = play(FULL, silent, silent).decision
    assert (decision.status, decision.outage) == ("inconclusive", True)


@pytest.mark.parametrize(("new", "status"), [(right, "pass"), (wrong, "fail")])
def test_errors_of_old_cannot_clear_new_so_the_floors_decide(new, status):
    decision = play(make_cases(48), new, giving("error", bugs=range(5, 300), twins=range(5, 300))).decision
    assert (decision.status, decision.basis) == (status, "floors")


@pytest.mark.parametrize(("noise", "status"), [(0, "pass"), (1, "pass"), (2, "fail")])
def test_noise_is_a_question_of_its_own(noise, status):
    cases = make_cases(48, shape="addition")
    decision = play(cases, lambda case, _: (right(case), noise), lambda case, _: (right(case), 1)).decision
    assert (decision.status, decision.drift) == (status, ("more noise",) * (status == "fail"))


def flaky(share, seed):
    """Of recall 0.7, with random errors."""
    settled = giving(None, bugs=[n for n in range(300) if n * 37 % 100 >= 70])
    return lambda case, _: "error" if random.Random(f"{seed} {case.id}").random() < share else settled(case, 0)


@pytest.mark.parametrize(("pairs", "statuses"), [(48, {"pass", "inconclusive"}), (300, {"pass"})])
def test_a_flaky_endpoint_does_not_fail_a_reviewer_against_itself(pairs, statuses):
    decisions = [play(FULL[: 2 * pairs], flaky(0.1, n), flaky(0.1, -n)).decision for n in range(1, 13)]
    assert {each.status for each in decisions} <= statuses


def test_a_stray_error_of_old_does_not_make_an_outage_of_the_errors_of_new():
    new = giving("error", bugs=range(0, 24, 4), twins=range(0, 24, 4))
    decision = play(make_cases(24), new, giving("error", bugs=[1])).decision
    assert (decision.status, decision.basis, decision.outage) == ("inconclusive", "comparison", False)


def test_the_twins_of_one_bundled_change_count_once():
    fields = {"origin": "fixture", "difficulty": "hard"}
    sites = ["shop/a.py:refunds:1", "shop/b.py:refunds:2", "shop/a.py:coupons:1"]
    cases = [make_case(n, side, site=site, **fields) for n, site in enumerate(sites) for side in ("bug", "clean")]
    assert (len(in_order(cases, "bug")), len(in_order(cases, "clean"))) == (3, 2)
