"""The sizes and times beyond which input is refused or skipped. docs/limits.md lists them for users."""

import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

MEGABYTE = 1024 * 1024

SOURCE_FILE_BYTES = 1 * MEGABYTE
USER_FILE_BYTES = 8 * MEGABYTE  # a config, prompt, template, verdict or base file
DIFF_BYTES = 2 * MEGABYTE  # a pinned source file too
REPLY_BYTES = 8 * MEGABYTE
PROMPT_CHARACTERS = 16 * MEGABYTE
TEMPLATE_OUTPUT_CHARACTERS = 64 * 1024
TEMPLATE_SECONDS = 2  # for one rendering of a prompt's message or a template's field
TEMPLATE_MEMORY_BYTES = 512 * MEGABYTE
YAML_DEPTH = 100
YAML_ALIASED_CHARACTERS = 1_000_000


_TIMER_REPEAT_SECONDS = 0.05  # Jinja2 swallows the first alarm if it comes while a constant is being worked out.


@contextmanager
def bounded() -> Iterator[None]:
    """For a user's Jinja2, whose sandbox limits only what it can reach.

    Code inside that goes too far gets TimeoutError or MemoryError. Main thread only.
    """
    with ExitStack() as stack:
        signal.signal(signal.SIGVTALRM, _time_is_up)
        # Processor time, so that a busy or sleeping machine refuses nothing.
        signal.setitimer(signal.ITIMER_VIRTUAL, TEMPLATE_SECONDS, _TIMER_REPEAT_SECONDS)
        stack.callback(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if sys.platform == "linux" and soft == resource.RLIM_INFINITY:
            in_use = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
            resource.setrlimit(resource.RLIMIT_DATA, (in_use + TEMPLATE_MEMORY_BYTES, hard))
            stack.callback(resource.setrlimit, resource.RLIMIT_DATA, (soft, hard))
        try:
            yield
        except MemoryError:
            raise MemoryError(f"it needs over {TEMPLATE_MEMORY_BYTES // MEGABYTE} MB of memory") from None


def _time_is_up(*_: object) -> NoReturn:
    raise TimeoutError(f"it runs for over {TEMPLATE_SECONDS} seconds")
