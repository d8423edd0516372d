"""`canary accept`."""

import tempfile
from contextlib import suppress
from pathlib import Path

import click

from canary.config.editing import set_keys
from canary.config.loading import Config, load_config, working_config
from canary.config.source import ConfigSource
from canary.config.watch import watched_files
from canary.review.build import build_reviewer
from canary.system.errors import UsageError
from canary.system.git import CommitTree, Repository
from canary.system.text import printable


@click.command("accept")
@click.option("--why", required=True, metavar="TEXT", help="The reason, for whoever reviews the change.")
@click.option("--config", "config_file", type=click.Path(path_type=Path), help="The config. Default: canary.toml.")
def command(why: str, config_file: Path | None) -> None:
    """Record in the config that the working tree's reviewer is wanted, even if it is worse.

    The push that holds this record lands, and says what was given up. Any further edit is judged again, and is
    compared with no reviewer older than this one.

    \b
    Example:
      canary accept --why "less noise" && git commit -am 'Accept a quieter reviewer'
    """
    repository = Repository.here()
    config = working_config(repository, config_file)
    if not config.exists or repository is None or not config.folder.is_relative_to(repository.root):
        raise UsageError("This repository has no config to record that in. Run `canary init` first.")
    if not why.strip():
        raise UsageError("--why is empty. Say what the change is worth.")
    reviewer = build_reviewer(_as_committed(repository, config)).identity
    file = config.folder / Path(config.source.file).name
    set_keys(file, "accepted", {"reviewer": reviewer.fingerprint[:16], "why": why.strip()})
    click.echo(printable(f"Accepted {reviewer.label} as it now stands. Commit {config.source.file} with it, and push."))


def _as_committed(repository: Repository, config: Config) -> Config:
    """The hook sees files as git stores them: with its line ends, and without those that it ignores."""
    with tempfile.TemporaryDirectory() as scratch:
        index = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
        repository.run("read-tree", repository.run("write-tree"), environment=index)
        repository.run("add", "--update", environment=index)
        for path in watched_files(config.source):
            with suppress(UsageError):  # It is ignored, or in a submodule.
                repository.run("--literal-pathspecs", "add", "--", path, environment=index)
        tree = CommitTree(repository, repository.run("write-tree", environment=index))
    return load_config(ConfigSource(tree, config.source.file, config.source.table), repository.root)
