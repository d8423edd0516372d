"""Scripted reviewers for the gate alone. Each is a function of the case and the attempt, which gives an outcome."""

from canary.model.answer import Answer, Review


def number(case):
    return int(case.pair.removeprefix("pair"))


def right(case, attempt=0):
    return "true_positive" if case.expected == "bug" else "true_negative"


def wrong(case, attempt=0):
    return "miss" if case.expected == "bug" else "false_positive"


def giving(outcome, bugs=(), twins=(), attempts=(0, 1), otherwise=right):
    """`outcome`, or by default the wrong verdict, on these numbers of buggy and of clean cases."""

    def reviewer(case, attempt):
        if number(case) in (bugs if case.expected == "bug" else twins) and attempt in attempts:
            return outcome or wrong(case)
        return otherwise(case, attempt)

    return reviewer


def answer(given):
    outcome, noise = given if isinstance(given, tuple) else (given, None)
    return Answer(Review("error" if outcome == "error" else "clean"), outcome, noise)


def play(plan, **reviewers):
    while questions := plan.next_round():
        for trial, role in questions:
            while role:
                role = trial.record(role, answer(reviewers[role](trial.case, len(trial.answers(role)))))
    return plan.decide()
