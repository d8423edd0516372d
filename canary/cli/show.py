"""`canary show`."""

from dataclasses import replace
from pathlib import Path

import click

from canary.cli.describing import describe_pair
from canary.config.loading import working_config
from canary.report.terminal import side_by_side
from canary.report.wording import replies
from canary.run.store import open_store
from canary.sources import supply
from canary.system.git import Repository
from canary.system.text import printable


@click.command("show")
@click.argument("case")
@click.option("--cases", "folder", type=click.Path(path_type=Path), help="The folder that holds the case.")
@click.option("--config", "config_file", type=click.Path(path_type=Path), help="The config. Default: canary.toml.")
@click.option("--epoch", metavar="LABEL", help="The epoch of a set that was made on another machine.")
@click.option("--rev", metavar="COMMIT", help="The source commit of that set.")
def command(case: str, folder: Path | None, config_file: Path | None, epoch: str | None, rev: str | None) -> None:
    """Print a case with its answer and its twin, and what the reviewers last replied. Nothing is asked.

    CASE is an id from a report, the start of one, or a pinned case's name.

    \b
    Examples:
      canary show 7f3a9c21
      canary show double-charge
      canary show 7f3a --cases ../private-set
    """
    repository = Repository.here()
    config = working_config(repository, config_file)
    if epoch or rev:  # Making the set keeps it, and the kept sets are searched.
        there = replace(config, cases=config.cases.model_copy(update={"rev": rev or config.cases.rev}))
        supply.current_set(there, repository, folder, epoch)
    pair = supply.find_pair(config, repository, folder, case)
    click.echo(describe_pair(pair))
    with open_store(repository) as store:
        found = (
            (record, key) for record in store.records() for key, at in record.digests.items() if at == pair[0].digest
        )
        record, key = next(found, (None, ""))
    if record is None:
        click.echo("\nNo recent run in this clone asked about it, so there are no replies to show.")
        return
    names = f"{record.old} -> {record.new}" if record.old and not record.is_choice else ", ".join(record.reviewers)
    click.echo(printable(f"\nReplies on {pair[0].id}, from {record.decided_at:%Y-%m-%d %H:%M} UTC ({names}):\n"))
    click.echo("\n".join(side_by_side(replies(record, key))))
