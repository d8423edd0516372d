"""Running users' programs: with a deadline, and leaving no process behind."""

import asyncio
import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from canary import limits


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
