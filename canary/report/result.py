"""The report as JSON, for scripts and for `compare run:FILE`."""

import json
from collections import Counter
from dataclasses import asdict
from datetime import datetime
from typing import Any

from canary import __version__
from canary.judge.scores import Rate, cheapest, usage
from canary.model.answer import Answer
from canary.model.case import Case
from canary.model.record import RESULT_FORMAT
from canary.report.summary import Report
from canary.report.wording import is_noisier

_ABOUT_A_CASE = ("pair", "expected", "defect", "language", "shape", "evidence", "origin", "difficulty", "digest")


def to_json(report: Report) -> str:
    record, decision = report.record, report.record.decision
    scores = report.headline_scores(record.new)
    result = {
        "format": RESULT_FORMAT,
        **decision.model_dump(include={"status", "basis", "reasons", "drift", "lost_defects", "flakes", "ruled_out"}),
        "recall": scores.recall.value,
        "precision": scores.precision.value,
        "pair_accuracy": scores.pair_accuracy.value,
        "notes": report.notes,
        "set": record.set_id,
        "epoch": record.epoch,
        "source": record.source,
        "cases_folder": record.cases_folder and str(record.cases_folder),
        "require_location": record.require_location,
        "version": __version__,
        "decided_at": record.decided_at,
        "replayed": record.replayed,
        "seconds": round(record.seconds, 3),
        "calls": record.calls,
        "cost": 0.0 if record.replayed else usage(record, *record.reviewers).cost,
        "new": _reviewer(report, record.new),
        "old": record.old and _reviewer(report, record.old),
        "cases": [_case(report, case) for case in record.asked(record.new)],
    }
    if record.is_choice:
        result |= {
            "reviewers": [_candidate(report, name) for name in record.reviewers],
            "recommended": cheapest(record),
        }
    return json.dumps(result, indent=2, default=datetime.isoformat) + "\n"


def _reviewer(report: Report, name: str) -> dict[str, Any]:
    record, headline, scores = report.record, report.headline_scores(name), report.scores_of(name)
    groups = ("by_defect", "by_origin", "by_difficulty", "by_size")
    return {
        "name": name,
        "reviewer": asdict(record.reviewers[name]),
        **{key: _rate(getattr(headline, key)) for key in ("recall", "precision", "pair_accuracy", "clean")},
        **{key: {group: _rate(rate) for group, rate in getattr(scores, key).items()} for key in groups},
        "noise_per_diff": scores.noise_per_diff,
        "outcomes": Counter(given[0].outcome for given in record.answers[name].values()),
        "usage": asdict(usage(record, name)),
    }


def _candidate(report: Report, name: str) -> dict[str, Any]:
    record, scores = report.record, report.scores_of(name)
    return {
        "name": name,
        "recall": scores.recall.value,
        "cost": usage(record, name).cost_per_review,
        "worse": record.decision.worse.get(name, False),
        "scores": _reviewer(report, name),
    }


def _rate(rate: Rate) -> dict[str, Any]:
    return {**asdict(rate), "value": rate.value, "interval": [round(end, 4) for end in rate.interval]}


def _case(report: Report, case: Case) -> dict[str, Any]:
    record = report.record
    new, old = record.answers[record.new][case.id], record.answers.get(record.old or "", {}).get(case.id)
    fields: dict[str, Any] = {
        "id": case.id,
        "outcome": new[0].outcome,
        **{name: getattr(case, name) for name in _ABOUT_A_CASE},
        "shift": record.shift(case, record.decision.comparison),
        "answers": [_answer(each, report.reveal) for each in new],
    }
    if old:
        old_answers = [_answer(each, report.reveal) for each in old]
        fields |= {"old_outcome": old[0].outcome, "old_answers": old_answers, "noisier": is_noisier(record, case)}
    if report.reveal:
        fields |= {"diff": case.change.diff, "location": case.location and case.location.as_data()}
    return fields


def _answer(answer: Answer, reveal: bool) -> dict[str, Any]:
    review = answer.review
    fields: dict[str, Any] = {
        "outcome": answer.outcome,
        "verdict": review.verdict,
        "noise": answer.noise,
        "served_model": review.served_model,
        "seconds": round(review.seconds, 3),
        "cost": review.cost,
        "stored_at": answer.stored_at,
    }
    if reveal:
        fields |= {"reply": review.text, "findings": [asdict(each) for each in review.findings]}
    return fields
