"""Sharing the cores between calls: who is let in, whose audio goes first, and how long each may wait."""

import asyncio
import math
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from heapq import heappop, heappush
from itertools import count
from threading import Event, Lock
from typing import TypeVar

from slu_stream.errors import SluError
from slu_stream.pacing import pacer
from slu_stream.server.settings import CALLS_PER_CORE, CONNECTIONS_PER_CALL, Settings

T = TypeVar("T")

QUIET_SECONDS = 10.0  # for which a new connection counts as a call, though it has sent no audio
LAST_WAIT = 2.0  # seconds that a stopping server waits for a client's next message
MAX_LOAD = 0.9
_FIRST_WORD_LAG = 1.0  # seconds that a turn can be under way before its first word is recognised
_LOAD_MEMORY = 3.0  # seconds
_CATCH_UP = 5.0  # seconds of audio that a call which stalled may send at once, and still be live
_SLICE = 0.25  # seconds of audio in one job, so that a large message holds no thread for long
_QUANTUM = 0.01  # seconds that a job runs before it gives way
_SETBACK, _MOST_SETBACK = 4, 2.0  # it is then due in this many times what it has had, and in seconds at most
_LIVE = 1.0  # seconds within which the work of a live call is due


class FullError(SluError):
    """A connection was let in, but has no place by the time of its first audio."""


class Workers:
    """Runs so many jobs at once, and first the one that is due first.

    A long job waits in line again where it gives way, and is due the later the more it has had. It keeps
    its thread meanwhile, so it is the same computation at any load. Vosk cannot be stopped within a step,
    so live work does not wait for less urgent jobs that are not yet due, but shares the cores with them.
    """

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._pool = ThreadPoolExecutor(sys.maxsize, "decoder")  # it adds a thread only when none is idle
        self._waiting: list[tuple[float, int, Callable[[], object]]] = []  # a heap
        self._running: list[float] = []  # when each is due
        self._order = count()
        self._lock = Lock()
        self._load, self._measured = 0.0, time.monotonic()

    def submit(self, due: float, job: Callable[[], T]) -> "Future[T]":
        future: Future[T] = Future()
        self._line_up(due, partial(self._pool.submit, self._run, due, job, future))
        return future

    def load(self, spent: float = 0.0) -> float:
        """The share of the threads' last few seconds that went on live calls, with `spent` seconds added."""
        with self._lock:
            now = time.monotonic()
            self._load *= math.exp((self._measured - now) / _LOAD_MEMORY)
            self._load += spent / (_LOAD_MEMORY * self._threads)
            self._measured = now
            return self._load

    def close(self) -> None:
        self._pool.shutdown()

    def _line_up(self, due: float, start: Callable[[], object]) -> None:
        with self._lock:
            heappush(self._waiting, (due, next(self._order), start))
            self._start_next()

    def _step_down(self, due: float, started: float) -> None:
        """Work that is not yet due only takes the time that is left, so it is no load."""
        if due < started + _LIVE:
            self.load(time.monotonic() - started)
        with self._lock:
            self._running.remove(due)
            self._start_next()

    def _start_next(self) -> None:
        while self._waiting and len(self._running) < 2 * self._threads:
            (due, _, start), now = self._waiting[0], time.monotonic()
            waits_for = max(due, now) if due < now + _LIVE else math.inf
            if sum(other <= waits_for for other in self._running) >= self._threads:
                return
            heappop(self._waiting)
            self._running.append(due)
            start()

    def _run(self, due: float, job: Callable[[], T], future: "Future[T]") -> None:
        started, had = time.monotonic(), 0.0

        def wait_in_line() -> None:
            nonlocal due, started, had
            if (now := time.monotonic()) - started > _QUANTUM:
                had += now - started
                later, resumed = max(due, now + min(_SETBACK * had, _MOST_SETBACK)), Event()
                self._line_up(later, resumed.set)
                self._step_down(due, started)
                resumed.wait()
                due, started = later, time.monotonic()

        pacer.set(wait_in_line)
        try:
            if future.set_running_or_notify_cancel():
                future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        finally:
            self._step_down(due, started)


class Capacity:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.workers = Workers(settings.threads)
        self.max_calls = settings.max_calls or CALLS_PER_CORE * settings.threads
        self.shares: set[CallShare] = set()
        self.stopped: float | None = None  # when the server was told to stop

    def calls(self) -> int:
        return sum(share.is_call for share in self.shares)

    def status(self) -> str:
        """`ok` if a new call would be let in, else `full` or `stopping`."""
        if self.stopped is not None:
            return "stopping"
        is_crowded = len(self.shares) >= CONNECTIONS_PER_CALL * self.max_calls
        return "ok" if self.has_place() and not is_crowded else "full"

    def has_place(self) -> bool:
        """A call uses one thread at most, so with fewer calls than threads the load is of calls now over."""
        calls = self.calls()
        return calls < self.max_calls and (calls < self.settings.threads or self.workers.load() <= MAX_LOAD)

    @contextmanager
    def admit(self) -> Iterator["CallShare"]:
        share = CallShare(self)
        self.shares.add(share)
        try:
            yield share
        finally:
            self.shares.remove(share)

    def stop(self) -> None:
        self.stopped = time.monotonic()
        for share in self.shares:
            share.shorten_wait()


class CallShare:
    """One connection's share of the server."""

    def __init__(self, capacity: Capacity) -> None:
        self._capacity, self.settings = capacity, capacity.settings
        self._opened = self._due = time.monotonic()
        self._has_spoken = False
        self._timer: asyncio.Timeout | None = None

    @property
    def is_call(self) -> bool:
        """One that has sent audio keeps its place through any pause, since it may resume at any time."""
        return self._has_spoken or time.monotonic() - self._opened < QUIET_SECONDS

    @property
    def stopping(self) -> bool:
        return self._capacity.stopped is not None

    def must_end(self, in_turn: bool) -> bool:
        stopped, grace = self._capacity.stopped, self.settings.grace
        allowed = grace if in_turn else min(grace, _FIRST_WORD_LAG)
        return stopped is not None and time.monotonic() > stopped + allowed

    async def wait(self, client: Awaitable[T]) -> T:
        """Wait for the client to send or to take a message, or raise TimeoutError."""
        try:
            patience = LAST_WAIT if self.stopping else self.settings.idle
            async with asyncio.timeout(patience) as self._timer:
                return await client
        finally:
            self._timer = None

    def shorten_wait(self) -> None:
        if self._timer and not self._timer.expired():
            self._timer.reschedule(asyncio.get_running_loop().time() + LAST_WAIT)

    async def work(self, job: Callable[[], T], seconds: float = _SLICE) -> T:
        """Run a job on a worker. It puts this call's next job back by `seconds`."""
        due = max(self._due, time.monotonic() - _CATCH_UP)
        self._due = due + seconds
        return await asyncio.wrap_future(self._capacity.workers.submit(due, job))

    async def feed(self, take: Callable[[bytes], None], pcm: bytes, sample_rate: float) -> None:
        if not (self.is_call or self._capacity.has_place()):
            raise FullError("the server is full")
        self._has_spoken = True
        step = 2 * round(_SLICE * sample_rate)
        for start in range(0, len(pcm), step):
            piece = pcm[start : start + step]
            await self.work(partial(take, piece), max(len(piece) / 2 / sample_rate, 0.005))
