"""Is this reviewer good enough? The floors decide when there is no old reviewer to compare with."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from canary.config.gate import GateConfig
from canary.judge import reasons
from canary.judge.defects import ENOUGH
from canary.judge.result import Decision
from canary.judge.scores import Rate, precision
from canary.judge.trial import Question, Trial
from canary.model.case import Case


class Floors:
    def __init__(
        self,
        cases: Sequence[Case],
        pinned: Sequence[Case],
        gate: GateConfig,
        reserve: Sequence[Case] = (),
        known: Mapping[str, Trial] | None = None,
    ) -> None:
        """`reserve` has more cases, for a defect with no catch. `known` has trials that are over, by case id."""
        self._gate = gate
        self._known = known or {}
        self._reserve = reserve
        self._pinned = {case.id for case in pinned}
        self._opening: Sequence[Case] = [*pinned, *cases]
        self.trials: list[Trial] = []

    def next_round(self) -> list[Question]:
        """The questions to put now. None are left once the decision can be made."""
        questions = self._open(self._opening)
        self._opening = ()
        return questions or self._open(self._follow_ups())

    def decide(self) -> Decision:
        if failures := self._failures(errors_right=True):
            return Decision("fail", "floors", tuple(failures), lost_defects=tuple(self._blind(errors_right=True)))
        answered = any(not trial.new[0].failed for trial in self.trials)
        if not answered or self._failures(errors_right=False) or self._unrepeated() or self._follow_ups():
            return Decision("inconclusive", "floors", (reasons.errors(self.trials),))
        doubts = (reasons.uncaught(*each) for each in self._uncaught(errors_right=True).items())
        return Decision("pass", "floors", (reasons.floors_met(self._gate), *doubts))

    def _open(self, cases: Iterable[Case]) -> list[Question]:
        questions = []
        for case in cases:
            trial = Trial(case, ("new",), self._gate.strict)
            self.trials.append(trial)
            if case.id in self._known:
                trial.new += self._known[case.id].new
            else:
                questions += trial.opening()
        return questions

    def _follow_ups(self) -> list[Case]:
        """More cases of each defect with no catch, unless the reviewer has failed already."""
        if self._failures(errors_right=True):
            return []
        asked = {trial.case.id for trial in self.trials}
        unasked = [case for case in self._reserve if case.expected == "bug" and case.id not in asked]
        return [
            case
            for defect, count in self._uncaught(errors_right=False).items()
            for case in [each for each in unasked if each.defect == defect][: max(0, ENOUGH - count)]
        ]

    def _failures(self, errors_right: bool) -> list[str]:
        marks = [(trial.case, _right(trial, errors_right)) for trial in self.trials]
        recall = Rate.of(right for case, right in marks if case.expected == "bug")
        clean = Rate.of(right for case, right in marks if case.expected == "clean")
        floors = (
            ("Recall", recall, self._gate.min_recall),
            ("Precision", precision(recall, clean), self._gate.min_precision),
        )
        failures = [
            reasons.under_floor(name, rate, floor, any(trial.new[0].failed for trial in self.trials))
            for name, rate, floor in floors
            if rate.value is not None and rate.value < floor
        ]
        if blind := self._blind(errors_right):
            failures.append(reasons.blind(blind))
        if wrong := [case for case, right in marks if case.id in self._pinned and not right]:
            failures.append(reasons.pinned_wrong(wrong))
        if self._gate.strict and (flaked := [trial.case for trial in self.trials if trial.flaked]):
            failures.append(reasons.flaked(flaked))
        return failures

    def _blind(self, errors_right: bool) -> list[str]:
        return sorted(defect for defect, count in self._uncaught(errors_right).items() if count >= ENOUGH)

    def _uncaught(self, errors_right: bool) -> dict[str, int]:
        """How many cases were asked of each defect that has no catch."""
        marks = defaultdict(list)
        for trial in self.trials:
            if trial.case.expected == "bug":
                marks[trial.case.defect].append(_right(trial, errors_right))
        return {defect: len(rights) for defect, rights in marks.items() if not any(rights)}

    def _unrepeated(self) -> bool:
        """Under `strict`, an error could hide a flake."""
        return self._gate.strict and any(answer.failed for trial in self.trials for answer in trial.new)


def _right(trial: Trial, errors_right: bool) -> bool:
    return errors_right if trial.new[0].failed else trial.new[0].right
