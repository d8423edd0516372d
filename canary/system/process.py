"""Running users' programs and our event loop, so that a deadline or a signal ends them and leaves nothing behind."""

import asyncio
import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Coroutine, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from canary.system import limits


@dataclass(frozen=True)
class Finished:
    status: int | None
    """None when the deadline passed."""
    output: bytes
    errors: bytes
    """Both streams are cut one byte past the limit for a reply."""


async def run_program(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], seconds: float, stdin: bytes = b""
) -> Finished:
    """Run a program with no shell. Raises OSError if it cannot start."""
    # Files, not pipes: a grandchild that keeps a pipe open would outlast the deadline.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        given.write(stdin)
        given.seek(0)
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=given, stdout=output, stderr=errors, start_new_session=True
        )
        status = None
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while (status := process.poll()) is None:
                        await asyncio.sleep(0.01)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        errors.seek(0)
        return Finished(status, output.read(limits.REPLY_BYTES + 1), errors.read(limits.REPLY_BYTES + 1))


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
