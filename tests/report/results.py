"""Records to draw reports from."""

from dataclasses import replace
from datetime import UTC, datetime

from canary.model.answer import Answer, Identity, Review
from canary.model.case import Case, Location
from canary.model.diff import Change
from canary.model.record import Comparison, Decision, Record

OLD, NEW = "origin/main", "a1b2c3d"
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


def answer(outcome, text="REPLY-TEXT", model="coder-7b", cost=0.002):
    verdict = outcome if outcome in ("error", "malformed", "refusal") else "bug"
    review = Review(
        verdict, text=text, served_model=model, prompt_tokens=300, completion_tokens=40, seconds=0.5, cost=cost
    )
    return Answer(review, outcome)


def right(asked):
    return answer("true_positive" if asked.expected == "bug" else "true_negative")


def reviewer(prompt_hash, model="coder-7b"):
    return Identity(prompt_hash, "endpoint", model, model, 0.0, prompt_hash)


def _cases():
    return [case(number, DEFECTS[number % 4], expected) for number in range(20) for expected in ("bug", "clean")]


def record(decision, answers):
    """`answers` has a function from a case to its answers, for each reviewer."""
    hashes = {OLD: "aaaa00001111"}
    given = {name: {each.id: list(answer_to(each)) for each in _cases()} for name, answer_to in answers.items()}
    return Record(
        decision=decision,
        cases=_cases(),
        set_id="5e7a11c0ffee",
        epoch="2026-W10.1",
        reviewers={name: reviewer(hashes.get(name, "bbbb22223333")) for name in answers},
        comparisons=[Comparison(OLD, name) for name in answers if name != OLD and OLD in answers],
        answers=given,
        calls=sum(len(each) for by_case in given.values() for each in by_case.values()),
        decided_at=datetime(2026, 3, 2, 9, 30, tzinfo=UTC),
        seconds=12.34,
    )


def extended(result, first, *answers):
    """With one more case in front, and each reviewer's answers to it."""
    result.cases = [first, *result.cases]
    for name, given in zip(result.reviewers, answers, strict=True):
        result.answers[name][first.id] = given
    return result


def run(status="fail"):
    """One off-by-one bug is missed, another is misplaced, and one twin is flagged."""
    wrong = {"0002b9e1": "miss", "0006b9e1": "wrong_location", "0001c9e1": "false_positive"}
    reasons = ("Recall is 0.90, under the floor of 0.95.",) if status == "fail" else ()
    decision = Decision(status=status, basis="floors", reasons=reasons)
    return record(decision, {NEW: lambda each: [answer(wrong[each.id]) if each.id in wrong else right(each)]})


def comparison(new=NEW):
    """Every swallowed error is lost, one twin is gained, and another is flaky."""

    def after(each):
        if each.defect == "swallowed-error" and each.expected == "bug":
            return [answer("miss")]
        return [answer("false_positive"), right(each)] if each.id == "0001c9e1" else [right(each)]

    decision = Decision(
        status="fail",
        basis="comparison",
        comparison=Comparison(OLD, new),
        reasons=("It no longer catches swallowed-error.",),
        drift=("lost detections",),
        lost_defects=("swallowed-error",),
    )
    return record(decision, {OLD: lambda e: [answer("false_positive") if e.id == "0000c9e1" else right(e)], new: after})


def choice(name="model:medium"):
    def priced(cost, missed=()):
        return lambda each: [
            answer("miss" if each.defect in missed and each.expected == "bug" else right(each).outcome, cost=cost)
        ]

    worse = {name: False, "model:small": True}
    decision = Decision(status="pass", basis="comparison", comparison=Comparison(OLD, name), reasons=(), worse=worse)
    return record(decision, {OLD: priced(0.02), name: priced(0.002), "model:small": priced(0.0002, DEFECTS[:2])})


def outage(cause="HTTP 503: overloaded"):
    decision = Decision(status="inconclusive", basis="floors", reasons=("40 calls got no answer.",))
    return record(decision, {NEW: lambda each: [answer("error", cause)]})


def with_markup():
    """A comparison with markup in every text that a user or a model supplies."""
    name = MARKUP.replace("\ud800", "")
    result = comparison(name)
    marked = replace(case(99, "swallowed-error", line=MARKUP.replace("\n", " ")), explanation=MARKUP, id=MARKUP[:20])
    marked = replace(marked, defect=MARKUP, must_keep=True)
    extended(result, marked, [right(marked)], [answer("miss", MARKUP, MARKUP), answer("error", MARKUP)])
    result.reviewers[name] = reviewer("bbbb", MARKUP)
    decision = result.decision.model_copy(update={"reasons": (MARKUP,)})
    return result.model_copy(update={"decision": decision, "epoch": MARKUP, "notes": [MARKUP]})
