"""The files that a result is written to."""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from canary.judge.result import Result
from canary.system.errors import UsageError

STANDARD_OUTPUT = (Path("-"), Path("/dev/stdout"))


def render(form: str, result: Result, reveal: bool) -> str:
    if form == "json":
        from canary.report.saved import to_json as write
    elif form == "junit":
        from canary.report.junit import to_junit as write
    elif form == "markdown":
        from canary.report.markdown import to_markdown as write
    else:
        from canary.report.html import to_html as write
    return write(result, reveal)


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
