import pytest

from canary.cli.outputs import render
from canary.report.summary import Report
from canary.report.terminal import to_terminal
from tests.report import results

FORMS = ("terminal", "json", "junit", "markdown", "html")


def report(form, result, reveal):
    return to_terminal(Report(result, reveal)) if form == "terminal" else render(form, Report(result, reveal))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("result", [results.run(), results.comparison()], ids=["run", "comparison"])
def test_diffs_replies_and_locations_appear_only_when_revealed(form, result):
    assert [word for word in results.PRIVATE if word in report(form, result, False)] == []
    revealed = report(form, result, True)
    assert all(word in revealed for word in ("ledger/payouts.py", "outstanding", "REPLY-TEXT"))
    assert form == "json" or "canary rotate" in revealed


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "echo",
    [
        results.case(0, "null-check").change.diff,
        repr(results.case(0, "null-check").change.diff),
        "SyntaxError near invoice.outstanding -= payments[index].amount",
        "cannot read /tmp/x/ledger/payouts.py",
    ],
    ids=["diff", "escaped diff", "line", "path"],
)
def test_an_error_that_echoes_the_case_is_cut_there(form, echo):
    text = report(form, results.outage(f"HTTP 400: {echo}"), False)
    assert form == "json" or "HTTP 400" in text
    assert [word for word in results.PRIVATE if word in text] == []


@pytest.mark.parametrize("form", FORMS)
def test_a_choice_reveals_no_case(form):
    assert [word for word in results.PRIVATE if word in report(form, results.choice(), False)] == []
