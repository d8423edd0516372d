"""What a report says, in any format. Nothing here holds a diff, a reply or a location, and all text is one line."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from canary.judge.scores import Scores, cheapest, headline_cases, scored_cases, scores, usage
from canary.model.case import Case
from canary.model.record import Record, cause, dollars
from canary.report import tables
from canary.report.tables import Table
from canary.report.wording import duration, is_noisier, one_line
from canary.system.text import counted, listed

_CAUSES_SHOWN = 3


@dataclass(frozen=True)
class Report:
    """A record, and how it is to be shown."""

    record: Record
    reveal: bool = False
    subject: str | None = None
    """What a push changed, such as the prompt's path. None outside the hook."""
    unchecked: bool = False
    """An outage prevented a decision, and the push is let through."""
    config_file: str | None = None
    """As `--config` named it."""

    @cached_property
    def cases(self) -> list[Case]:
        """Those that are scored. With none, scores of zero would blame the reviewer for an outage."""
        return scored_cases(self.record)

    @cached_property
    def new(self) -> Scores:
        return self.scores_of(self.record.new)

    @cached_property
    def old(self) -> Scores | None:
        return self.scores_of(self.record.old) if self.record.old else None

    def scores_of(self, name: str) -> Scores:
        left_out = self.record.is_choice and name in self.record.down
        return scores(self.record, name, [] if left_out else self.cases)

    def headline_scores(self, name: str) -> Scores:
        if self.record.old:
            return self.scores_of(name)
        return scores(self.record, name, headline_cases(self.record, self.cases))

    @cached_property
    def failing(self) -> list[Case]:
        """The cases that new lost or, under the floors, got wrong. Those that the decision rests on come first."""
        record, decision = self.record, self.record.decision
        if record.is_choice:
            return []
        if record.old:
            noisy = "more noise" in decision.drift
            found = [
                case
                for case in self.cases
                if record.shift(case, decision.comparison) == "lost"
                or (noisy and is_noisier(record, case))
                or case.id in decision.flakes
            ]
        else:
            found = [case for case in self.cases if not all(a.right for a in record.answers[record.new][case.id])]
        side = "clean" if decision.drift[:1] == ("more noise",) else "bug"
        return sorted(
            found,
            key=lambda case: (
                not case.must_keep,
                case.defect not in decision.lost_defects,
                case.expected != side if record.old else case.difficulty != "plain",
            ),
        )

    @property
    def word(self) -> str:
        if self.record.accepted or self.unchecked:
            return "NOT CHECKED" if self.unchecked else "ACCEPTED"
        return "DONE" if self.record.is_choice and self.status == "pass" else self.status.upper()

    @property
    def status(self) -> str:
        return self.record.decision.status

    @property
    def headline(self) -> str:
        if self.record.is_choice:
            return one_line(self._recommendation())
        return one_line(self._comparison_headline() if self.record.old else self._floors_headline())

    @property
    def reasons(self) -> list[str]:
        given_up = [f'That is given up on purpose: "{self.record.accepted}".'] if self.record.accepted else []
        return [one_line(reason) for reason in (*self.record.decision.reasons, *given_up)]

    @property
    def tables(self) -> list[Table]:
        record = self.record
        if not self.cases:
            return []
        if record.is_choice:
            found = [tables.choice(record, self.cases)]
        elif self.old:
            found = [
                tables.before_and_after(record, self.old, self.new),
                tables.defects_lost(record, self.old, self.new),
            ]
        else:
            found = tables.one_reviewer(record, self.cases, self.headline_scores(record.new), self.new)
        return [table for table in found if table.rows]

    @property
    def facts(self) -> list[tuple[str, str]]:
        return [(name, one_line(text)) for name, text in self._facts() if text]

    @property
    def notes(self) -> list[str]:
        return [one_line(note) for note in (*self.record.notes, *self._advice())]

    @property
    def show_options(self) -> str:
        """What `canary show` needs to find the same cases."""
        given = {"--cases": self.record.cases_folder, "--config": self.config_file}
        return "".join(f" {flag} {shlex.quote(one_line(str(value)))}" for flag, value in given.items() if value)

    @property
    def commands(self) -> list[tuple[str, str]]:
        """What to do next, each with its command."""
        found = []
        if self.failing and not self.reveal and not (self.record.old and self.status == "pass"):
            lead = "Read both replies on a lost case" if self.record.old else "Read the reply on a failed case"
            found.append((lead, f"canary show {shlex.quote(one_line(self.failing[0].id))}{self.show_options}"))
        if self.subject and self.word == "FAIL" and not self.record.decision.broken:
            config = f" --config {shlex.quote(one_line(self.config_file))}" if self.config_file else ""
            found.append(("Keep this trade on purpose", f'canary accept --why "REASON"{config}'))
        return found

    @property
    def elsewhere(self) -> str | None:
        """How to see a case on another machine, whose own secret and source commit give other cases."""
        record = self.record
        case = next((case for case in self.failing if case.origin != "pinned"), None)
        if case is None or self.reveal or record.cases_folder or not record.epoch or self.status == "pass":
            return None
        fetch, rev = (f"fetch commit {record.source}, ", f" --rev {record.source}") if record.source else ("", "")
        return one_line(
            f"Case ids come from this run's secret. To see one on another machine, {fetch}set CANARY_SECRET to the "
            f"secret used here, and run `canary show {case.id} --epoch {record.epoch}{rev}{self.show_options}`. "
            "Replies stay where they were asked for: `canary compare` with `--reveal` asks again, and prints them."
        )

    def _floors_headline(self) -> str:
        claim = self.record.decision.claim
        words = {"pass": claim, "fail": "is not good enough", "inconclusive": claim}[self.status]
        doubt = "could not tell whether " if self.status == "inconclusive" else ""
        return f"{doubt}the reviewer {words}" + (f" after the change to {self.subject}" if self.subject else "")

    def _comparison_headline(self) -> str:
        record, subject = self.record, self.subject
        worse = f"{subject} made the reviewer worse" if subject else "the reviewer got worse"
        claim = {"pass": f"no sign that {worse}", "fail": worse, "inconclusive": f"could not tell whether {worse}"}
        if record.decision.broken:
            claim["fail"] = f"{subject} broke the reviewer" if subject else "the new reviewer is broken"
        elif not record.decision.drift:
            claim["fail"] = "the new reviewer was rejected"
        return f"{claim[self.status]} ({record.old} -> {record.new})"

    def _recommendation(self) -> str:
        record, best = self.record, cheapest(self.record)
        fit = [name for name, worse in record.decision.worse.items() if worse is False]
        if best == record.old:
            return f"keep {best}: of those shown to be no worse, none is known to be cheaper"
        if best:
            return f"{best} is the cheapest that is shown to be no worse than {record.old}"
        if fit:
            return f"shown to be no worse than {record.old}: {listed(fit)}. With no price, none can be recommended"
        if self.status == "inconclusive":
            return f"could not tell which is no worse than {record.old}"
        return f"none is shown to be no worse than {record.old}"

    def _facts(self) -> Iterator[tuple[str, str]]:
        record = self.record
        yield "drift", ", ".join(record.decision.drift)
        yield "cases", self._counts()
        sides = [side for side in (self.old, self.new) if side and not record.is_choice]
        if any(noise := [side.noise_per_diff for side in sides]):
            yield "noise", " -> ".join(f"{each or 0:.2f}" for each in noise) + " findings per diff away from the site"
        yield from (("error", text) for text in self._errors())
        roles = {record.old: "old", record.new: "new"} if record.old else {record.new: "reviewer"}
        yield from ((role, _describe(record, name)) for name, role in roles.items() if name and not record.is_choice)
        yield "set", record.set_id + (f", epoch {record.epoch}" if record.epoch else "")
        spent = usage(record, *record.reviewers)
        tokens = (spent.prompt_tokens or 0) + (spent.completion_tokens or 0)
        price = "dollars unknown" if spent.cost is None else dollars(spent.cost)
        amount = f"{f'{tokens:,} tokens' if tokens or spent.cost == 0 else 'tokens unknown'}, {price}"
        if record.replayed:
            yield "cost", f"no calls: replayed. It took {counted(spent.calls, 'call')}, {amount}"
        else:
            yield "cost", f"{counted(record.calls, 'call')} in {duration(record.seconds)}, {amount}"

    def _counts(self) -> str:
        record = self.record
        if record.is_choice and self.cases:
            return f"{len(self.cases)} that all answered. The table has recall and false alarms, with 95% intervals"
        asked = len(record.asked(*filter(None, (record.old, record.new))))
        shifts = Counter(record.shift(case, record.decision.comparison) for case in self.cases)
        parts = [f"{shifts['lost']} lost", f"{shifts['gained']} gained"] if record.old and self.cases else []
        others = {"flaky": shifts["flaky"], "unanswered": asked - len(self.cases)}
        parts += [f"{count} {what}" for what, count in others.items() if count]
        return f"{', '.join(parts)}, of {asked} asked" if parts else ""

    def _errors(self) -> Iterator[str]:
        record = self.record
        roles = {record.old: "old call", record.new: "new call"} if record.old else {record.new: "call"}
        causes = Counter(
            (f"{name} call" if record.is_choice else roles.get(name, f"{name} call"), cause(case, answer.review.text))
            for name, answers in record.answers.items()
            for case in record.asked(name)
            for answer in answers[case.id]
            if answer.failed and answer.asked and answer.review.text
        )
        for (noun, text), count in causes.most_common(_CAUSES_SHOWN):
            yield f"{counted(count, noun)}: {text}"
        if rest := sum(count for _, count in causes.most_common()[_CAUSES_SHOWN:]):
            yield f"{counted(rest, 'call')} with other causes"

    def _advice(self) -> Iterator[str]:
        record = self.record
        for name, answers in record.answers.items():
            if cut := sum(given[0].review.cut_off for given in answers.values()):
                yield (
                    f"The token cap was hit: {cut} of the replies of {name} were cut off, and count as malformed. "
                    "Raise max_tokens or max_completion_tokens."
                )
        if (
            record.is_choice
            and self.cases
            and (unpriced := [name for name in record.reviewers if _is_unpriced(record, name)])
        ):
            yield f"There is no price for {listed(unpriced)}. Give one under [prices], as 0 for a model that is free."
        recalls = [self.old.recall, self.new.recall] if self.old and not record.is_choice else []
        if self.status == "pass" and recalls and all(rate.total and not rate.right for rate in recalls):
            yield "Neither reviewer caught any bug, so there was nothing to lose. `canary run` shows why."
        if self.status == "fail" and not record.old:
            by_defect = self.headline_scores(record.new).by_defect
            caught = [defect for defect, rate in by_defect.items() if 2 * rate.right > rate.total]
            if caught and 3 * sum(not rate.right for rate in by_defect.values()) >= len(by_defect):
                yield (
                    "It catches some defects and none of others. If its job is narrow, such as security, "
                    f"ask only about that job: cases.defects = {json.dumps(caught)}."
                )


def _is_unpriced(record: Record, name: str) -> bool:
    return name not in record.down and usage(record, name).cost_per_review is None


def _describe(record: Record, name: str) -> str:
    identity = record.reviewers[name]
    parts = [identity.label]
    if served := [model for model in usage(record, name).served_models if model != identity.model]:
        parts[0] += f" (served as {', '.join(model[:100] for model in served[:3])})"
    if identity.kind == "endpoint":
        parts.append("temperature " + ("unset" if identity.temperature is None else f"{identity.temperature:g}"))
    if identity.prompt_hash:
        parts.append(f"prompt {identity.prompt_hash[:12]}")
    return ", ".join(parts)
