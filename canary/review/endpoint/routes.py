"""Getting an answer from one of a model's URLs: when to try again, to wait, to move on and to give up."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from typing import Any

import tenacity

from canary.config.reviewer import Access
from canary.review.endpoint.connection import Connection
from canary.review.endpoint.responses import Completion, Fault, Kind
from canary.review.reviewer import ModelUnknown, ReviewerDown, ReviewerRejected
from canary.review.secrecy import Secrets
from canary.review.settings import shown_url

_TRIES = 3
_BACKOFF = tenacity.wait_exponential(0.25, max=1, exp_base=4)  # seconds
_JITTER = tenacity.wait_random(0, 0.05)
_FAILED_CALLS_IF_NEVER_ANSWERED = 3
_FAILED_CALLS_IF_ANSWERED = 6
_RATE_WINDOW = 65.0  # seconds; limits are counted by the minute
_LONGEST_BACKOFF = 16.0


class _Route:
    def __init__(self, access: Access, connection: Connection) -> None:
        self.access = access
        self.connection = connection
        self.name = shown_url(access.base_url or "")
        self.death: Fault | None = None
        self.answered_at: float | None = None
        self.paused_until = 0.0
        self._limited_since: float | None = None
        self._failed_calls = 0
        self._under_way: list[float] = []

    async def send(self, body: Mapping[str, Any]) -> Completion:
        self._under_way.append(started := time.monotonic())
        try:
            completion = await self.connection.send(body)
        finally:
            self._under_way.remove(started)
        self.answered_at, self._limited_since, self._failed_calls = time.monotonic(), None, 0
        return completion

    async def answers_others(self) -> bool:
        """Waits for the calls that are under way, since a refusal comes sooner than an answer."""
        asked = time.monotonic()
        while not self.answered_at and any(started < asked for started in self._under_way):
            await asyncio.sleep(0.02)
        return self.answered_at is not None

    def pause(self, fault: Fault, patience: float) -> None:
        """Hold every call back, unless the limit has outlasted our patience."""
        now = time.monotonic()
        self._limited_since = self._limited_since or now
        waited = now - self._limited_since
        wait = min(max(waited, 0.5), _LONGEST_BACKOFF) if fault.wait is None else max(fault.wait, 0.1)
        self.paused_until = max(self.paused_until, now + wait)
        if waited + wait > patience:
            self.death = Fault(Kind.DEAD, f"its rate limit or overload does not lift within {patience:g} s: {fault}")

    def count_failed_call(self, fault: Fault, began: float) -> None:
        """A failure says nothing of the URL while it answers other calls, or may yet answer an earlier one."""
        if (self.answered_at or 0) > began or any(started < began for started in self._under_way):
            return
        self._failed_calls += 1
        if self._failed_calls >= (_FAILED_CALLS_IF_ANSWERED if self.answered_at else _FAILED_CALLS_IF_NEVER_ANSWERED):
            self.death = self.death or fault


class Routes:
    def __init__(self, accesses: Sequence[Access], model: str, seconds: float, probe: bool) -> None:
        self._routes = [_Route(access, Connection(access, model, seconds, probe)) for access in accesses]
        self.secrets = Secrets(key for route in self._routes for key in route.connection.keys)
        self._model = model
        self._patience = max(seconds, _RATE_WINDOW)

    async def send(self, body: Mapping[str, Any]) -> Completion:
        """Raises Fault when only this call failed."""
        began = time.monotonic()
        faults: dict[_Route, Fault] = {}
        tries = dict.fromkeys(self._routes, _TRIES)

        def pauses() -> list[float]:
            return [route.paused_until - time.monotonic() for route, left in tries.items() if left and not route.death]

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_result(lambda completion: completion is None and bool(pauses())),
            wait=lambda state: (pause if (pause := min(pauses())) > 0 else _BACKOFF(state)) + _JITTER(state),
        )
        completion: Completion | None = await retrying(self._try_each, body, tries, faults)
        for route, fault in faults.items():
            if fault.kind is not Kind.TOO_LARGE:
                route.count_failed_call(fault, began)
        if completion:
            return completion
        if all(route.death for route in self._routes):
            raise self._obituary()
        raise Fault(Kind.PASSING, "; ".join(f"{route.name}: {fault}" for route, fault in faults.items()))

    async def close(self) -> None:
        for route in self._routes:
            await route.connection.close()

    async def _try_each(
        self, body: Mapping[str, Any], tries: dict[_Route, int], faults: dict[_Route, Fault]
    ) -> Completion | None:
        for route, left in tries.items():
            if not left or route.death or route.paused_until > time.monotonic():
                continue
            try:
                return await route.send(body)
            except Fault as fault:
                await self._raise_if_hopeless(route, fault, body)
                if fault.kind is Kind.RATE_LIMIT:
                    route.pause(fault, self._patience)
                    continue
                faults[route], tries[route] = fault, left - 1 if fault.kind is Kind.PASSING else 0
                if fault.kind is Kind.DEAD:
                    route.death = fault
        return None

    async def _raise_if_hopeless(self, route: _Route, fault: Fault, body: Mapping[str, Any]) -> None:
        """A URL that answers other calls has turned down this one alone, as a firewall does a diff with SQL in it."""
        if fault.kind not in (Kind.NO_MODEL, Kind.REJECTED, Kind.BAD_REQUEST) or await route.answers_others():
            return
        said = f"{route.name}: {str(fault).removesuffix('.')}."
        if fault.kind is Kind.NO_MODEL:
            raise ModelUnknown(f'{said} It does not serve "{self._model}". Check reviewer.model.') from None
        if fault.kind is Kind.REJECTED:
            variable = route.access.api_key_env
            key = f"the key in {variable}" if variable else "whether it needs a key: none is configured for this URL"
            raise ReviewerRejected(f"{said} Check the URL, and {key}.") from None
        for field in body.keys() - {"model", "messages"}:
            if field in str(fault):
                step = "Set reviewer.temperature = false" if field == "temperature" else f"Change or remove {field}"
                raise ReviewerRejected(f"{said} {step}.") from None

    def _obituary(self) -> Exception:
        causes = "; ".join(f"{route.name}: {route.death}" for route in self._routes)
        if all(r.death and r.death.kind is Kind.BAD_REQUEST and not r.answered_at for r in self._routes):
            return ReviewerRejected(f"{causes.removesuffix('.')}. It turns down every request. Check [reviewer].")
        return ReviewerDown(causes)
