"""Results to draw reports from."""

from dataclasses import replace
from datetime import UTC, datetime

from canary.judge.result import CaseResult, Contender, Decision, Result
from canary.model.answer import Answer, Identity, Review
from canary.model.case import Case, Location
from canary.model.diff import Change

DEFECTS = ("double-unlock", "null-check", "off-by-one", "swallowed-error")
PRIVATE = ("ledger/payouts.py", "settle_invoice", "outstanding", "REPLY-TEXT", "KEY-TEXT")
MARKUP = (
    '</pre></details><script>document.title="ran"</script><img src=x> ]]> &amp; ``` | **b** [l](u) @team #1 www.x.test'
    "\x1b[2J\x00\u202e\ud800\n::error::x\n# heading"
)

_DIFF = """\
diff --git a/ledger/payouts.py b/ledger/payouts.py
--- a/ledger/payouts.py
+++ b/ledger/payouts.py
@@ -40,5 +40,5 @@
 def settle_invoice(invoice, payments):
     # Oldest first.
-    for index in range(len(payments)):
+    {line}
         invoice.outstanding -= payments[index].amount
     return invoice.outstanding == 0 or "open"
"""


def case(number, defect, expected="bug", line=None):
    line = line or f"for index in range({int(expected == 'bug')}, len(payments)):"
    return Case(
        id=f"{number:04x}{'b' if expected == 'bug' else 'c'}9e1",
        pair=f"pair{number}",
        expected=expected,
        defect=defect,
        language="python",
        shape="edit",
        evidence="pattern",
        site=f"ledger/payouts.py:settle_invoice:{number}",
        change=Change(_DIFF.format(line=line), {}),
        location=Location("ledger/payouts.py", 42, 42, "settle_invoice"),
        explanation="KEY-TEXT",
    )


def answer(outcome, text="REPLY-TEXT", model="coder-7b"):
    verdict = outcome if outcome in ("error", "malformed", "refusal") else "bug"
    review = Review(verdict, text=text, served_model=model, prompt_tokens=300, completion_tokens=40, seconds=0.5)
    return Answer(review, outcome)


def right(asked):
    return answer("true_positive" if asked.expected == "bug" else "true_negative")


def reviewer(name, prompt_hash, model="coder-7b"):
    return Contender(name, Identity(prompt_hash, "endpoint", model, model, 0.0, prompt_hash))


def _cases():
    return [case(number, DEFECTS[number % 4], expected) for number in range(20) for expected in ("bug", "clean")]


def _result(decision, cases, old):
    return Result(
        decision=decision,
        cases=tuple(cases),
        set_id="5e7a11c0ffee",
        epoch="2026-W10.1",
        new_reviewer=reviewer("a1b2c3d", "bbbb22223333"),
        old_reviewer=old,
        decided_at=datetime(2026, 3, 2, 9, 30, tzinfo=UTC),
        seconds=12.34,
    )


def run(status="fail"):
    """One off-by-one bug is missed, another is misplaced, and one twin is flagged."""
    wrong = {"0002b9e1": "miss", "0006b9e1": "wrong_location", "0001c9e1": "false_positive"}
    cases = [CaseResult(each, (answer(wrong[each.id]) if each.id in wrong else right(each),)) for each in _cases()]
    reasons = ("Recall is 0.90, under the floor of 0.95.",) if status == "fail" else ()
    return _result(Decision(status, "floors", reasons), cases, None)


def comparison():
    """Every swallowed error is lost, one twin is gained, and another is flaky."""

    def asked(each):
        good, bad = right(each), answer("miss" if each.expected == "bug" else "false_positive")
        if each.defect == "swallowed-error" and each.expected == "bug":
            return CaseResult(each, (bad, bad), (good, good), "lost")
        if each.id == "0000c9e1":
            return CaseResult(each, (good, good), (bad, bad), "gained")
        if each.id == "0001c9e1":
            return CaseResult(each, (bad, good), (good, good), "flaky")
        return CaseResult(each, (good,), (good,))

    reasons = ("It no longer catches swallowed-error.",)
    decision = Decision("fail", "comparison", reasons, ("lost detections",), ("swallowed-error",))
    return _result(decision, map(asked, _cases()), reviewer("origin/main", "aaaa00001111"))


def outage(cause="HTTP 503: overloaded"):
    cases = [CaseResult(each, (answer("error", cause),)) for each in _cases()]
    return _result(Decision("inconclusive", "floors", ("40 calls got no answer.",)), cases, None)


def with_markup():
    """A comparison with markup in every text that a user or a model supplies."""
    result = comparison()
    marked = replace(case(99, MARKUP, line=MARKUP.replace("\n", " ")), explanation=MARKUP, id=MARKUP[:20])
    asked = CaseResult(marked, (answer("miss", MARKUP, MARKUP), answer("error", MARKUP)), (right(marked),), "lost")
    return replace(
        result,
        cases=(asked, *result.cases),
        decision=replace(result.decision, reasons=(MARKUP,)),
        new_reviewer=reviewer(MARKUP, "bbbb", MARKUP),
        epoch=MARKUP,
        notes=(MARKUP,),
    )
