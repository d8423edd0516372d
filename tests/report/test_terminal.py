from dataclasses import replace

import click
import pytest
from rich.cells import cell_len

from canary.judge.result import CaseResult
from canary.report.terminal import to_terminal
from tests.report import results


def text(result, reveal=False, **options):
    return click.unstyle(to_terminal(result, reveal, **options))


def test_a_blocked_push_says_what_got_worse_first():
    assert text(results.comparison(), subject="prompts/review.j2") == (
        """\
FAIL  prompts/review.j2 made the reviewer worse (origin/main -> a1b2c3d)

  It no longer catches swallowed-error.

  defect           before  after
  swallowed-error     5/5    0/5  lost
  3 others          15/15  15/15
  clean twins       19/20  19/20

  drift  lost detections
  cases  5 lost, 1 gained, 1 flaky, of 40 asked
  old    coder-7b, temperature 0, prompt aaaa00001111
  new    coder-7b, temperature 0, prompt bbbb22223333
  set    5e7a11c0ffee, epoch 2026-W10.1
  cost   94 calls in 12.3 s

  See a lost case:  canary show 0003b9e1"""
    )


def test_a_run_gives_scores_with_intervals_and_a_table_by_defect():
    assert text(results.run(), show="--cases my-set") == (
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

  reviewer  coder-7b, temperature 0, prompt bbbb22223333
  set       5e7a11c0ffee, epoch 2026-W10.1
  cost      40 calls in 12.3 s

  See a failed case:  canary show 0001c9e1 --cases my-set"""
    )


def test_a_run_with_diffs_of_several_sizes_gives_recall_by_size():
    result = results.run()
    long = results.case(77, "null-check")
    long = replace(long, change=replace(long.change, diff=long.change.diff * 20))
    report = text(replace(result, cases=(*result.cases, CaseResult(long, (results.answer("miss"),)))))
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
    report = text(replace(results.comparison(), replayed=True, notes=("Replayed from 2 hours ago.",)))
    assert "no calls: replayed" in report
    assert "Note: Replayed from 2 hours ago." in report


def test_another_model_id_from_the_server_is_shown():
    result = replace(results.run(), new_reviewer=results.reviewer("working tree", "bbbb", "coder"))
    assert "coder (served as coder-7b), temperature 0" in text(result)


@pytest.mark.parametrize("name", ["x" * 200, "空指针" * 40, "a long name " * 20])
def test_long_and_wide_text_stays_within_80_columns(name):
    result = results.comparison()
    long = results.case(77, name, line=name)
    lost = CaseResult(long, (results.answer("miss", name),), (results.right(long),), "lost")
    result = replace(result, cases=(lost, *result.cases), notes=(name,), new_reviewer=results.reviewer(name, "b", name))
    assert max(map(cell_len, text(result, reveal=True, subject=name).split("\n"))) == 80


def test_model_text_cannot_steer_the_terminal_or_the_log():
    report = text(results.with_markup(), reveal=True)
    assert r"\x1b[2J\x00\u202e\ud800" in report
    assert all(line.isprintable() for line in report.split("\n"))
    assert "  | ::error::x" in report
