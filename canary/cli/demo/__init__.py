"""`canary demo`."""

import tempfile
from pathlib import Path

import click


@click.command("demo")
def command() -> None:
    """See the whole story, with no key, network or config.

    In a scratch repository, one real `git push` lands a harmless edit to a reviewer, another is blocked for weakening
    it, and a cheaper reviewer is chosen. The reviewers are scripted stand-ins, not models.

    \b
    Example:
      canary demo
    """
    from canary.cli.demo.story import story

    with tempfile.TemporaryDirectory(prefix="canary-demo-") as scratch:
        for line in story(Path(scratch).resolve()):
            click.echo(line)
