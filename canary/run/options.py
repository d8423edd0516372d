"""What the command line can change about a run or a comparison."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from canary.config.gate import GateConfig
from canary.config.loading import Config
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

    def paced(self, config: Config) -> Config:
        """With `--concurrency` in it, since a reviewer allows for a server that takes one call at a time."""
        concurrency = self.concurrency or config.reviewer.concurrency
        return replace(config, reviewer=config.reviewer.model_copy(update={"concurrency": concurrency}))
