from dataclasses import replace

import click
import pytest
from rich.cells import cell_len

from canary.report.summary import Report
from canary.report.terminal import to_terminal
from tests.report import results


def text(result, reveal=False, **options):
    return click.unstyle(to_terminal(Report(result, reveal, **options)))


def test_a_blocked_push_says_what_got_worse_first():
    assert text(results.comparison(), subject="prompts/review.j2") == (
        """\
FAIL  prompts/review.j2 made the reviewer worse (origin/main -> a1b2c3d)

  It no longer catches swallowed-error.

                       before  after
  plain: in your code   20/20  15/20  lost
  clean twins           19/20  19/20

  defect           before  after
  swallowed-error     5/5    0/5  lost

  drift  lost detections
  cases  5 lost, 1 gained, 1 flaky, of 40 asked
  old    coder-7b, temperature 0, prompt aaaa00001111
  new    coder-7b, temperature 0, prompt bbbb22223333
  set    5e7a11c0ffee, epoch 2026-W10.1
  cost   81 calls in 12.3 s, 27,540 tokens, $0.16

  Read both replies on a lost case:  canary show 0003b9e1
  Keep this trade on purpose:        canary accept --why \"REASON\""""
    )


def test_a_run_gives_scores_with_intervals_and_a_table_by_defect():
    assert text(results.run().model_copy(update={"cases_folder": "my-set"})) == (
        """\
FAIL  the reviewer is not good enough

  Recall is 0.90, under the floor of 0.95.

  score          value  right  95% interval
  recall          0.90  18/20     0.70-0.97
  precision       0.95  18/19     0.75-0.99
  pair accuracy   0.85  17/20     0.64-0.95

  defect           right
  double-unlock      5/5
  null-check         5/5
  off-by-one         3/5  missed 1, wrong location 1
  swallowed-error    5/5
  clean twins      19/20  false alarm 1

  bugs                 caught  recall
  plain: in your code   18/20    0.90

  reviewer  coder-7b, temperature 0, prompt bbbb22223333
  set       5e7a11c0ffee, epoch 2026-W10.1
  cost      40 calls in 12.3 s, 13,600 tokens, $0.080

  Read the reply on a failed case:  canary show 0001c9e1 --cases my-set"""
    )


def test_a_run_with_diffs_of_several_sizes_gives_recall_by_size():
    result = results.run()
    long = results.case(77, "null-check")
    long = replace(long, change=replace(long.change, diff=long.change.diff * 20))
    report = text(results.extended(result, long, [results.answer("miss")]))
    assert "  up to 20 lines   18/20    0.90\n  over 150 lines     0/1    0.00\n" in report


def test_an_outage_gives_its_cause_and_no_scores():
    report = text(results.outage())
    assert report.startswith("INCONCLUSIVE  could not tell")
    assert "40 calls: HTTP 503: overloaded" in report
    assert "recall" not in report
    assert "canary show" not in report


def test_the_hook_can_head_a_report_not_checked():
    assert text(results.outage(), unchecked=True).startswith("NOT CHECKED  could not tell")


def test_a_replay_says_so_with_its_age():
    report = text(results.comparison().model_copy(update={"replayed": True, "notes": ["Replayed from 2 hours ago."]}))
    assert "no calls: replayed. It took 81 calls, 27,540 tokens, $0.16" in report
    assert "Note: Replayed from 2 hours ago." in report


def test_another_model_id_from_the_server_is_shown():
    result = results.run().model_copy(update={"reviewers": {results.NEW: results.reviewer("bbbb", "coder")}})
    assert "coder (served as coder-7b), temperature 0" in text(result)


@pytest.mark.parametrize("name", ["x" * 200, "空指针" * 40, "a long name " * 20])
def test_long_and_wide_text_stays_within_80_columns(name):
    long = results.case(77, name, line=name)
    result = results.extended(results.comparison(name), long, [results.right(long)], [results.answer("miss", name)])
    result.notes, result.reviewers[name] = [name], results.reviewer("b", name)
    assert max(map(cell_len, text(result, reveal=True, subject=name).split("\n"))) == 80


def test_model_text_cannot_steer_the_terminal_or_the_log():
    report = text(results.with_markup(), reveal=True)
    assert r"\x1b[2J\x00\u202e\ud800" in report
    assert all(line.isprintable() for line in report.split("\n"))
    assert "  | ::error::x" in report


@pytest.mark.parametrize("side", [results.OLD, results.NEW])
def test_scores_are_over_the_cases_that_both_answered(side):
    result = results.comparison()
    for case in result.cases[:24]:
        result.answers[side][case.id] = [results.answer("error", "HTTP 503")]
    report = " ".join(text(result).split())
    assert "plain: in your code 8/8 6/8" in report
    assert "2 lost, 0 gained, 24 unanswered, of 40 asked" in report


def test_an_unknown_price_is_not_shown_as_zero():
    result = results.run()
    result.answers[results.NEW]["0000b9e1"] = [results.answer("true_positive", cost=None)]
    assert "13,600 tokens, dollars unknown" in text(result)


def test_a_choice_is_one_table_with_a_recommendation():
    report = text(results.choice())
    assert report.startswith("DONE  model:medium is the cheapest that is shown to be no worse than origin/main")
    assert " small 0.50 0.00 500 ms $0.00020 (worse) 0.30-0.70 0.00-0.16" in " ".join(report.split())
