"""The `[gate]` table: what counts as passing."""

from typing import Literal

from pydantic import Field

from canary.system.validation import Strict


class GateConfig(Strict):
    min_recall: float = Field(0.9, ge=0, le=1)
    """The floor for the share of bugs caught."""
    min_precision: float = Field(0.9, ge=0, le=1)
    """The floor for the share of alarms that are right."""
    on_inconclusive: Literal["warn", "block"] = "warn"
    """What the hook does when it cannot tell."""
    require_location: bool = True
    """Whether a catch must name the defect's place."""
    strict: bool = False
    """Ask about every case twice, and reject on any flake."""
    against: str | None = None
    """An accepted revision for the hook to compare with, in place of the remote tip."""
    max_calls: int | None = Field(None, ge=1)
    """The most calls for one decision. One that needs more is inconclusive."""
    deadline: float = Field(1800, gt=0, allow_inf_nan=False)
    """Seconds for all the calls of one decision, waits for rate limits included."""
