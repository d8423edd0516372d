"""What the command line can change about a run or a comparison."""

from dataclasses import dataclass, field
from pathlib import Path

from canary.config.gate import GateConfig
from canary.review.build import Overrides


@dataclass(frozen=True)
class Options:
    cases: Path | None = None
    pairs: int | None = None
    overrides: Overrides = field(default_factory=Overrides)
    concurrency: int | None = None
    strict: bool = False
    fresh: bool = False

    def gate(self, configured: GateConfig) -> GateConfig:
        return configured.model_copy(update={"strict": True}) if self.strict else configured
