"""The `[cases]` table: what the reviewer is asked about."""

from typing import Literal

from pydantic import Field

from canary.system.validation import Strict

HARD_PAIRS = 340
PLAIN_PAIRS = 168
DEFAULT_PAIRS = HARD_PAIRS + HARD_PAIRS // 2


class CasesConfig(Strict):
    repo: str | None = None
    """The git repository that cases are made from. Default: the bundled fixtures."""
    rev: str | None = None
    """The commit of `repo` to read. Default: its HEAD when the epoch's set is first made."""
    dir: str | None = None
    """A ready-made set, in place of generating one."""
    rotate: Literal["daily", "weekly", "monthly", "never"] = "weekly"
    """How often the UTC calendar starts a new epoch."""
    generation: int = Field(1, ge=0)
    """Part of the epoch. `canary rotate` adds one."""
    pairs: int | None = Field(None, ge=1)
    """The size of a set, filled with variants once the sites run out. Default: up to 510, with no variants."""
    defects: list[str] = []
    """Only these defects."""
    languages: list[str] = []
    """Only these languages."""
    shapes: list[Literal["edit", "addition", "commit"]] = []
    """Make only these shapes."""
    include: list[str] = []
    """Use only files that match these gitignore patterns, even those that are left out by default."""
    exclude: list[str] = []
    """Leave out files that match these gitignore patterns."""
    struck: list[str] = []
    """Marks of the sites that are left out of every set. `canary strike` adds one."""
    templates: str | None = None
    """A folder of templates that add to, or override, the bundled ones."""
    pinned: str | None = None
    """A folder of cases that run beside the rotating ones. Losing one blocks."""
