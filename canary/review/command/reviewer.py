"""Asking a program about a change: a scratch checkout, perhaps a pull request, and the reading of what comes back."""

import asyncio
import socket
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from secrets import token_hex
from typing import TypeVar

from canary.config.reviewer import ReviewerConfig
from canary.model.answer import Identity, Review
from canary.model.diff import Change
from canary.review.command.checkout import Checkout, Checkouts
from canary.review.command.program import Output, Program, Session
from canary.review.files import ReviewerFiles
from canary.review.github import runner
from canary.review.github.pull import Post, PullRequest
from canary.review.replies.reading import ReplyReader
from canary.review.reviewer import CHARACTERS_PER_TOKEN
from canary.review.secrecy import Secrets
from canary.system import limits

_SHELLS_OWN_STATUSES = 126  # and above: it could not start, or a signal ended it
_LAST_WORDS = 300  # characters

Value = TypeVar("Value")


class CommandReviewer:
    def __init__(self, settings: ReviewerConfig, program: Program, files: ReviewerFiles) -> None:
        self.program = program
        self._seconds = settings.timeout
        self._reader = ReplyReader.of(settings, program.format)
        self._prose = replace(self._reader, format="markdown", strict_json=False)
        self._checkouts = Checkouts()
        self._removing: asyncio.Future[None] | None = None
        parts = [program.parts, program.model, self._reader, settings.base_url, settings.api_key_env]
        # A workflow's `parts` hold its files, as its agent gets them.
        fingerprint = files.fingerprint(parts, () if settings.workflow else program.files)
        self.identity = Identity(fingerprint, "command", program.label, program.model)

    async def ask(self, change: Change) -> Review:
        async with AsyncExitStack() as stack:
            session = await self._session(change, stack)
            output = await self.program.run(session)
            seconds = time.monotonic() - session.started
        posts = [post for post in session.pull.posts if not post.is_pending] if session.pull else []
        review = output.known or self._read(output, f"{session.checkout.root}/", change)
        if posts and self.program.answers_by_posting:
            review = self._with_posts(review, posts, f"{session.checkout.root}/", change)
        secrets = Secrets(session.secrets)
        review = secrets.hide_in(review, change)
        if not output.known and (failure := self._failure(session, output, review)):
            said = review.text if review.verdict == "error" else _last_words(output, secrets)
            cause = secrets.cause(f"{self.program.label} {failure}{said and ': '}{said}")
            review = replace(review, verdict="error", findings=(), lists_findings=False, text=cause)
        return replace(review, seconds=seconds)

    def fingerprint_for(self, change: Change) -> str:
        return self.identity.fingerprint

    def estimate_tokens(self, change: Change) -> int:
        return len(change.diff) // CHARACTERS_PER_TOKEN

    async def close(self) -> None:
        self._checkouts.close()
        last, self._removing = self._removing, None
        if last:
            await asyncio.shield(last)

    async def _remove(self, scratch: tempfile.TemporaryDirectory[str]) -> None:
        """In a thread, while the next case starts. Waiting for the one before keeps folders from piling up."""
        before, self._removing = self._removing, asyncio.get_running_loop().run_in_executor(None, scratch.cleanup)
        if before:
            await asyncio.shield(before)

    async def _session(self, change: Change, stack: AsyncExitStack) -> Session:
        scratch = tempfile.TemporaryDirectory()
        stack.push_async_callback(self._remove, scratch)
        folder = Path(scratch.name).resolve()
        if not self.program.event:
            return Session(await self._check_out(folder, "", change), self.program.inherited(), self._seconds)
        from canary.review.github.server import serving

        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        pull = PullRequest(await self._check_out(folder, url, change), url, f"ghs_{token_hex(18)}")
        variables = runner.prepare(pull, self.program.event, await stack.enter_async_context(serving(pull, listener)))
        return Session(pull.checkout, runner.without_login(self.program.inherited()) | variables, self._seconds, pull)

    async def _check_out(self, folder: Path, url: str, change: Change) -> Checkout:
        def make() -> Checkout:
            stale = self.program.stale(change.surroundings) if change.surroundings else set()
            return self._checkouts.make(folder / "repo", change, self.program.files_at(folder, url), stale)

        return await _to_its_end(make)

    def _read(self, output: Output, root: str, change: Change) -> Review:
        texts = [reply.decode("utf-8-sig", errors="replace") for reply in output.replies if reply.strip()]
        reviews = [self._reader.read(_relative(text, root), change) for text in texts] or [Review("malformed")]
        best = next((review for review in reviews if review.verdict != "malformed"), reviews[0])
        # Standard output comes last, and is where an agent says what it spent and whether it failed.
        return reviews[-1] if reviews[-1].verdict == "error" else _with_usage(best, reviews[-1])

    def _with_posts(self, printed: Review, posts: list[Post], root: str, change: Change) -> Review:
        reviews, texts = [], []
        for post in posts:
            body = _relative(post.body, root)
            if post.path:
                remarks = self._reader.read_comment(body, post.path, post.start_line, post.end_line, change)
                reviews.append(Review("bug" if remarks else "clean", tuple(remarks), lists_findings=True))
                lines = "-".join(str(line) for line in dict.fromkeys((post.start_line, post.end_line)) if line)
                texts.append(f"{post.path}{lines and ':'}{lines}\n{body}")
            elif body.strip():
                reviews.append(self._read_post(body, change, is_summary=any(each.path for each in posts)))
                texts.append(body)
            if post.state == "APPROVED":
                reviews.append(Review("clean", lists_findings=True))
                texts.append("Approved.")
        findings = tuple(dict.fromkeys(finding for review in reviews for finding in review.findings))
        found = (review for verdict in ("bug", "clean", "refusal") for review in reviews if review.verdict == verdict)
        best = next(found, Review("malformed"))
        if printed.verdict == "error" and not findings:
            return printed
        text = "\n\n".join(texts).encode(errors="replace").decode()
        return _with_usage(replace(best, findings=findings, text=text), printed)

    def _read_post(self, body: str, change: Change, is_summary: bool) -> Review:
        review = self._reader.read(body, change)
        if review.verdict == "malformed":
            review = self._prose.read(body, change)
        if is_summary and review.verdict == "bug":
            # What names no line beside inline comments only points at them.
            findings = tuple(finding for finding in review.findings if finding.start_line)
            return replace(review, verdict="bug" if findings else "clean", findings=findings)
        return review

    def _failure(self, session: Session, output: Output, review: Review) -> str | None:
        status, has_findings = output.finished.status, review.verdict == "bug"
        lacked = session.pull.lacked if session.pull else {}
        # What it could not read may be why it found nothing, and what it could not write may be its answer.
        if any(lacked.values()) or (lacked and not has_findings):
            return f"called {', '.join(list(lacked)[:3])}, which the local pull request lacks"
        if status is None:
            return f"did not finish within {session.seconds:g} s (reviewer.timeout)"
        if any(len(reply) > limits.REPLY_BYTES for reply in output.replies):
            return f"wrote over the limit of {limits.REPLY_BYTES:,} bytes"
        if status < 0:
            return f"was ended by signal {-status}"
        # Linters exit with 1 when they have findings. A failing status with no findings is never "clean".
        if status >= _SHELLS_OWN_STATUSES or (status and not has_findings):
            return f"exited with status {status}"
        return "gave no reply" if review.verdict == "malformed" and not review.text.strip() else None


async def _to_its_end(work: Callable[[], Value]) -> Value:
    """A thread cannot be cancelled, and would go on writing into a folder that is being removed."""
    working = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(working)
    finally:
        await asyncio.wait([working])


def _relative(text: str, root: str) -> str:
    return text.replace(f"file://{root}", "").replace(root, "")


def _with_usage(review: Review, spent: Review) -> Review:
    return replace(spent, **{name: getattr(review, name) for name in ("verdict", "findings", "lists_findings", "text")})


def _last_words(output: Output, secrets: Secrets) -> str:
    said = output.finished.errors or output.finished.output
    return secrets.hide(said.decode(errors="replace")).strip()[-_LAST_WORDS:]
