"""`canary init`."""

from typing import Any

import click

from canary.system.errors import Exit, UsageError
from canary.system.git import Repository
from canary.system.text import printable


@click.command("init")
@click.option("--base-url", metavar="URL", help="The reviewer's OpenAI-compatible endpoint.")
@click.option("--model", metavar="ID", help="The exact model id.")
@click.option("--api-key-env", metavar="NAME", help="The variable that holds the endpoint's key.")
@click.option("--prompt", metavar="FILE", help="The reviewer's Jinja2 prompt.")
@click.option("--workflow", metavar="FILE", help="The GitHub workflow that reviews. Default: the one that is found.")
@click.option("--job", metavar="ID", help="The workflow's job that reviews.")
@click.option("--step", metavar="NAME", multiple=True, help="Its step. Repeat this for the steps that prepare for it.")
@click.option("--preset", type=click.Choice(["pr-agent"]), help="Test this tool, in place of a prompt.")
@click.option("--bundled-prompt", is_flag=True, help="Go on with the bundled prompt if no reviewer is found.")
@click.option(
    "--own-code/--no-own-code",
    default=None,
    help="Take the cases from this repository, and so send the reviewer its code. Default: yes, if it is large enough.",
)
@click.option("--native", is_flag=True, help="Install a plain git hook, without pre-commit.")
@click.option("--yes", "-y", is_flag=True, help="Ask nothing.")
def command(native: bool, bundled_prompt: bool, own_code: bool | None, yes: bool, **flags: Any) -> Exit:
    """Guard this repository: write the config, make the secret, install the hook.

    It is safe to run again, and each teammate runs it once in their clone.
    It calls no model but one that you name, or that your workflow calls.

    \b
    Examples:
      canary init
      canary init --yes --base-url http://127.0.0.1:11434/v1 \\
          --model qwen2.5-coder:7b --prompt prompts/review.j2
    """
    from canary.cli.init.steps import Wishes, set_up
    from canary.report.terminal import wrapped

    repository = Repository.here()
    if repository is None:
        raise UsageError("This folder is not in a git working tree. Run `git init`, then `canary init`.")
    code = Exit.PASS
    steps = [int(name) if name.isdecimal() else name for name in flags["step"]]
    flags["step"] = steps[0] if len(steps) == 1 else steps
    given = {key: value for key, value in flags.items() if value}
    for step in set_up(repository, given, Wishes(native, bundled_prompt, own_code), _take_default if yes else _ask):
        click.echo("\n".join(wrapped(step.text, f"{step.verb:<11}")))
        code = code or step.exit
    return code


def _take_default(question: str, default: str) -> str:
    return default


def _ask(question: str, default: str) -> str:
    try:
        return str(click.prompt(printable(question), default=default, show_default=bool(default)))
    except click.Abort as error:
        if isinstance(error.__context__, EOFError):
            raise UsageError("\nNo answer came on standard input. Pass --yes to ask nothing.") from None
        raise
