"""Which reviewer answered."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Identity:
    fingerprint: str
    """Equal for two reviewers that are asked in the same way and read in the same way. Holds no secret."""
    kind: Literal["endpoint", "command", "rules"]
    label: str
    """For people: the model id, the command's name, or words that say these are rules and not a model."""
    model: str | None = None
    temperature: float | None = None
    prompt_hash: str | None = None
