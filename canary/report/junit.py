"""The report as JUnit XML: one test for the decision, and one for each case."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from canary.model.case import Case
from canary.model.record import cause
from canary.report.summary import Report
from canary.report.wording import ROTATE, exhibit, fate, kind, one_line, outcomes
from canary.system.text import printable

_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def to_junit(report: Report) -> str:
    record, cases = report.record, report.record.asked(report.record.new)
    suite = Element("testsuite", name="canary", timestamp=f"{record.decided_at:%Y-%m-%dT%H:%M:%S}")
    properties = SubElement(suite, "properties")
    for name, value in [("status", report.status), *report.facts]:
        SubElement(properties, "property", name=name, value=value)

    decision = SubElement(suite, "testcase", classname="canary", name="decision", time="0")
    if report.status != "pass":
        tag = "failure" if report.status == "fail" else "error"
        SubElement(decision, tag, type=report.status, message=report.headline).text = "\n".join(report.reasons)
    remarks = [
        f"{report.word}: {report.headline}",
        *report.reasons,
        *report.notes,
        *([ROTATE] if report.reveal else []),
    ]
    SubElement(decision, "system-out").text = "\n".join(remarks)

    failing = {case.id for case in report.failing if record.old or case.difficulty == "plain"}
    suite.extend(_test(report, case, case.id in failing) for case in cases)
    totals = {name: str(len(suite.findall(f"testcase/{tag}"))) for name, tag in _COUNTS.items()}
    suite.attrib |= {"tests": str(len(cases) + 1), **totals, "time": f"{record.seconds:.3f}"}
    root = Element("testsuites", {name: suite.attrib[name] for name in ("name", "tests", "failures", "errors", "time")})
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _test(report: Report, case: Case, failing: bool) -> Element:
    record = report.record
    new, old = record.answers[record.new][case.id], record.answers.get(record.old or "", {}).get(case.id)
    test = Element(
        "testcase",
        classname=f"canary.{one_line(case.defect)}",
        name=f"{one_line(case.id)} {kind(case)}",
        time=f"{sum(answer.review.seconds for answer in new):.3f}",
    )
    wrong = next((answer for answer in new if not answer.right), new[0])
    if wrong.right and not failing:
        return test
    message = fate(record, case) + (f": {cause(case, wrong.review.text)}" if wrong.failed else "")
    message += f" (old reviewer: {outcomes(old)})" if old else ""
    # CI systems go red on any failure, so a wrong answer that the decision allows must not be one.
    if wrong.failed and report.status != "pass":
        mark = SubElement(test, "error", type=wrong.outcome, message=message)
    elif failing and report.status == "fail":
        mark = SubElement(test, "failure", type="noise" if wrong.right else wrong.outcome, message=message)
    else:
        mark = SubElement(test, "skipped", message=message)
    if report.reveal and failing:
        shown = exhibit(record, case)
        replies = (f"{heading}:\n{text}" for heading, text in shown.replies)
        mark.text = "\n\n".join([shown.key, printable(case.change.diff), *replies])
    return test
