"""Is this reviewer good enough?"""

from canary.config.loading import Config
from canary.judge.result import Contender
from canary.review.build import build_reviewer
from canary.run.job import Job, Party
from canary.run.options import Options
from canary.run.selection import current_pinned, select
from canary.system.git import Repository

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
