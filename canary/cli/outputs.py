"""The report options of `run` and `compare`, and delivering a record as they ask."""

import functools
import os
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from canary.model.record import Record
from canary.report.summary import Report
from canary.report.terminal import to_terminal
from canary.system.errors import Exit, UsageError
from canary.system.state import write_whole

STANDARD_OUTPUT = (Path("-"), Path("/dev/stdout"))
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


def deliver(record: Record, outputs: Outputs, *, subject: str | None = None, unchecked: bool = False) -> Exit:
    """Print a record and write the files asked for. `subject` names what a push changed."""
    report = Report(record, outputs.reveal, subject, unchecked, str(outputs.config_file or ""))
    text = to_terminal(report, remote=bool(os.environ.get("CI")))
    piped = any(path in STANDARD_OUTPUT for path in outputs.files.values())
    try:
        for form, path in outputs.files.items():
            content = render(form, report).encode()
            if path in STANDARD_OUTPUT:
                click.echo(content, nl=False)
            else:
                write_whole(path, content)
    finally:  # The files come first, so that `| head` cannot lose them, and a full disk cannot hide the decision.
        click.echo(text, err=piped, color=False if os.environ.get("NO_COLOR") else None)
    return Exit.PASS if record.accepted or unchecked else Exit[report.status.upper()]


def render(form: str, report: Report) -> str:
    if form == "json":
        from canary.report.result import to_json as write
    elif form == "junit":
        from canary.report.junit import to_junit as write
    elif form == "markdown":
        from canary.report.markdown import to_markdown as write
    else:
        from canary.report.html import to_html as write
    return write(report)


def check_destinations(files: Mapping[str, Path]) -> None:
    """Refuse a path that cannot be written, while that costs nothing. Creates no file or folder."""
    taken: dict[str, str] = {}
    for form, path in files.items():
        place = "-" if path in STANDARD_OUTPUT else os.path.realpath(path)
        if taken.setdefault(place, form) != form and place != os.devnull:
            raise UsageError(f"{path}: both --{taken[place]} and --{form} name it. Give each its own file.")
        try:
            obstacle = None if path in STANDARD_OUTPUT else _obstacle(path)
        except OSError as error:
            obstacle = error.strerror
        if obstacle:
            raise UsageError(f"{path}: --{form} cannot write there ({obstacle}). Name another file.")


def _obstacle(path: Path) -> str | None:
    if path.is_dir():
        return "it is a folder"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    if path.is_file() or not path.exists():
        folder = next(parent for parent in Path(os.path.realpath(path)).parents if parent.exists())
        tempfile.TemporaryFile(dir=folder).close()
    return None
