"""The processes that run templates. ast-grep holds the GIL, so only a rule in another process can be stopped."""

import gc
import mmap
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import Any, Generic, TypeVar

from pebble import ProcessExpired, ProcessPool

from canary.system import limits
from canary.system.errors import UsageError

State = TypeVar("State")
Result = TypeVar("Result")

PROCESSES = min(os.cpu_count() or 1, 3)  # Each reads and parses files for itself, so more would cost memory.

_SECONDS_TO_STOP = 2
_NOTES, _NOTE_BYTES = 1024, 512

# In a worker: what it was forked with, the memory in which each task notes its template, and the current task's place.
_state: Any = None
_notes: mmap.mmap | None = None
_place = 0


class Workers(Generic[State]):
    """Forks of this process that each hold `state`. Leaving the `with` block kills them, whatever they are doing."""

    def __init__(self, state: State, processes: int = PROCESSES) -> None:
        self._notes = mmap.mmap(-1, _NOTES * _NOTE_BYTES)
        self._places = cycle(range(0, len(self._notes), _NOTE_BYTES))
        fork = multiprocessing.get_context("fork")
        self._pool = ProcessPool(processes, initializer=_begin, initargs=(state, self._notes), context=fork)

    def __enter__(self) -> "Workers[State]":
        gc.freeze()  # A collection on either side of the fork would otherwise walk, and so copy, all that they share.
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        # A signal's exception can tear through a lock, and leave a thread of the pool asleep for good.
        # `join` kills the workers before it waits for that thread.
        joining = threading.Thread(target=self._pool.join, daemon=True)
        joining.start()
        joining.join(_SECONDS_TO_STOP if error else None)
        gc.unfreeze()

    def start(self, task: Callable[..., Result], *arguments: object) -> Callable[[], Result]:
        """Begin `task(state, *arguments)`, and return a function that waits for its result."""
        place = next(self._places)
        future = self._pool.schedule(_perform, (place, task, *arguments))

        def result() -> Result:
            try:
                value: Result = future.result()
            except ProcessExpired as death:
                if death.exitcode != -signal.SIGPROF:
                    raise UsageError("A process that was planting defects died. Check for a lack of memory.") from None
                note = self._notes[place : place + _NOTE_BYTES].rstrip(b"\0").decode(errors="replace")
                raise UsageError(
                    f"{note}: it runs for over {limits.TEMPLATE_SECONDS} seconds on one function. "
                    "Simplify it: `stopBy: end` inside `stopBy: end` multiplies the work."
                ) from None
            return value

        return result


def isolated(function: Callable[[State], Result], argument: State) -> Result:
    with Workers(argument, 1) as workers:
        return workers.start(function)()


@contextmanager
def timed(note: str) -> Iterator[None]:
    """In a worker, the kernel ends the process if the block takes too long. `note` then starts the error."""
    if _notes is None:
        yield
        return
    _notes[_place : _place + _NOTE_BYTES] = note.encode(errors="replace")[-_NOTE_BYTES:].ljust(_NOTE_BYTES, b"\0")
    signal.setitimer(signal.ITIMER_PROF, limits.TEMPLATE_SECONDS)  # Processor time: a busy machine refuses nothing.
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _begin(state: object, notes: mmap.mmap) -> None:
    global _state, _notes
    _state, _notes = state, notes
    gc.set_threshold(700, 2, 2)  # A dead cycle here is a few objects that hold whole files.
    for number in (signal.SIGTERM, signal.SIGPROF):  # A handler in Python would wait for the GIL.
        signal.signal(number, signal.SIG_DFL)


def _perform(place: int, task: Callable[..., Result], *arguments: object) -> Result:
    global _place
    _place = place
    return task(_state, *arguments)
