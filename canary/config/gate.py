"""The `[gate]`, `[accepted]` and `[prices]` tables: what counts as passing, and what it may cost."""

from typing import Literal

from pydantic import Field

from canary.system.validation import Strict


class GateConfig(Strict):
    false_blocks: float = Field(0.01, gt=0, le=0.5)
    """The most that a harmless change risks being blocked, over all of the gate's questions together."""
    smallest_drop: float = Field(0.15, ge=0.01, le=0.9)
    """The loss of recall that a pass rules out. Larger is cheaper."""
    min_recall: float = Field(0.9, ge=0, le=1)
    """The floor for the share of plain bugs caught."""
    min_precision: float = Field(0.9, ge=0, le=1)
    """The floor for the share of alarms that are right."""
    on_inconclusive: Literal["warn", "block"] = "warn"
    """What the hook does in an outage that hits both reviewers."""
    require_location: bool = True
    """Whether a catch must name the defect's place."""
    strict: bool = False
    """Ask about every case twice, and reject on any flake."""
    against: str | None = None
    """The older revision that the hook also compares with. Default: one found in git's history."""
    max_calls: int | None = Field(None, ge=1)
    """The most calls for one decision. One that needs more is inconclusive."""
    max_cost: float | None = Field(None, gt=0)
    """The most dollars for one decision. One that needs more is inconclusive."""
    deadline: float = Field(1800, gt=0, allow_inf_nan=False)
    """Seconds for all the calls of one decision, waits for rate limits included, and for making its set."""


class Accepted(Strict):
    reviewer: str
    """The fingerprint of the one reviewer that is wanted, even if it is worse."""
    why: str
    """The reason, for whoever reviews the change."""


class Price(Strict):
    input: float = Field(ge=0)
    """Dollars per million tokens sent."""
    output: float = Field(ge=0)
    """Dollars per million tokens received."""
