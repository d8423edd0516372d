"""Bounds on the time and memory of a user's Jinja2, whose sandbox limits only what it can reach."""

import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

from canary import limits

_TIMER_REPEAT_SECONDS = 0.05  # Jinja2 swallows the first alarm if it comes while a constant is being worked out.


@contextmanager
def bounded() -> Iterator[None]:
    """Code inside that goes too far gets TimeoutError or MemoryError. Main thread only."""
    with ExitStack() as stack:
        signal.signal(signal.SIGVTALRM, _time_is_up)
        # Processor time, so that a busy or sleeping machine refuses nothing.
        signal.setitimer(signal.ITIMER_VIRTUAL, limits.TEMPLATE_SECONDS, _TIMER_REPEAT_SECONDS)
        stack.callback(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if sys.platform == "linux" and soft == resource.RLIM_INFINITY:
            in_use = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
            resource.setrlimit(resource.RLIMIT_DATA, (in_use + limits.TEMPLATE_MEMORY_BYTES, hard))
            stack.callback(resource.setrlimit, resource.RLIMIT_DATA, (soft, hard))
        try:
            yield
        except MemoryError:
            raise MemoryError(f"it needs over {limits.TEMPLATE_MEMORY_BYTES // limits.MEGABYTE} MB of memory") from None


def _time_is_up(*_: object) -> NoReturn:
    raise TimeoutError(f"it runs for over {limits.TEMPLATE_SECONDS} seconds")
