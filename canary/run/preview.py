"""`--dry-run`: what a job would send, with nothing sent."""

from canary.judge.defects import ENOUGH
from canary.judge.trial import Role
from canary.report.saved import digest
from canary.run.deciding import stored_answers
from canary.run.job import Job
from canary.run.replay import replay
from canary.run.store import open_store
from canary.system.git import Repository
from canary.system.text import counted, printable


def preview(job: Job, repository: Repository | None) -> str:
    with open_store(repository) as store:
        earlier, stored = replay(job, store), stored_answers(job, store)
    lines = ["Dry run: nothing was sent."]
    if earlier:
        return f"{lines[0]}\n0 calls: this very change was decided before ({earlier.status}), and would be replayed."
    questions = (job.comparison() if job.old else job.floors()).next_round()
    live = [(trial.case, role) for trial, role in questions if role == "new" or digest(trial.case) not in stored]
    live += [(case, role) for case, role in live if role == "new" and job.gate.strict]
    tokens = dict.fromkeys(job.reviewers, 0)
    for case, role in live:
        tokens[role] += job.reviewers[role].estimate_tokens(case.change)
    cases = len({trial.case.id for trial, _ in questions})
    sent = f"about {sum(tokens.values()):,} prompt tokens"
    lines.append(f"At least {counted(len(live), 'call')} on {counted(cases, 'case')}, with {sent}:")
    for role in job.reviewers:
        calls = sum(asked == role for _, asked in live)
        lines.append(f"  {_name(job, role)}: {counted(calls, 'call')}, about {tokens[role]:,} tokens")
    if reused := len(questions) - len({(case.id, role) for case, role in live}):
        lines.append(f"{counted(reused, 'stored answer')} of old's would be reused.")
    lines.append(_ceiling(job, len(live)))
    return printable("\n".join([*lines, *job.notes, *job.selection.notes]))


def _name(job: Job, role: Role) -> str:
    contender = job.parties[role].contender
    return f"{contender.identity.label} ({contender.name})"


def _ceiling(job: Job, least: int) -> str:
    limit = job.gate.max_calls
    if limit and limit < least:
        return f"gate.max_calls is {limit}, which is too few to finish."
    if job.old:
        most = 2 * len(job.reviewers) * len(job.selection.every_case)
        cause = "Disagreements add calls"
    else:
        opening = {case.id for case in job.selection.opening}
        spare = [case.defect for case in job.selection.cases if case.expected == "bug" and case.id not in opening]
        most = least + sum(min(ENOUGH - 1, spare.count(defect)) for defect in set(spare)) * (1 + job.gate.strict)
        cause = "A defect with no catch adds calls"
    most = min(most, limit or most)
    return f"{cause}, up to {most:,} in all." if most > least else "No more would follow."
