"""The sentences that explain a decision."""

from collections.abc import Sequence

from canary.config.gate import GateConfig
from canary.judge.defects import ENOUGH
from canary.judge.scores import Rate
from canary.judge.tally import Tally
from canary.judge.trial import Trial
from canary.model.case import Case
from canary.system.text import counted, listed


def floors_met(gate: GateConfig) -> str:
    return f"The floors are met: at least {gate.min_recall:g} for recall, and {gate.min_precision:g} for precision."


def under_floor(name: str, rate: Rate, floor: float, errors: bool) -> str:
    proviso = ", even with every error counted right" if errors else ""
    return f"{name} is {rate.value:.3g} ({rate.right}/{rate.total}), under the floor of {floor:g}{proviso}."


def blind(defects: Sequence[str]) -> str:
    return f"No catch in {ENOUGH} or more cases of {listed(defects)}."


def uncaught(defect: str, cases: int) -> str:
    return f"No catch in {counted(cases, 'case')} of {defect}. It takes {ENOUGH} to tell a blind spot from chance."


def pinned_wrong(cases: Sequence[Case]) -> str:
    return f"Wrong on {named(cases, 'pinned case')}."


def pinned_lost(cases: Sequence[Case]) -> str:
    return f"Lost {named(cases, 'pinned case')}."


def flaked(cases: Sequence[Case]) -> str:
    return f"Asking twice gave two answers on {named(cases, 'case')}, and `strict` allows none."


def defect_lost(defect: str, lost: int) -> str:
    return f"New no longer catches {defect}: {counted(lost, 'case')} lost, none caught."


def defect_thin(defect: str, lost: int) -> str:
    return f"New caught no {defect} and lost {counted(lost, 'case')} of it. The set has too few such sites to tell why."


def moved(score: str, tally: Tally) -> str:
    if score == "noise":
        return f"Noise rose on {tally.lost} of {counted(tally.sites, 'site')} and fell on {tally.gained}"
    return f"New lost {tally.lost} of {counted(tally.sites, f'{score} case')} and gained {tally.gained}"


def errors(trials: Sequence[Trial]) -> str:
    sides = {
        "old": sum(any(each.failed for each in trial.old) for trial in trials),
        "new": sum(any(each.failed for each in trial.new) for trial in trials),
    }
    compared = any(trial.old for trial in trials)
    gaps = [f"{n} from {side}" if compared else str(n) for side, n in sides.items() if n]
    if not gaps:
        return "The run stopped before there was enough evidence to decide."
    return f"Too many answers are missing to decide: {' and '.join(gaps)}, of {counted(len(trials), 'case')}."


def _case_name(case: Case) -> str:
    """A generated case's site is private, and a pinned one's is the name that its author gave it."""
    return f"{case.id} ({case.site})" if case.evidence == "pinned" else case.id


def named(cases: Sequence[Case], noun: str) -> str:
    return f"{counted(len(cases), noun)}: {listed([_case_name(case) for case in cases])}"
