"""Running the event loop so that a signal always ends it."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

Value = TypeVar("Value")

_ENDINGS = (signal.SIGTERM, signal.SIGHUP)


def run_loop(work: Coroutine[Any, Any, Value]) -> Value:
    """Like `asyncio.run`, which does this for SIGINT alone.

    An exception raised by a handler lands in whatever code is running, which may swallow it. So the
    work is cancelled, and the signal goes to its usual handler once everything is closed.
    """
    received: list[int] = []
    usual = {ending: signal.getsignal(ending) for ending in _ENDINGS}

    async def cancellable() -> Value:
        task = asyncio.create_task(work)

        def end(number: int, _: object) -> None:
            received.append(number)
            if not task.done():
                task.get_loop().call_soon_threadsafe(task.cancel)

        for ending in _ENDINGS:
            signal.signal(ending, end)
        return await task

    try:
        return asyncio.run(cancellable())
    finally:
        for ending, handler in usual.items():
            signal.signal(ending, handler)
        if received:
            signal.raise_signal(received[0])
