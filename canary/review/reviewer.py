"""What every kind of reviewer offers."""

from typing import Protocol

from canary.model.answer import Identity, Review
from canary.model.diff import Change
from canary.system.errors import UsageError

CHARACTERS_PER_TOKEN = 4


class ReviewerRejected(UsageError):
    """The endpoint turned down the key, the model or the request itself. Asking again cannot help."""


class ModelUnknown(ReviewerRejected):
    """The endpoint does not serve this model, or no longer does."""


class ReviewerDown(Exception):
    """No answer will come during this run: every URL is dead, or the quota is spent."""


class Reviewer(Protocol):
    @property
    def identity(self) -> Identity: ...

    async def ask(self, change: Change) -> Review:
        """Review one change. A failure of this call alone is a review with the verdict `error`."""

    def fingerprint_for(self, change: Change) -> str:
        """Equal for two reviewers if nothing that differs between them can reach the answer about this change."""

    def estimate_tokens(self, change: Change) -> int:
        """Roughly how many tokens asking would send. Sends nothing."""

    async def close(self) -> None: ...
