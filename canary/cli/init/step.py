"""One line of what `canary init` reports."""

from typing import Literal, NamedTuple

from canary.system.errors import Exit


class Step(NamedTuple):
    verb: Literal["found", "wrote", "added", "kept", "secret", "installed", "checked", "note", "to do", "next"]
    text: str
    exit: Exit = Exit.PASS
