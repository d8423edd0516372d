"""The report options of `run` and `compare`, and delivering a result as they ask."""

import functools
import os
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from canary.judge.result import Result
from canary.report.files import STANDARD_OUTPUT, check_destinations, render
from canary.report.terminal import to_terminal
from canary.system.errors import Exit
from canary.system.state import write_whole

_FORMS = {
    "json": "Save the result, for scripts and for `compare run:FILE`.",
    "junit": "Write JUnit XML.",
    "markdown": "Write a job summary or a pull-request comment.",
    "html": "Write one offline page with charts.",
}


@dataclass(frozen=True)
class Outputs:
    files: Mapping[str, Path] = field(default_factory=dict)
    reveal: bool = False
    config_file: Path | str | None = None
    """As `--config` named it."""


def output_options(command: Callable[..., Exit]) -> Callable[..., Exit]:
    """Add the report options to a command, which gets them, already checked, as `outputs`."""

    @functools.wraps(command)
    def checked(reveal: bool, **options: Any) -> Exit:
        files = {form: path for form in _FORMS if (path := options.pop(form))}
        check_destinations(files)
        return command(outputs=Outputs(files, reveal, options["config_file"]), **options)

    reveal = click.option("--reveal", is_flag=True, help="Put diffs and replies in the reports.")
    decorated: Callable[..., Exit] = reveal(checked)
    for form, purpose in reversed(_FORMS.items()):
        path = click.Path(path_type=Path, readable=False)
        decorated = click.option(f"--{form}", type=path, metavar="FILE", help=purpose)(decorated)
    return decorated


def _show_options(result: Result, outputs: Outputs) -> str:
    """What `canary show` needs to find the same cases."""
    given = {"--cases": result.cases_folder, "--config": outputs.config_file}
    return " ".join(f"{flag} {shlex.quote(str(value))}" for flag, value in given.items() if value)


def deliver(result: Result, outputs: Outputs, *, subject: str | None = None, unchecked: bool = False) -> Exit:
    """Print a result and write the files asked for.

    `subject` names what changed, for the headline. `unchecked` heads the report NOT CHECKED.
    """
    report = to_terminal(
        result, outputs.reveal, subject=subject, unchecked=unchecked, show=_show_options(result, outputs)
    )
    piped = any(path in STANDARD_OUTPUT for path in outputs.files.values())
    try:
        for form, path in outputs.files.items():
            content = render(form, result, outputs.reveal).encode()
            if path in STANDARD_OUTPUT:
                click.echo(content, nl=False)
            else:
                write_whole(path, content)
    finally:  # The files come first, so that `| head` cannot lose them, and a full disk cannot hide the decision.
        click.echo(report, err=piped, color=False if os.environ.get("NO_COLOR") else None)
    return result.exit_code
