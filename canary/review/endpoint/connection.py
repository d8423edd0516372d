"""One attempt at one URL, through the openai SDK. Importing this file takes a second, so it is done late."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx2
import openai

from canary import __version__
from canary.config.reviewer import Access, FromVariable
from canary.review.endpoint.responses import Completion, Fault, Kind, check_read_whole, read_response
from canary.review.secrecy import Secrets, read_secret
from canary.review.settings import api_root
from canary.system import limits

_USER_AGENT = f"patch-review-canary/{__version__}"
_CONNECT_SECONDS = 3.2  # past the second resend of a lost SYN
_SILENCE_SECONDS = 1.5


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The SDK's own hold OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS, whatever the URL."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": _USER_AGENT}


@dataclass(eq=False)
class _Waiting:
    deadline: asyncio.Timeout
    seconds: float
    rivals: int = 0
    """The most other calls that the server has had at once, any of which may be ahead of this one."""
    turns: int = 0


_QUEUES: defaultdict[str, list[_Waiting]] = defaultdict(list)  # by host, since reviewers that are compared share one


@contextmanager
def _queued(host: str, call: _Waiting) -> Iterator[None]:
    """Ollama serves one call at a time. So that queueing is not timed, an answer restarts the clocks behind it."""
    queue = _QUEUES[host]
    queue.append(call)
    for each in queue:
        each.rivals = max(each.rivals, len(queue) - 1)
    try:
        yield
    finally:
        queue.remove(call)
    for each in queue:
        if each.turns < each.rivals and not each.deadline.expired():
            each.turns += 1
            each.deadline.reschedule(asyncio.get_running_loop().time() + each.seconds)


class Connection:
    def __init__(self, access: Access, model: str, seconds: float, probe: bool) -> None:
        """With `probe`, a server that is silent from the start must show that it is there."""
        self._seconds = seconds
        self._headers, self.keys = _headers(access)
        root, self._query = api_root(access, model)
        self.keys += [value for name, value in self._query.items() if "key" in name.lower()]
        self._secrets = Secrets(self.keys)
        self._http = openai.DefaultAsyncHttpxClient(follow_redirects=False)
        self._client = _Client(
            base_url=root,
            api_key="unused",  # Given none, the SDK sends OPENAI_API_KEY.
            max_retries=0,
            timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
            http_client=self._http,
        )
        self._heard = not probe

    async def send(self, body: Mapping[str, Any]) -> Completion:
        """Raises Fault. The SDK's own timeout would not do: it starts again with each byte."""
        try:
            async with asyncio.timeout(self._seconds) as deadline:
                watch = asyncio.create_task(self._expire_if_deaf(deadline))
                try:
                    with _queued(self._client.base_url.netloc.decode(), _Waiting(deadline, self._seconds)):
                        completion = await self._exchange(body)
                    check_read_whole(completion, body["messages"])
                    return completion
                finally:
                    watch.cancel()
        except TimeoutError:
            if watch.done() and not watch.cancelled() and watch.result():
                hint = "if it can hold only one at a time, set reviewer.concurrency = 1"
                raise Fault(Kind.DEAD, f"it takes connections but answers nothing ({hint})") from None
            raise Fault(Kind.TIMEOUT, f"no answer within {self._seconds:g} s (reviewer.timeout)") from None
        except openai.APITimeoutError:
            raise Fault(Kind.PASSING if self._heard else Kind.DEAD, "it does not take connections") from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) else error
            detail = self._secrets.cause(str(cause or error) or type(cause).__name__)
            raise Fault(Kind.PASSING, f"the connection failed: {detail}") from None

    async def close(self) -> None:
        await self._client.close()

    async def _exchange(self, body: Mapping[str, Any]) -> Completion:
        response: object
        try:
            response = await self._client.post(
                "/chat/completions",
                cast_to=httpx2.Response,
                body=body,
                options={"headers": self._headers, "params": self._query},
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
        except openai.APIStatusError as error:
            response = error.response
        assert isinstance(response, httpx2.Response)
        self._heard = True
        content = bytearray()
        try:
            async for piece in response.aiter_bytes():
                content += piece
                if len(content) > limits.REPLY_BYTES:
                    raise Fault(Kind.TOO_LARGE, f"the reply is over the limit of {limits.REPLY_BYTES:,} bytes")
        finally:
            await response.aclose()
        return read_response(response.status_code, response.headers, bytes(content), self._secrets)

    async def _expire_if_deaf(self, deadline: asyncio.Timeout) -> bool:
        """A frozen server's port still takes connections. A slow model's server answers a HEAD, if only with 404."""
        await asyncio.sleep(_SILENCE_SECONDS)
        try:
            if not self._heard:
                await self._http.head(self._client.base_url, timeout=_CONNECT_SECONDS)
        except httpx2.HTTPError as error:
            if isinstance(error, httpx2.TimeoutException) and not self._heard and not deadline.expired():
                deadline.reschedule(0)
                return True
        self._heard = True
        return False


def _headers(access: Access) -> tuple[dict[str, str | openai.Omit], list[str]]:
    """The headers for a URL, and the secrets among their values."""
    headers: dict[str, str | openai.Omit] = {"Authorization": openai.omit}
    secrets = []
    if access.api_key_env:
        secrets.append(key := read_secret(access.api_key_env))
        headers |= {"api-key": key} if access.api_version else {"Authorization": f"Bearer {key}"}
    for name, value in access.headers.items():
        if isinstance(value, FromVariable):
            secrets.append(value := read_secret(value.env))
        headers[name.title()] = value
    return headers, secrets
