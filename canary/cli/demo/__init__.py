"""`canary demo`."""

import tempfile
from pathlib import Path

import click


@click.command("demo")
def command() -> None:
    """See the whole story, with no key, network or config.

    In a scratch repository, one real `git push` lands a harmless edit to a reviewer, and another is blocked for
    weakening it. That reviewer is a file of lint rules, not a model.

    \b
    Example:
      canary demo
    """
    from canary.cli.demo.story import story

    with tempfile.TemporaryDirectory(prefix="canary-demo-") as scratch:
        for line in story(Path(scratch).resolve()):
            click.echo(line)
