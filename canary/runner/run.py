"""Is this reviewer good enough?"""

from canary.config.loading import Config
from canary.gate.result import Contender
from canary.git import Repository
from canary.review.build import build_reviewer
from canary.runner.job import Job, Party
from canary.runner.options import Options
from canary.runner.selection import current_pinned, select

WORKING_TREE = "working tree"


def run_job(config: Config, repository: Repository | None, options: Options) -> Job:
    config = options.paced(config)
    reviewer = build_reviewer(config, options.overrides)
    notes: list[str] = []
    return Job(
        selection=select(config, current_pinned(config, notes), repository, options),
        gate=options.gate(config.gate),
        concurrency=config.reviewer.concurrency,
        new=Party(Contender(WORKING_TREE, reviewer.identity), reviewer),
        notes=notes,
    )
