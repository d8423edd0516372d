"""`--dry-run`: what a plan would send and cost, with nothing sent."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from canary.model.answer import Review
from canary.model.case import Case
from canary.model.record import Record, dollars
from canary.run.budget import check_budget
from canary.run.memory import replay, stored_answers
from canary.run.plan import Plan
from canary.run.store import open_store
from canary.system.git import Repository
from canary.system.text import counted, listed, printable

_LIKELY_ROUNDS = 2  # A harmless change takes about twice the calls of one on which the reviewers never disagree.
_REPLY_TOKENS = (200, 4000)  # A guess at a short reply, and at a long one with its thinking.


class _Guess(NamedTuple):
    """Of one review."""

    tokens: float | None
    likely: float | None
    most: float | None
    basis: str


def preview(plan: Plan, repository: Repository | None) -> str:
    record, lines = plan.record, ["Dry run: nothing was sent."]
    with open_store(repository) as store:
        earlier, stored, past = replay(plan, store), stored_answers(plan, store), list(store.records())
    if earlier:
        status = earlier.decision.status
        return f"{lines[0]}\n0 calls: this very change was decided before ({status}), and would be replayed."
    check_budget(plan, stored)
    wanted, olds = plan.rule.wanted(record), {each.old for each in record.comparisons}
    live = [(name, case) for name, case in wanted if case.digest not in stored.get(name, {})]
    cases = list({case.id: case for _, case in wanted}.values())
    repeats = {name: 1 + (plan.gate.strict and name not in olds) for name in plan.reviewers}
    least = {name: repeats[name] * sum(asked == name for asked, _ in live) for name in plan.reviewers}
    guesses = {name: _guess(plan, name, cases, past) for name in plan.reviewers}
    lines.append(f"At least {counted(sum(least.values()), 'call')} on {counted(len(cases), 'case')}:")
    for name, guess in guesses.items():
        sent = "" if guess.tokens is None else f", about {round(least[name] * guess.tokens):,} prompt tokens"
        lines.append(f"  {record.reviewers[name].label} ({name}): {counted(least[name], 'call')}{sent}. {guess.basis}")
    if reused := len(wanted) - len(live):
        lines.append(f"{counted(reused, 'stored answer')} of old's would be reused.")
    pinned = sum(case.must_keep for case in record.cases) * bool(olds)
    most = {name: repeats[name] * len(record.cases) + pinned for name in plan.reviewers}
    return printable("\n".join([*lines, *_totals(plan, guesses, least, most), *record.notes]))


def _guess(plan: Plan, name: str, cases: Sequence[Case], past: Sequence[Record]) -> _Guess:
    identity, price = plan.record.reviewers[name], plan.prices[name]
    reviews = [
        given[0].review
        for record in past
        for other, known in record.reviewers.items()
        if (known.label, known.model) == (identity.label, identity.model) and other not in record.saved
        for given in record.answers[other].values()
        if not given[0].failed
    ]
    from_past = f"Going by {counted(len(reviews), 'past review')}."
    if identity.kind == "command":
        tokens = [review.prompt_tokens for review in reviews if review.prompt_tokens is not None]
        costs = [cost for review in reviews if (cost := price(review)) is not None]
        basis = (
            from_past if tokens or costs else "What a program sends cannot be known until it has run and reported it."
        )
        return _Guess(
            fmean(tokens) if tokens else None, fmean(costs) if costs else None, max(costs, default=None), basis
        )
    sizes = [plan.reviewers[name].estimate_tokens(case.change) for case in cases] or [0]
    replies = [review.completion_tokens for review in reviews if review.completion_tokens is not None]
    reply, longest = (round(fmean(replies)), max(replies)) if replies else _REPLY_TOKENS
    likely, most = (
        price(Review("clean", prompt_tokens=sent, completion_tokens=received))
        for sent, received in ((round(fmean(sizes)), reply), (max(sizes), longest))
    )
    guessed = f"With no past run, a reply is taken to be {reply} tokens, and at most {longest:,}."
    return _Guess(fmean(sizes), likely, most, "" if identity.kind == "rules" else from_past if replies else guessed)


def _totals(plan: Plan, guesses: dict[str, _Guess], least: dict[str, int], most: dict[str, int]) -> list[str]:
    gate, record = plan.gate, plan.record
    rounds = _LIKELY_ROUNDS if record.comparisons and not record.saved else 1
    likely = {name: min(most[name], rounds * calls) for name, calls in least.items()}
    ceiling = min(sum(most.values()), gate.max_calls or sum(most.values()))
    lines = [f"Likely about {counted(min(ceiling, sum(likely.values())), 'call')}, and at most {ceiling:,}."]
    if unknown := [record.reviewers[name].label for name, guess in guesses.items() if guess.likely is None]:
        return [*lines, f"The cost is unknown: there is no price for a review by {listed(sorted(set(unknown)))}."]
    cost = sum(likely[name] * (guess.likely or 0) for name, guess in guesses.items())
    dearest = max((guess.most or 0 for guess in guesses.values()), default=0)
    limits = [sum(most[name] * (guess.most or 0) for name, guess in guesses.items()), ceiling * dearest]
    limits += [gate.max_cost + plan.concurrency * dearest] if gate.max_cost else []
    return [*lines, f"Likely about {dollars(cost)}, and at most about {dollars(min(limits))}."]
