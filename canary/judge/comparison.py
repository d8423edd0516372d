"""Is new worse than old? Both are asked about the same cases, in rounds, until the evidence is clear."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from canary.judge import reasons
from canary.judge.defects import Defect
from canary.judge.grading import shows_noise
from canary.judge.result import Decision, Drift
from canary.judge.scores import Rate
from canary.judge.sites import Sites, of_defect
from canary.judge.tally import BUGGY, CLEAN, Standing, Tally
from canary.judge.trial import Move, Question, Role, Trial
from canary.model.answer import Answer
from canary.model.case import Case

Recorded = Mapping[Role, Mapping[str, Sequence[Answer]]]
"""A saved run's answers by case id, for a side that cannot be asked."""

_PACES = {"buggy": BUGGY, "clean": CLEAN, "noise": CLEAN}
_ROLES: tuple[Role, Role] = ("old", "new")
_WORTH_ASKING = 0.25
_DOUBTFUL = (0.1, 0.4)  # Old's early recall in this range is measured on more sites before it is believed.
_SITES_TO_WEIGH_OLD = 48


@dataclass(frozen=True)
class _Evidence:
    tallies: dict[str, Tally]
    scores: dict[str, Standing]
    defects: dict[str, Defect]
    by_defect: dict[str, Standing]

    @property
    def standings(self) -> set[Standing]:
        return {*self.scores.values(), *self.by_defect.values()}


class Comparison:
    def __init__(
        self, cases: Sequence[Case], pinned: Sequence[Case] = (), strict: bool = False, recorded: Recorded | None = None
    ) -> None:
        """With `recorded` answers, every case is asked in one round."""
        self._pinned = pinned
        self._strict = strict
        self._recorded = recorded or {}
        self._live = tuple(role for role in _ROLES if role not in self._recorded)
        self._cases = cases
        self._buggy, self._clean = Sites(cases, "bug"), Sites(cases, "clean")
        self._drawn: list[Trial] = []
        """The trials that are evidence: one for each site and label."""
        self._trials: dict[str, Trial] = {}

    @property
    def trials(self) -> list[Trial]:
        return list(self._trials.values())

    def next_round(self) -> list[Question]:
        """The questions to put now. None are left once the decision can be made."""
        if not self._trials:
            return self._first_round()
        if self._vetoes():
            return []
        if doubts := self._to_weigh_old():
            return self._draw(self._buggy.take(len(doubts), lambda case: case.id in doubts))
        evidence = self._evidence()
        if self.old_is_weak() or "blocked" in evidence.standings:
            return []
        return self._pursue(evidence)

    def old_is_weak(self) -> bool:
        """Whether old caught too few bugs to be worth comparing with, so that the floors should decide."""
        return self._old_looks_weak(errors_right=True) and not self._to_weigh_old() and not self._vetoes()

    def decide(self) -> Decision:
        evidence = self._evidence()
        blocked = [score for score, standing in evidence.scores.items() if standing == "blocked"]
        blind = sorted(defect for defect, standing in evidence.by_defect.items() if standing == "blocked")
        failures = [
            *self._vetoes(),
            *(reasons.defect_lost(defect, evidence.defects[defect].lost) for defect in blind),
            *(f"{reasons.moved(score, evidence.tallies[score])}, beyond chance." for score in blocked),
        ]
        if failures:
            flakes = tuple(case.id for case in self._flaked())
            return Decision("fail", "comparison", tuple(failures), self._drift(blocked, blind), tuple(blind), flakes)
        if evidence.standings & {"open", "unsure"} or self._errors_could_veto() or self._old_may_be_weak():
            return Decision("inconclusive", "comparison", (reasons.errors(self.trials),))
        return Decision("pass", "comparison", tuple(self._grounds(evidence)))

    def _first_round(self) -> list[Question]:
        questions = self._open(self._pinned)
        if self._recorded:
            questions += self._draw(self._buggy.take(len(self._cases)) + self._clean.take(len(self._cases)))
            return questions + self._open([case for case in self._cases if case.id not in self._trials])
        buggy = self._buggy.take(max(BUGGY.first, len(self._buggy.left)))
        return questions + self._draw(buggy + self._clean.take(CLEAN.first))

    def _pursue(self, evidence: _Evidence) -> list[Question]:
        """Sites drawn for one open question also count toward the next."""
        doubtful = {name: trial for name, defect in evidence.defects.items() if (trial := defect.to_confirm)}
        buggy: list[Case] = []
        for name, defect in evidence.defects.items():
            if evidence.by_defect[name] == "open" and name not in doubtful:
                buggy += self._buggy.take(defect.next_round, of_defect(name))
        wanted = {
            score: evidence.tallies[score].next_round(_PACES[score])
            for score, standing in evidence.scores.items()
            if standing == "open"
        }
        # A second catch at a new site confirms a first one just as a repeat would, and is evidence besides.
        for name in list(doubtful):
            if len(buggy) < wanted.get("buggy", 0) and self._buggy.left[name]:
                buggy += self._buggy.take(1, of_defect(name))
                del doubtful[name]
        buggy += self._buggy.take(wanted.get("buggy", 0) - len(buggy))
        clean = self._clean.take(wanted.get("noise", 0), shows_noise)
        clean += self._clean.take(wanted.get("clean", 0) - len(clean))
        repeats: list[Question] = [] if buggy else [(trial, "new") for trial in doubtful.values()]
        return repeats + self._draw(buggy + clean)

    def _open(self, cases: Iterable[Case]) -> list[Question]:
        questions = []
        for case in cases:
            trial = self._trials[case.id] = Trial(case, self._live, self._strict)
            for role, answers in self._recorded.items():
                for answer in answers[case.id]:
                    trial.record(role, answer)
            questions += trial.opening()
        return questions

    def _draw(self, cases: Sequence[Case]) -> list[Question]:
        questions = self._open(cases)
        self._drawn += [self._trials[case.id] for case in cases]
        return questions

    def _evidence(self) -> _Evidence:
        by_defect: dict[str, list[Trial]] = defaultdict(list)
        clean: list[Trial] = []
        for trial in self._drawn:
            (by_defect[trial.case.defect] if trial.case.expected == "bug" else clean).append(trial)
        defects = {name: Defect(trials, self._buggy.left[name] > 0) for name, trials in by_defect.items()}
        telling = [trial for defect in defects.values() for trial in defect.telling]
        tallies = {"buggy": Tally.of(trial.move for trial in telling), "clean": Tally.of(trial.move for trial in clean)}
        more = {"buggy": self._buggy.any_left(), "clean": self._clean.any_left()}
        if noise := _noise_by_site(self._drawn):
            tallies["noise"], more["noise"] = Tally.of(noise), self._clean.any_left(shows_noise)
        scores = {score: tally.standing(_PACES[score], more[score]) for score, tally in tallies.items()}
        moved = tallies["buggy"].lost + tallies["buggy"].gained
        return _Evidence(
            tallies, scores, defects, {name: each.standing(moved - each.moved) for name, each in defects.items()}
        )

    def _vetoes(self) -> list[str]:
        """What fails on a single case."""
        lost = [case for case in self._pinned if self._trials[case.id].shift == "lost"]
        return [word(cases) for word, cases in ((reasons.pinned_lost, lost), (reasons.flaked, self._flaked())) if cases]

    def _flaked(self) -> list[Case]:
        return [trial.case for trial in self.trials if trial.flaked] if self._strict else []

    def _errors_could_veto(self) -> bool:
        return (
            not any(trial.move.answered for trial in self.trials)
            or any(self._trials[case.id].move.worst < 0 for case in self._pinned)
            or (self._strict and any(answer.failed for trial in self.trials for answer in trial.new))
        )

    def _old_looks_weak(self, errors_right: bool = False) -> bool:
        recall = self._old_recall(errors_right).value
        return recall is not None and recall < _WORTH_ASKING

    def _old_may_be_weak(self) -> bool:
        """Its answers say so, but its errors could have been catches."""
        return self._old_looks_weak() and not self._old_looks_weak(errors_right=True)

    def _old_recall(self, errors_right: bool = False) -> Rate:
        """On the sites in their even order. Those drawn for one defect would skew it."""
        answers = []
        for case in self._buggy.order[:_SITES_TO_WEIGH_OLD] or [
            each for each in self._pinned if each.expected == "bug"
        ]:
            if case.id not in self._trials:
                break
            answers.append(self._trials[case.id].old[0])
        return Rate.of(answer.right or answer.failed for answer in answers if errors_right or not answer.failed)

    def _to_weigh_old(self) -> set[str]:
        recall = self._old_recall().value
        if recall is None or not (_DOUBTFUL[0] <= recall < _DOUBTFUL[1] or self._old_may_be_weak()):
            return set()
        return {case.id for case in self._buggy.order[:_SITES_TO_WEIGH_OLD]} - self._trials.keys()

    def _drift(self, blocked: Sequence[str], blind: Sequence[str]) -> tuple[Drift, ...]:
        """The kinds of loss that the failure rests on."""
        kinds = Counter[Drift]()
        for trial in self.trials:
            case = trial.case
            score = "buggy" if case.expected == "bug" else "clean"
            to_blame = score in blocked or (score == "buggy" and case.defect in blind) or case in self._pinned
            if trial.shift == "lost" and to_blame:
                wrong: Drift = "lost detections" if score == "buggy" else "more noise"
                kinds["more refusals" if trial.new[0].unusable else wrong] += 1
        drift = [kind for kind, _ in kinds.most_common()]
        return tuple(dict.fromkeys([*drift, "more noise"] if "noise" in blocked else drift))

    def _grounds(self, evidence: _Evidence) -> list[str]:
        grounds = [
            reasons.defect_thin(name, evidence.defects[name].lost)
            for name, standing in evidence.by_defect.items()
            if standing == "thin"
        ]
        for score, tally in evidence.tallies.items():
            if evidence.scores[score] == "thin":
                grounds.append(f"{reasons.moved(score, tally)}, which could be chance. No more sites could be asked.")
            elif tally.sites:
                grounds.append(f"{reasons.moved(score, tally)}.")
        return [*grounds, "No pinned case was lost."] if self._pinned else grounds


def _noise_by_site(trials: Iterable[Trial]) -> list[Move]:
    """A case and its twin share nearly all their code, so their noise is one piece of evidence."""
    sites = defaultdict(list)
    for trial in trials:
        if move := trial.noise_move:
            sites[trial.case.site].append(move)
    return [
        Move(
            _sign(each.worst for each in moves),
            _sign(each.best for each in moves),
            all(each.answered for each in moves),
        )
        for moves in sites.values()
    ]


def _sign(steps: Iterable[int]) -> int:
    return max(-1, min(1, sum(steps)))
