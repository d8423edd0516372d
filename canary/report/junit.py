"""The report as JUnit XML: one test for the decision, and one for each case."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from canary.judge.result import CaseResult, Result
from canary.report.exhibits import exhibit
from canary.report.summary import cause, summarise
from canary.report.wording import ROTATE, fate, kind, one_line, outcomes
from canary.system.text import printable

_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def to_junit(result: Result, reveal: bool) -> str:
    summary = summarise(result)
    suite = Element("testsuite", name="canary", timestamp=f"{result.decided_at:%Y-%m-%dT%H:%M:%S}")
    properties = SubElement(suite, "properties")
    for name, value in [("status", result.status), *summary.facts]:
        SubElement(properties, "property", name=name, value=value)

    decision = SubElement(suite, "testcase", classname="canary", name="decision", time="0")
    if result.status != "pass":
        tag = "failure" if result.status == "fail" else "error"
        SubElement(decision, tag, type=result.status, message=summary.headline).text = "\n".join(summary.reasons)
    remarks = [f"{summary.word}: {summary.headline}", *summary.reasons, *summary.notes, *([ROTATE] if reveal else [])]
    SubElement(decision, "system-out").text = "\n".join(remarks)

    failing = {each.case.id for each in result.failing}
    suite.extend(_test(result, each, each.case.id in failing, reveal) for each in result.cases)
    totals = {name: str(len(suite.findall(f"testcase/{tag}"))) for name, tag in _COUNTS.items()}
    suite.attrib |= {"tests": str(len(result.cases) + 1), **totals, "time": f"{result.seconds:.3f}"}
    root = Element("testsuites", {name: suite.attrib[name] for name in ("name", "tests", "failures", "errors", "time")})
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test(result: Result, asked: CaseResult, failing: bool, reveal: bool) -> Element:
    case = asked.case
    test = Element(
        "testcase",
        classname=f"canary.{one_line(case.defect)}",
        name=f"{one_line(case.id)} {kind(case)}",
        time=f"{sum(answer.review.seconds for answer in asked.new):.3f}",
    )
    wrong = next((answer for answer in asked.new if not answer.right), asked.new[0])
    if wrong.right and not failing:
        return test
    message = fate(asked) + (f": {cause(case, wrong)}" if wrong.failed else "")
    message += f" (old reviewer: {outcomes(asked.old)})" if asked.old else ""
    # CI systems go red on any failure, so a wrong answer that the decision allows must not be one.
    if wrong.failed and result.status != "pass":
        mark = SubElement(test, "error", type=wrong.outcome, message=message)
    elif failing and result.status == "fail":
        mark = SubElement(test, "failure", type="noise" if wrong.right else wrong.outcome, message=message)
    else:
        mark = SubElement(test, "skipped", message=message)
    if reveal and failing:
        shown = exhibit(result, asked)
        replies = (f"{heading}:\n{text}" for heading, text in shown.replies)
        mark.text = "\n\n".join([shown.key, printable(case.change.diff), *replies])
    return test
