"""The rule, as a pure function of the record: which answers it still needs, and what it decides."""

from collections.abc import Sequence

from canary.config.gate import GateConfig
from canary.judge import betting
from canary.judge.comparison import Standing
from canary.judge.floors import Floors
from canary.judge.questions import questions
from canary.model.case import Case
from canary.model.record import Decision, Record


class Rule:
    def __init__(self, cases: Sequence[Case], gate: GateConfig, comparisons: int) -> None:
        """The comparisons of one run share `false_blocks` evenly."""
        self._gate = gate
        self._questions = questions(cases, gate.false_blocks / comparisons) if comparisons else []

    def wanted(self, record: Record) -> list[tuple[str, Case]]:
        """Whom to ask about what, next. Nothing is left once the decision can be made."""
        standings = self._standings(record)
        if floors := self._floors(record, standings):
            return floors.wanted()
        if not record.is_choice and any(each.failed for each in standings):
            return []
        return list({(name, case.id): (name, case) for each in standings for name, case in each.wanted()}.values())

    def decide(self, record: Record) -> Decision:
        standings = self._standings(record)
        if floors := self._floors(record, standings):
            decision = floors.decision()
        elif record.is_choice:
            decision = _choice(record, standings)
        else:
            decision = _against_all(record, standings)
        if decision.status != "inconclusive":
            return decision
        asked = record.comparisons[0] if record.comparisons and not record.is_choice else record.reviewers
        live = [name for name in asked if name not in record.saved]
        errors = [len(record.answers[name]) if name in record.down else _errors(record, name) for name in live]
        shared = all(errors) and 2 * min(errors) >= errors[-1]  # A stray error of old's does not excuse new's.
        outage = (shared or record.down.keys() >= {*live}) and not (record.stopped and record.answered(*live))
        reasons = (*filter(None, [record.stopped]), *decision.reasons)
        return decision.model_copy(update={"reasons": reasons, "outage": outage})

    def fails_on_stored(self, record: Record) -> list[str]:
        """The old reviewers whose stored answers stand between new and a pass, and so must be asked again."""
        stuck = (each for each in self._standings(record) if each.status != "pass" and not any(each.wanted()))
        olds = {each.comparison.old for each in stuck} - {*record.saved, *record.down}
        return [name for name in sorted(olds) if any(given[0].stored_at for given in record.answers[name].values())]

    def _standings(self, record: Record) -> list[Standing]:
        return [Standing(record, each, self._questions, self._gate) for each in record.comparisons]

    def _floors(self, record: Record, standings: list[Standing]) -> Floors | None:
        """They decide when there is no old reviewer, or when new answers and old does not."""
        new = list(record.reviewers)[-1]
        if standings:
            first = standings[0]
            if record.is_choice or first.failed or new in record.saved or new in record.down:
                return None
            old = first.comparison.old
            answering = {name: len(record.answered(name)) / max(1, len(record.answers[name])) for name in (old, new)}
            mostly_dead = first.hidden and answering[old] < 0.5 and answering[new] > 1 - self._gate.smallest_drop
            if not (old in record.down or mostly_dead):
                return None
        return Floors(record, new, self._gate)


def fewest_calls(gate: GateConfig) -> int:
    """A lower bound, for where the set is not known yet: both reviewers, agreeing on enough bugs and as many twins."""
    return 4 * betting.sites_to_rule_out([], gate.smallest_drop, 1)


def _errors(record: Record, name: str) -> int:
    return sum(answer.failed and answer.asked for given in record.answers[name].values() for answer in given)


def _against_all(record: Record, standings: list[Standing]) -> Decision:
    """One new reviewer against the previous one, and then against an older one."""
    previous, *older = standings
    deciding = next((each for each in standings if each.failed), previous)
    decision = deciding.decision()
    reasons = list(decision.reasons)
    if deciding is not previous:
        reasons.insert(0, "It is worse than the older reviewer: losses add up, even if no one of them was blocked.")
    for each in older if decision.status == "pass" else ():
        name, size = each.comparison.old, each.decision().ruled_out
        if each.status != "pass":
            cause = record.down.get(name) or record.stopped or "too many answers are missing."
            reasons.append(f"It was NOT compared with the older reviewer of {name}: {cause}")
        elif size:
            reasons.append(f"Against the older reviewer of {name}, a drop of {100 * size:g} points is ruled out.")
    worse = {decision.comparison.new: deciding.worse} if decision.comparison else {}
    return decision.model_copy(update={"reasons": tuple(reasons), "worse": worse})


def _choice(record: Record, standings: list[Standing]) -> Decision:
    """Several new reviewers against one old. It passes once each of them is settled, whichever way."""
    decisions = {each.comparison.new: each.decision() for each in standings}
    shared = [
        reason
        for reason in next(iter(decisions.values())).reasons
        if all(reason in each.reasons for each in decisions.values())
    ]
    own = {name: [reason for reason in each.reasons if reason not in shared] for name, each in decisions.items()}
    reasons = [f"{name}: {' '.join(said)}" for name, said in own.items() if said]
    reasons += [f"Each: {' '.join(shared)}"] if shared else []
    return Decision(
        status="inconclusive" if any(each.status == "inconclusive" for each in decisions.values()) else "pass",
        basis="comparison",
        comparison=record.comparisons[0],
        reasons=tuple(reasons),
        worse={each.comparison.new: each.worse for each in standings},
    )
