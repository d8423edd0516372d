"""Sharing the defects out among processes, since ast-grep holds the GIL. The set is the same with any number."""

import multiprocessing
import signal
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice
from multiprocessing.connection import Connection, wait
from typing import cast

from canary.plant.choosing import Choice, Chooser
from canary.system.errors import UsageError

Skipped = dict[str, str]

_MOST_AHEAD = 128


@contextmanager
def shared_out(
    chooser: Chooser, defects: Sequence[str], skipped: Skipped, processes: int, wanted: int
) -> Iterator[dict[str, Iterator[Choice]]]:
    """Each defect's choices, of which about `wanted` will be read in all. Files that workers skip go in `skipped`."""
    if processes < 2:
        yield {defect: chooser.choices(defect) for defect in defects}
        return
    context = multiprocessing.get_context("fork")
    pipes: list[Connection] = []
    with ExitStack() as stack:
        for _ in range(processes):
            ours, theirs = context.Pipe()
            pipes.append(stack.enter_context(ours))
            process = context.Process(target=_serve, args=(chooser, skipped, theirs, pipes))
            process.start()
            stack.callback(process.join)
            stack.callback(process.kill)
            theirs.close()
        owners = {defect: pipes[number % processes] for number, defect in enumerate(sorted(defects))}
        inbox = _Inbox(owners, skipped, wanted)
        for defect in islice(cycle(defects), min(wanted, _MOST_AHEAD)):
            inbox.ask(defect)
        yield {defect: inbox.stream(defect) for defect in defects}


class _Inbox:
    def __init__(self, owners: dict[str, Connection], skipped: Skipped, wanted: int) -> None:
        self._owners, self._skipped = owners, skipped
        self._unasked = wanted  # Work beyond it may never be read, and would take a core from work that will.
        self._unread: Counter[str] = Counter()
        self._arrived: dict[str, deque[Choice | Exception | None]] = {defect: deque() for defect in owners}

    def ask(self, defect: str) -> None:
        self._owners[defect].send(defect)
        self._unread[defect] += 1
        self._unasked -= 1

    def stream(self, defect: str) -> Iterator[Choice]:
        while True:
            if not self._unread[defect]:
                self.ask(defect)
            while not self._arrived[defect]:
                self._receive()
            reply = self._arrived[defect].popleft()
            if isinstance(reply, Exception):
                raise reply
            if reply is None:
                self._unasked += self._unread.pop(defect)
                return
            self._unread[defect] -= 1
            if self._unasked > 0:
                self.ask(defect)
            yield reply

    def _receive(self) -> None:
        """From every worker that is ready, so that none waits on a full pipe."""
        for pipe in wait(list(set(self._owners.values()))):
            try:
                defect, reply, skipped = cast(Connection, pipe).recv()
            except EOFError:
                raise UsageError("A process that was planting defects died. Check for a lack of memory.") from None
            self._arrived[defect].append(reply)
            self._skipped.update(skipped)


def _serve(chooser: Chooser, skipped: Skipped, pipe: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends us.
    for other in inherited:  # Or we would never see that it was killed.
        other.close()
    streams: dict[str, Iterator[Choice]] = {}
    reported = len(skipped)
    with suppress(EOFError, ConnectionError):
        while True:
            defect = pipe.recv()
            reply: Choice | Exception | None
            try:
                reply = next(streams.setdefault(defect, chooser.choices(defect)), None)
            except Exception as error:
                reply = error
            pipe.send((defect, reply, dict(islice(skipped.items(), reported, None))))
            reported = len(skipped)
