"""Refusing a `max_calls` that no pass fits in, while that costs nothing."""

from canary.model.answer import Answer, Review
from canary.run.memory import Stored
from canary.run.plan import Plan
from canary.system.errors import UsageError
from canary.system.text import counted

_RIGHT = {"bug": Answer(Review("bug"), "true_positive"), "clean": Answer(Review("clean"), "true_negative")}


def check_budget(plan: Plan, stored: Stored) -> None:
    limit = plan.gate.max_calls
    if limit and limit < (fewest := _calls_to_pass(plan, stored)):
        other = ", or gate.smallest_drop," if plan.record.comparisons and not plan.record.saved else ""
        raise UsageError(
            f"gate.max_calls is {limit}, and on this set a pass takes {counted(fewest, 'call')} even if every answer "
            f"is right. Raise it{other} in a push of its own."
        )


def _calls_to_pass(plan: Plan, stored: Stored) -> int:
    """Plays the rule with right answers. Only the first comparison must end, but the others spend calls meanwhile."""
    record = plan.record.model_copy(update={"answers": {name: dict(it) for name, it in plan.record.answers.items()}})
    rule, olds = plan.rule, {each.old for each in record.comparisons}
    deciding = record.comparisons[0] if record.comparisons else record.reviewers
    spent = needed = 0
    while wanted := rule.wanted(record):
        for name, case in wanted:
            times = 1 + (plan.gate.strict and name not in olds)
            record.answers[name][case.id] = [*record.answers[name].get(case.id, ()), *[_RIGHT[case.expected]] * times]
            if case.digest not in stored.get(name, {}):
                spent += times
                needed = spent if name in deciding else needed
    return needed
