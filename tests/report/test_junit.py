from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest

from canary.report.junit import to_junit
from canary.report.summary import Report
from tests.report import results


@pytest.mark.parametrize(
    ("result", "failures", "errors", "skipped"),
    [
        (results.run("fail"), 4, 0, 0),
        (results.run("pass"), 0, 0, 3),
        (results.comparison(), 6, 0, 1),
        (results.outage(), 0, 41, 0),
    ],
    ids=["fail", "pass", "comparison", "outage"],
)
def test_the_suite_is_red_exactly_when_the_decision_is(result, failures, errors, skipped):
    suite = fromstring(to_junit(Report(result)).encode()).find("testsuite")
    found = [len(suite.findall(path)) for path in ("testcase", "*/failure", "*/error", "*/skipped")]
    assert found == [41, failures, errors, skipped]
    assert [int(suite.get(name)) for name in ("tests", "failures", "errors", "skipped")] == found


def test_a_case_that_only_got_noisier_is_a_failure_when_noise_blocks():
    result = results.comparison()
    result.decision = result.decision.model_copy(update={"drift": ("more noise",)})
    for noise, answers in enumerate(result.answers.values()):
        answers["0000b9e1"] = [replace(answers["0000b9e1"][0], noise=noise)]
    failure = fromstring(to_junit(Report(result)).encode()).find(".//testcase[2]/failure")
    assert failure.get("message").startswith("caught, with more noise")


def test_markup_and_control_characters_stay_text():
    root = fromstring(to_junit(Report(results.with_markup(), True)).encode())
    assert root.find(".//script") is None
    assert '<script>document.title="ran"</script><img src=x> ]]> &amp;' in root.find(".//testcase[2]/failure").text
