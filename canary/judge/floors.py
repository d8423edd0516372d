"""Is this reviewer good enough? The floors decide when there is no old reviewer to compare with."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from canary.config.gate import GateConfig
from canary.judge import betting
from canary.judge.questions import in_order
from canary.judge.scores import Rate, precision
from canary.model.case import Case
from canary.model.record import Decision, Record, Status
from canary.system.text import counted, listed

ENOUGH = 5
"""Cases of a defect that, with no catch among them, show that a reviewer is blind to it."""

_FLOORS = {"min_recall", "min_precision"}


class Floors:
    """They judge plain cases alone: a good reviewer misses hard ones, and a real twin may hold another real bug."""

    def __init__(self, record: Record, name: str, gate: GateConfig) -> None:
        self._record, self._name, self._gate = record, name, gate
        self._answers = record.answers[name]
        self._plain = [case for case in record.cases if case.difficulty == "plain"]
        self._judged = [case for case in self._plain if case.id in self._answers]
        # A reviewer that is being adopted is in use already, so only a floor that its team chose can turn it down.
        self._floors = _FLOORS & gate.model_fields_set if record.adopting else _FLOORS
        self._floors = self._floors if self._plain else set()
        needs_chance = record.adopting or all(case.must_keep for case in self._plain)
        self._pairs = _pairs(self._plain) or _pairs(record.cases) if needs_chance else []
        self._floors = self._floors if self._floors or self._pairs else _FLOORS  # Pinned cases alone.

    def wanted(self) -> list[tuple[str, Case]]:
        if self._name in self._record.down:
            return []
        opening = set(self._record.opening)
        cases = [case for case in self._record.cases if case.id in opening and case.id not in self._answers]
        return [(self._name, case) for case in cases or self._follow_ups()]

    def decision(self) -> Decision:
        """It passes only if it would with each error counted wrong, and fails only if with each counted right."""
        if failures := list(self._failures(errors_right=True)):
            return self._decision("fail", failures)
        errors = sum(any(each.failed for each in answers) for answers in self._answers.values())
        unfinished = self._follow_ups() or not self._answers.keys() >= set(self._record.opening)
        unmeasured = errors == len(self._answers) or (errors and self._gate.strict)
        if unfinished or unmeasured or any(self._failures(errors_right=False)):
            gaps = f"Too many answers are missing to decide: {errors}, of {counted(len(self._answers), 'case')}."
            down = [f"The reviewer is not answering: {self._record.down[self._name]}"] if self._is_down else []
            return self._decision("inconclusive", down + [gaps] * bool(errors))
        return self._decision("pass", list(self._grounds()))

    @property
    def _is_down(self) -> bool:
        return self._name in self._record.down

    def _decision(self, status: Status, reasons: list[str]) -> Decision:
        sides = {case.expected for case in self._judged}
        claim = "is good enough"
        if not self._floors or (self._pairs and not self._record.adopting):
            claim = "does better than chance"
        elif len(sides) == 1:
            claim = "catches enough of these bugs" if "bug" in sides else "passes these clean cases"
        blind = tuple(self._blind(errors_right=True)) if status == "fail" else ()
        return Decision(status=status, basis="floors", reasons=tuple(reasons), claim=claim, lost_defects=blind)

    def _right(self, case: Case, errors_right: bool) -> bool:
        answer = self._answers[case.id][0]
        return errors_right if answer.failed else answer.right

    def _rates(self, errors_right: bool) -> Iterator[tuple[str, Rate, float]]:
        """Each floor that applies and that these cases can measure."""
        recall, clean = (
            Rate.of(self._right(case, errors_right) for case in self._judged if case.expected == expected)
            for expected in ("bug", "clean")
        )
        if "min_recall" in self._floors and recall.total:
            yield "recall", recall, self._gate.min_recall
        if "min_precision" in self._floors and clean.total:
            named_rate = ("precision", precision(recall, clean)) if recall.total else ("clean cases passed", clean)
            yield *named_rate, self._gate.min_precision

    def _failures(self, errors_right: bool) -> Iterator[str]:
        proviso = ", even with every error counted right" * any(self._answers[c.id][0].failed for c in self._judged)
        for name, rate, floor in self._rates(errors_right):
            if rate.value is not None and rate.value < floor:
                figure = f"{rate.value:.3g} ({rate.right}/{rate.total})"
                yield f"{name.capitalize()} is {figure}, under the floor of {floor:g}{proviso}."
        if blind := self._blind(errors_right):
            yield f"No catch in {ENOUGH} or more cases of {listed(blind)}."
        if self._floors and (wrong := self._wrong_pinned(errors_right)):
            yield f"Wrong on {named(wrong, 'pinned case')}."
        if self._gate.strict and (flakes := flaked(self._record, self._name)):
            yield flakes_reason(flakes)
        edges = self._edges(errors_right)
        if self._pairs and not self._owed_to_chance(edges) and not self._beats_chance(edges):
            yield (
                f"It does no better than chance: in {counted(len(edges), 'pair')}, it was right about both cases of "
                f"{edges.count(1)}, and wrong about both of {edges.count(-1)}."
            )

    def _grounds(self) -> Iterator[str]:
        if met := [f"{floor:g} for {name}" for name, _, floor in self._rates(errors_right=False)]:
            among = " on plain cases" * any(case.difficulty == "hard" for case in self._record.asked(self._name))
            yield f"The floors are met{among}: at least {', and '.join(met)}."
        elif self._record.adopting:
            yield "There is no earlier reviewer, and the config states no floor. Later ones are compared with this."
        else:
            yield "The floors judge plain cases, and there are none here."
        for defect, count in self._uncaught(errors_right=True).items():
            doubt = f" It takes {ENOUGH} to tell a blind spot from chance." * (count < ENOUGH)
            yield f"No catch in {counted(count, 'case')} of {defect}.{doubt}"
        if wrong := self._wrong_pinned(errors_right=True):
            yield f"Wrong on {named(wrong, 'pinned case')}."

    def _wrong_pinned(self, errors_right: bool) -> list[Case]:
        return [case for case in self._judged if case.must_keep and not self._right(case, errors_right)]

    def _follow_ups(self) -> list[Case]:
        """More cases of each defect with no catch, and more pairs while it may be guessing, unless it has failed."""
        if any(self._failures(errors_right=True)):
            return []
        unasked = [case for case in self._plain if case.expected == "bug" and case.id not in self._answers]
        more = [
            case
            for defect, count in (self._uncaught(errors_right=False) if self._floors else {}).items()
            for case in [each for each in unasked if each.defect == defect][: max(0, ENOUGH - count)]
        ]
        edges = self._edges(errors_right=False)
        pairs = self._pairs[len(edges) :][: self._owed_to_chance(edges)]
        return more + [case for pair in pairs for case in pair if case.id not in self._answers and case not in more]

    def _blind(self, errors_right: bool) -> list[str]:
        uncaught = self._uncaught(errors_right) if self._floors else {}
        return sorted(defect for defect, count in uncaught.items() if count >= ENOUGH)

    def _uncaught(self, errors_right: bool) -> dict[str, int]:
        """How many cases were asked of each defect that has no catch."""
        marks = defaultdict(list)
        for case in self._judged:
            if case.expected == "bug":
                marks[case.defect].append(self._right(case, errors_right))
        return {defect: len(rights) for defect, rights in marks.items() if not any(rights)}

    def _edges(self, errors_right: bool) -> list[int]:
        """For each pair: 1 if both answers are right, -1 if both are wrong. Guessing averages no more than 0."""
        edges = []
        for pair in self._pairs:
            if not all(case.id in self._answers for case in pair):
                break
            edges.append(sum(self._right(case, errors_right) for case in pair) - 1)
        return edges

    def _owed_to_chance(self, edges: list[int]) -> int:
        """How many more pairs to ask, while it is neither shown to beat chance nor shown not to."""
        losses, drop, pairs = [-edge for edge in edges], self._gate.smallest_drop, len(self._pairs)
        if len(edges) == pairs or betting.shows_loss(losses, drop, betting.MISS, pairs):
            return 0
        return betting.sites_to_rule_out(losses, drop, pairs)

    def _beats_chance(self, edges: list[int]) -> bool:
        """Where the pairs ran out first, the nearer of chance and `smallest_drop` above it is believed."""
        drop = self._gate.smallest_drop
        shown = betting.shows_loss([-edge for edge in edges], drop, betting.MISS, len(self._pairs))
        return shown or sum(edges) > len(edges) * drop / 2


def _pairs(cases: Sequence[Case]) -> list[tuple[Case, Case]]:
    """Each site's bug with a clean case: its twin, wherever a set has twins."""
    place = {case.id: number for number, case in enumerate(cases)}
    buggy, clean = (sorted(in_order(cases, side), key=lambda case: place[case.id]) for side in ("bug", "clean"))
    return list(zip(buggy, clean, strict=False))


def flaked(record: Record, name: str) -> list[Case]:
    """The cases that a reviewer was right about once, and wrong about once."""
    given = record.answers[name]
    return [case for case in record.asked(name) if len({each.right for each in given[case.id] if not each.failed}) > 1]


def flakes_reason(cases: Sequence[Case]) -> str:
    return f"Asking twice gave two answers on {named(cases, 'case')}, and `strict` allows none."


def named(cases: Sequence[Case], noun: str) -> str:
    """A generated case's site is private, and a pinned one's is the name that its author gave it."""
    names = [f"{case.id} ({case.site})" if case.origin == "pinned" else case.id for case in cases]
    return f"{counted(len(cases), noun)}: {listed(names)}"
