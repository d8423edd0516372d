"""What every kind of reviewer offers."""

from dataclasses import dataclass
from typing import Literal, Protocol

from canary.cases.change import Change
from canary.cases.review import Review
from canary.errors import UsageError


class ReviewerRejected(UsageError):
    """The endpoint turned down the key, the model or the request itself. Asking again cannot help."""


class ModelUnknown(ReviewerRejected):
    """The endpoint does not serve this model, or no longer does."""


class ReviewerDown(Exception):
    """No answer will come during this run: every URL is dead, or the quota is spent."""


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


class Reviewer(Protocol):
    @property
    def identity(self) -> Identity: ...

    async def ask(self, change: Change) -> Review:
        """Review one change. A failure of this call alone is a review with the verdict `error`."""

    def estimate_tokens(self, change: Change) -> int:
        """Roughly how many tokens asking would send. Sends nothing."""

    async def close(self) -> None: ...
