"""What a command reviewer runs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from canary.config.reviewer import Format


@dataclass(frozen=True)
class Program:
    label: str
    arguments: list[str]
    format: Format
    model: str | None = None
    variables: Callable[[], Mapping[str, str]] = dict
    """What it adds to the environment. A function, since keys are read only when a case is asked."""
