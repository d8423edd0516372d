"""Is new worse than old? What the record shows of one comparison, and which answers it still needs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from canary.config.gate import GateConfig
from canary.judge import betting
from canary.judge.floors import ENOUGH, flaked, flakes_reason, named
from canary.judge.questions import Question
from canary.model.answer import Answer
from canary.model.case import Case
from canary.model.record import Comparison, Decision, Drift, Record, Status
from canary.system.text import counted, listed

_ROUND = range(3, 25)  # sites: a small round wastes time, and a large one calls
_LEAD_TO_PURSUE = 0.25  # of a defect's sites so far


class Evidence:
    """One question, on as many of its sites, from the start, as both reviewers were asked."""

    def __init__(self, question: Question, record: Record, comparison: Comparison, drop: float) -> None:
        self.question, self._drop = question, drop
        self.accusing: list[int] = []
        self.clearing: list[int] = []
        """New less old at each site. No answer is a wrong one, but old's errors can only offset new's."""
        self.lost: list[Case] = []
        self.reached = self.unanswered = self.caught = self._dropped = 0
        olds, news = (record.answers[name] for name in comparison)
        for case in question.sites:
            old, new = olds.get(case.id), news.get(case.id)
            if not old or not new or not (old[0].asked and new[0].asked):
                break
            self.reached += 1
            self._weigh(case, old[0], new[0], live=comparison.old not in record.saved)
        sites = len(question.sites)
        self.blocked = question.risk > 0 and betting.shows_loss(self.accusing, drop, question.risk, sites)

    def _weigh(self, case: Case, old: Answer, new: Answer, live: bool) -> None:
        self.caught += new.right
        self.unanswered += old.failed or new.failed
        if (step := self._step(old, new)) is None:
            return
        self._dropped += new.failed and step < 0
        offsets = old.failed and step > 0 and self._dropped > 0
        self._dropped -= offsets
        if offsets or not old.failed:
            self.clearing.append(step)
        if not new.failed or (live and not old.failed):  # Or it could be an outage.
            self.accusing.append(step)
            self.lost += [case] * (step < 0)

    def _step(self, old: Answer, new: Answer) -> int | None:
        if self.question.subject != "noise":
            return new.right - old.right
        return None if old.noise is None or new.noise is None else (old.noise > new.noise) - (old.noise < new.noise)

    @cached_property
    def owed(self) -> int:
        """How many more sites it would take, at the least, to settle the question."""
        if self.question.subject == "noise" and not self.clearing:
            return 0  # These replies do not list findings.
        if self.question.subject != "defect":
            return betting.sites_to_rule_out(self.clearing, self._drop, len(self.question.sites))
        if self.suspect:
            return len(self.lost)
        return int(not self.caught and self.reached < ENOUGH)

    @property
    def suspect(self) -> bool:
        """Whether a defect looks lost so far."""
        return len(self.lost) - self.caught >= max(1, _LEAD_TO_PURSUE * self.reached)

    @property
    def next_sites(self) -> Sequence[Case]:
        least = 1 if self.question.subject == "defect" else _ROUND[0]
        count = self.owed and min(max(self.owed, least), _ROUND[-1])
        return self.question.sites[self.reached : self.reached + count]

    @property
    def hidden(self) -> bool:
        """Whether it is unsettled, and so many answers are missing that they alone could hide the loss."""
        return self.question.subject != "defect" and self.owed > 0 and self.unanswered >= self._drop * self.reached

    @cached_property
    def ruled_out(self) -> float | None:
        return betting.ruled_out(self.clearing, self._drop, len(self.question.sites))

    @property
    def moved(self) -> str:
        lost, gained, sites = len(self.lost), self.accusing.count(1), len(self.accusing)
        if self.question.subject == "noise":
            return f"Noise rose on {lost} of {counted(sites, 'clean case')} and fell on {gained}"
        kind = self.question.defect or ("buggy" if self.question.subject == "recall" else "clean")
        return f"New lost {lost} of {counted(sites, f'{kind} case')} and gained {gained}"


class Standing:
    """One comparison, as far as the record goes."""

    def __init__(self, record: Record, comparison: Comparison, questions: Sequence[Question], gate: GateConfig) -> None:
        self.comparison, self._record, self._gate = comparison, record, gate
        self._old, self._new = (record.answers[name] for name in comparison)
        self._evidence = [Evidence(each, record, comparison, gate.smallest_drop) for each in questions]
        self._pinned = [case for case in record.cases if case.must_keep]
        self._lost_pinned = [case for case in self._pinned if self._looks_lost(case) and not self._to_repeat(case)]
        self._flaked = flaked(record, comparison.new) if gate.strict else []
        self.broken = comparison.new in record.down and comparison.old not in (*record.down, *record.saved)
        self.failed = bool(self.broken or self._lost_pinned or self._flaked or self._blocked)

    def wanted(self) -> Iterator[tuple[str, Case]]:
        """Whom to ask about what, next."""
        record = self._record
        if self.failed or not record.down.keys().isdisjoint(self.comparison):
            return
        cases = record.cases if record.saved else [*self._pinned, *(c for e in self._evidence for c in e.next_sites)]
        yield from ((name, case) for case in cases for name in self.comparison if case.id not in record.answers[name])
        yield from ((name, case) for case in self._pinned for name in self._to_repeat(case))

    @property
    def status(self) -> Status:
        if self.failed:
            return "fail"
        unfinished = self.hidden or any(each.next_sites for each in self._evidence)
        unsure = any(self._pinned_unsure(case) for case in self._pinned) or not self._record.answered(*self.comparison)
        unrepeated = self._gate.strict and any(each.failed for answers in self._new.values() for each in answers[1:])
        return "inconclusive" if unfinished or unsure or unrepeated else "pass"

    @property
    def hidden(self) -> bool:
        return any(each.hidden and not each.next_sites for each in self._evidence)

    @property
    def worse(self) -> bool | None:
        if (
            self.status == "pass"
            and self._evidence
            and not any(e.owed and not e.question.defect for e in self._evidence)
        ):
            return False
        return self.failed or None

    def decision(self) -> Decision:
        status = self.status
        reasons = {"fail": self._failures, "pass": self._grounds, "inconclusive": self._gaps}[status]
        recall = next((each for each in self._evidence if each.question.subject == "recall"), None)
        return Decision(
            status=status,
            basis="comparison",
            comparison=self.comparison,
            reasons=(*reasons(), *self._missed_by_both()),
            drift=self._drift(),
            lost_defects=tuple(each.question.defect for each in self._blocked if each.question.defect),
            flakes=tuple(case.id for case in self._flaked),
            ruled_out=recall.ruled_out if recall and status == "pass" else None,
            broken=self.broken or any(self._mostly_unanswered(each) for each in self._blocked),
        )

    @property
    def _blocked(self) -> list[Evidence]:
        return [each for each in self._evidence if each.blocked]

    def _looks_lost(self, case: Case) -> bool:
        old, new = self._old.get(case.id), self._new.get(case.id)
        if not old or not new or not all(each.right for each in old) or any(each.right for each in new):
            return False
        return all(each.asked and not (each.failed and self.comparison.old in self._record.saved) for each in new)

    def _to_repeat(self, case: Case) -> list[str]:
        """A pinned case is lost only if both reviewers stand by their answers."""
        live = (name for name in self.comparison if name not in self._record.saved)
        return [name for name in live if self._looks_lost(case) and len(self._record.answers[name][case.id]) < 2]

    def _pinned_unsure(self, case: Case) -> bool:
        """Whether missing answers could hide its loss."""
        old, new = self._old.get(case.id, []), self._new.get(case.id, [])
        return not any(each.right for each in new) and all(each.right or each.failed for each in old)

    def _mostly_unanswered(self, evidence: Evidence) -> bool:
        return 2 * sum(self._new[case.id][0].failed for case in evidence.lost) > len(evidence.lost)

    def _failures(self) -> Iterator[str]:
        if self.broken:
            yield f"The old reviewer answers, and the new one does not: {self._record.down[self.comparison.new]}"
        if self._lost_pinned:
            yield f"Lost {named(self._lost_pinned, 'pinned case')}."
        if self._flaked:
            yield flakes_reason(self._flaked)
        for each in sorted(self._blocked, key=lambda each: not each.question.defect):
            if each.question.defect and not each.caught:
                yield f"New no longer catches {each.question.defect}: {len(each.lost)} cases lost, none caught."
            else:
                silence = " It gave no answer on most of those." if self._mostly_unanswered(each) else ""
                yield f"{each.moved}, beyond chance.{silence}"

    def _drift(self) -> tuple[Drift, ...]:
        """The kinds of loss that a failure rests on, the commonest first."""
        kinds = Counter[Drift]({"more refusals": int(self.broken)})
        for case in {c.id: c for c in (*self._lost_pinned, *(c for e in self._blocked for c in e.lost))}.values():
            answer = self._new[case.id][0]
            wrong: Drift = "lost detections" if case.expected == "bug" else "more noise"
            kinds["more refusals" if answer.unusable or answer.failed else wrong] += 1
        return tuple(kind for kind, count in kinds.most_common() if count)

    def _gaps(self) -> Iterator[str]:
        for role, name in self.comparison._asdict().items():
            if name in self._record.down:
                yield f"The {role} reviewer is not answering: {self._record.down[name]}"
        old, new = (sum(any(a.failed for a in each) for each in side.values()) for side in (self._old, self._new))
        if old or new:
            asked = counted(len(self._new), "case")
            yield f"Too many answers are missing to decide: {old} from old and {new} from new, of {asked}."

    def _grounds(self) -> Iterator[str]:
        defects = [each for each in self._evidence if each.question.defect]
        for each in self._evidence:
            if not each.question.defect and (each.clearing or each.question.subject != "noise"):
                yield f"{each.moved}. {self._reach(each)}"
        for each in defects:
            if each.suspect and len(each.lost) > 1:
                yield f"{each.moved}. It caught {each.caught or 'none'}, but there are too few such sites to block on."
        if shallow := [each.question.defect for each in defects if not each.question.risk]:
            which = "any one defect" if len(shallow) == len(defects) else listed(shallow)
            yield f"The set has too few sites to show the loss of {which} alone."
        if self._pinned:
            yield "No pinned case was lost."

    def _reach(self, evidence: Evidence) -> str:
        subject = evidence.question.subject
        change = "drop in recall" if subject == "recall" else f"rise in {subject}"
        if evidence.ruled_out is None:
            return f"The set is too small to rule out any {change}."
        size = f"a {change} of {100 * evidence.ruled_out:g} points or more"
        return f"The set ran out, so that rules out only {size}." if evidence.owed else f"That rules out {size}."

    def _missed_by_both(self) -> Iterator[str]:
        sides = ((case, self._old.get(case.id), self._new.get(case.id)) for case in self._pinned)
        wrong = [case for case, old, new in sides if old and new and not any(a.right or a.failed for a in old + new)]
        if wrong:
            yield f"Old and new are both wrong on {named(wrong, 'pinned case')}."
