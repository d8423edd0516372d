import random
import runpy
from dataclasses import replace

import pytest

from canary.judge.comparison import Comparison
from tests.gate.playing import answer, giving, number, play, right, wrong
from tests.runner.scenes import make_case, make_cases
from tests.support.repo import PROJECT

EVERY = range(1000)
TWELVE = [f"defect{index}" for index in range(12)]
FULL = make_cases(168, TWELVE)
SMALL = FULL[:48]
FIFTHS = range(0, 1000, 5)
PINNED = [make_case(500, "bug", evidence="pinned"), make_case(500, "clean", evidence="pinned")]


def shifts(comparison):
    return {trial.case.id: trial.shift for trial in comparison.trials if trial.shift}


def test_an_unchanged_reviewer_clears_on_every_defect_without_reading_the_whole_set():
    comparison = Comparison(FULL)
    assert play(comparison, old=right, new=right).status == "pass"
    assert len(comparison.trials) == 32
    assert {trial.case.defect for trial in comparison.trials if trial.case.expected == "bug"} == set(TWELVE)


@pytest.mark.parametrize(
    ("new", "drift"),
    [
        (giving(None, bugs=FIFTHS), ("lost detections",)),
        (giving("wrong_location", bugs=FIFTHS), ("lost detections",)),
        (giving(None, twins=FIFTHS), ("more noise",)),
        (giving("refusal", bugs=FIFTHS), ("more refusals",)),
        (giving("malformed", twins=EVERY), ("more refusals",)),
        (wrong, ("more noise", "lost detections")),
    ],
)
def test_a_failure_names_its_drift(new, drift):
    decision = play(Comparison(FULL), old=right, new=new)
    assert (decision.status, decision.drift) == ("fail", drift)


def test_only_a_disagreement_that_repeats_is_lost_or_gained():
    comparison = Comparison(FULL)
    old = giving(None, bugs=[1], otherwise=giving(None, bugs=[3], attempts=[1]))
    new = giving(None, bugs=[0, 3], otherwise=giving(None, bugs=[2], attempts=[0]))
    assert play(comparison, old=old, new=new).status == "pass"
    assert shifts(comparison) == {"bug0": "lost", "bug1": "gained", "bug2": "flaky", "bug3": "flaky"}


def test_as_many_gains_as_losses_pass():
    old, new = giving(None, bugs=FIFTHS), giving(None, bugs=range(1, 1000, 5))
    assert play(Comparison(FULL), old=old, new=new).status == "pass"


@pytest.mark.parametrize("lost", [0, 11])
def test_a_lost_defect_blocks_whatever_else_is_gained(lost):
    old = giving(None, bugs=[each for each in FIFTHS if each % 12 != lost])
    decision = play(Comparison(FULL), old=old, new=giving(None, bugs=range(lost, 168, 12)))
    assert (decision.status, decision.lost_defects) == ("fail", (f"defect{lost}",))


def test_one_lucky_catch_does_not_clear_a_lost_defect():
    new = giving("true_positive", bugs=[11], attempts=[0], otherwise=giving(None, bugs=range(11, 168, 12)))
    assert play(Comparison(FULL), old=right, new=new).lost_defects == ("defect11",)


def test_a_defect_that_neither_side_catches_is_given_up_on():
    comparison, blind = Comparison(FULL), giving(None, bugs=range(5, 168, 12))
    assert play(comparison, old=blind, new=blind).status == "pass"
    assert sum(trial.case.defect == "defect5" and trial.case.expected == "bug" for trial in comparison.trials) == 5


def test_variants_of_one_site_are_one_piece_of_evidence():
    variants = [replace(case, site="site0", defect="defect0") for case in FULL[48:]]
    comparison = Comparison(SMALL + variants)
    assert play(comparison, old=right, new=giving(None, bugs=[0, *range(24, 168)])).status == "pass"
    assert shifts(comparison) == {"bug0": "lost"}


@pytest.mark.parametrize(
    ("missed", "status", "words"),
    [
        ([0, 1, 2], "pass", "could be chance"),
        ([0, 1, 2, 3, 4], "fail", "lost 5 of 24"),
        ([7, 19], "fail", "no longer catches defect7"),
        ([7, 19, 1], "pass", "caught no defect7"),
    ],
)
def test_a_set_that_runs_out_of_sites(missed, status, words):
    decision = play(Comparison(SMALL), old=right, new=giving(None, bugs=missed))
    assert decision.status == status
    assert words in " ".join(decision.reasons)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        (right, giving(None, bugs=[500]), "fail"),
        (right, giving(None, twins=[500]), "fail"),
        (right, giving(None, bugs=[500], attempts=[0]), "pass"),
        (giving(None, bugs=[500]), giving(None, bugs=[500]), "pass"),
        (right, giving("error", bugs=[500]), "inconclusive"),
        (right, giving("error", bugs=[500], attempts=[1], otherwise=giving(None, bugs=[500])), "inconclusive"),
        (giving("error", bugs=[500]), right, "pass"),
        (giving(None, bugs=range(168)), giving(None, bugs=[500]), "fail"),
    ],
)
def test_pinned_cases(old, new, status):
    comparison = Comparison(FULL, PINNED)
    assert play(comparison, old=old, new=new).status == status
    assert not comparison.old_is_weak()


@pytest.mark.parametrize("cases", [FULL, SMALL])
@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        (right, giving("error", bugs=[0]), "pass"),
        (right, giving("error", bugs=EVERY), "inconclusive"),
        (right, giving("error", twins=EVERY), "inconclusive"),
        (right, giving("error", bugs=FIFTHS), "inconclusive"),
        (giving("error", bugs=EVERY), right, "inconclusive"),
        (giving("error", bugs=EVERY, twins=EVERY), wrong, "inconclusive"),
        (right, giving("error", bugs=EVERY, attempts=[1], otherwise=giving(None, bugs=EVERY)), "inconclusive"),
        (right, giving("error", bugs=range(3, 168, 12)), "inconclusive"),
        (right, giving("error", twins=EVERY, otherwise=giving(None, bugs=EVERY)), "fail"),
    ],
)
def test_errors_are_no_evidence(cases, old, new, status):
    assert play(Comparison(cases), old=old, new=new).status == status


@pytest.mark.parametrize(("caught", "weak"), [((), True), (FIFTHS, True), ([*FIFTHS, *range(1, 168, 7)], False)])
def test_an_old_reviewer_that_caught_under_a_quarter_is_weak(caught, weak):
    comparison = Comparison(FULL)
    play(comparison, old=giving(None, bugs=set(EVERY) - set(caught)), new=right)
    assert comparison.old_is_weak() == weak


@pytest.mark.parametrize("answered", [[0], range(0, 168, 2)])
def test_errors_cannot_make_old_look_weak_nor_let_a_weak_old_clear_new(answered):
    comparison = Comparison(FULL)
    decision = play(comparison, old=giving("miss", bugs=answered, otherwise=giving("error", bugs=EVERY)), new=right)
    assert (comparison.old_is_weak(), decision.status) == (False, "inconclusive")


def test_a_few_errors_do_not_hide_a_weak_old():
    comparison = Comparison(FULL)
    play(comparison, old=giving("error", bugs=range(5), otherwise=giving(None, bugs=EVERY)), new=right)
    assert comparison.old_is_weak()


def test_a_catch_whose_repeat_meets_an_error_does_not_clear_a_lost_defect():
    lucky = giving("true_positive", bugs=[11], otherwise=giving(None, bugs=range(11, 168, 12)))
    new = giving("error", bugs=[11], attempts=[1], otherwise=lucky)
    assert play(Comparison(FULL), old=right, new=new).status == "inconclusive"


def test_one_error_does_not_turn_sites_that_both_miss_into_evidence():
    blind = giving(None, bugs=range(5, 168, 12))
    comparison = Comparison(FULL)
    decision = play(comparison, old=blind, new=giving("error", bugs=[5], otherwise=blind))
    caught = [trial for trial in comparison.trials if trial.case.expected == "bug" and trial.new[0].right]
    assert (decision.status, len(caught) >= 15) == ("pass", True)


def test_strict_fails_on_a_flake_of_new_but_not_of_old():
    flaky = giving(None, twins=[2], attempts=[1])
    assert play(Comparison(FULL, strict=True), old=right, new=flaky).flakes == ("clean2",)
    assert play(Comparison(FULL, strict=True), old=giving(None, twins=[2], attempts=[0]), new=right).status == "pass"


def test_strict_repeats_new_even_where_old_gave_no_answer():
    comparison = Comparison(FULL, strict=True)
    trial, _ = comparison.next_round()[0]
    trial.record("new", answer("true_positive"))
    assert trial.record("old", answer("error")) == "new"


def noisy(findings):
    return lambda case, attempt: (right(case), findings(case) if case.shape == "addition" else None)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        (lambda case: 2, lambda case: 2, "pass"),
        (lambda case: 2, lambda case: 0, "pass"),
        (lambda case: 0, lambda case: 9 * (number(case) == 0), "pass"),
        (lambda case: 2, lambda case: 3, "fail"),
        (lambda case: 0, lambda case: number(case) % 2, "fail"),
    ],
)
def test_a_clear_rise_in_noise_blocks(old, new, status):
    mixed = [replace(case, shape="addition") if number(case) % 5 == 0 else case for case in FULL]
    decision = play(Comparison(mixed), old=noisy(old), new=noisy(new))
    assert (decision.status, decision.drift) == (status, ("more noise",) if status == "fail" else ())


def test_a_saved_run_is_asked_whole_and_never_again():
    comparison = Comparison(FULL, recorded={"old": {case.id: [answer(right(case))] for case in FULL}})
    assert play(comparison, new=giving(None, bugs=[100])).status == "pass"
    assert (len(comparison.trials), shifts(comparison)) == (len(FULL), {"bug100": "lost"})


@pytest.mark.parametrize(("lost", "status"), [(8, "pass"), (9, "fail"), (19, "fail")])
def test_a_large_saved_run_does_not_dilute_a_clear_loss(lost, status):
    comparison = Comparison(FULL, recorded={"old": {case.id: [answer(right(case))] for case in FULL}})
    assert play(comparison, new=giving(None, bugs=range(lost))).status == status


@pytest.mark.parametrize("seed", range(40))
def test_any_answers_end_in_a_decision_within_two_calls_a_side(seed):
    chance = random.Random(seed)
    weights = [[chance.random() ** 3 for _ in range(3)] for _ in range(2)]

    def erratic(odds):
        return lambda case, attempt: chance.choices([right(case), wrong(case), "error"], odds)[0]

    cases = make_cases(chance.randint(0, 60), TWELVE[: chance.randint(1, 12)])
    comparison = Comparison(cases, PINNED, strict=seed % 4 == 0)
    decision = play(comparison, old=erratic(weights[0]), new=erratic(weights[1]))
    assert decision.reasons
    assert all(1 <= len(answers) <= 2 for trial in comparison.trials for answers in (trial.old, trial.new))


def test_the_simulation_tells_harmless_from_harmful_in_its_hardest_cell():
    simulation = runpy.run_path(str(PROJECT / "benchmarks" / "gate_simulation.py"))
    cell = simulation["Cell"](12, 0.7, 0.05)
    for name, scenario in simulation["SCENARIOS"].items():
        blocked = simulation["simulate"](cell, scenario, 100, "test").blocked
        assert blocked <= 0.06 if name.startswith("harmless") else blocked >= 0.92, name
