import pytest

from canary.config.gate import GateConfig
from canary.judge.floors import Floors
from canary.judge.scores import Rate, score
from tests.gate.playing import answer, giving, play, right
from tests.runner.scenes import make_case, make_cases

EVERY = range(1000)
TWELVE = [f"defect{number}" for number in range(12)]


def floors(pairs=20, pinned=(), **gate):
    return Floors(make_cases(pairs), pinned, GateConfig(**gate))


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
    assert play(floors(), new=reviewer).status == status


def test_an_outage_does_not_pass_even_floors_of_zero():
    outage = giving("error", bugs=EVERY, twins=EVERY)
    assert play(floors(2, min_recall=0, min_precision=0), new=outage).status == "inconclusive"


def test_a_defect_with_no_catch_is_asked_five_times_and_fails():
    cases = make_cases(168, TWELVE)
    plan = Floors(cases[:48], (), GateConfig(min_recall=0.5), cases)
    decision = play(plan, new=giving(None, bugs=range(3, 168, 12)))
    assert (decision.status, decision.lost_defects) == ("fail", ("defect3",))
    assert [trial.case.defect for trial in plan.trials[48:]] == ["defect3"] * 3


def test_a_later_catch_clears_the_defect():
    cases = make_cases(168, TWELVE)
    assert play(Floors(cases[:48], (), GateConfig(), cases), new=giving(None, bugs=[3, 15])).status == "pass"


def test_a_reviewer_that_has_failed_is_asked_no_more():
    cases = make_cases(168, TWELVE)
    plan = Floors(cases[:48], (), GateConfig(), cases)
    assert play(plan, new=giving(None, bugs=EVERY)).status == "fail"
    assert len(plan.trials) == 48


@pytest.mark.parametrize(("outcome", "status"), [(None, "fail"), ("error", "inconclusive")])
def test_a_pinned_case_must_be_right(outcome, status):
    pinned = [make_case(500, "bug", evidence="pinned")]
    assert play(floors(pinned=pinned), new=giving(outcome, bugs=[500])).status == status


@pytest.mark.parametrize(("second", "status"), [("true_positive", "pass"), (None, "fail"), ("error", "inconclusive")])
def test_strict_repeats_every_case(second, status):
    plan = floors(strict=True)
    assert play(plan, new=giving(second, bugs=[4], attempts=[1])).status == status
    assert {len(trial.new) for trial in plan.trials} == {2}


def test_scores():
    reviewer = giving(None, bugs=[0, 3], otherwise=giving("malformed", twins=[0, 1]))
    scores = score([(case, answer(reviewer(case, 0))) for case in make_cases(6)])
    assert (scores.recall, scores.precision, scores.pair_accuracy) == (Rate(4, 6), Rate(4, 6), Rate(3, 6))
    assert scores.by_defect == {"null-check": Rate(0, 2), "off-by-one": Rate(2, 2), "swallowed-error": Rate(2, 2)}
    assert scores.by_size == {"21-60 lines": Rate(4, 6)}


@pytest.mark.parametrize(("rate", "ends"), [(Rate(0, 10), (0, 0.2775)), (Rate(81, 263), (0.2553, 0.3662))])
def test_wilson_interval(rate, ends):
    assert rate.interval == pytest.approx(ends, abs=1e-4)
