"""Sharing the cores between calls: who is let in, whose audio goes first, and how long each may wait."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count
from queue import PriorityQueue
from threading import Lock
from typing import Any, TypeVar

from slu_stream.server.settings import CALLS_PER_CORE, CONNECTIONS_PER_CALL, Settings

T = TypeVar("T")

QUIET_SECONDS = 10.0  # seconds without a message, after which a connection no longer counts as a call
LAST_WAIT = 2.0  # seconds that a stopping server waits for a client's next message
MAX_LOAD = 0.9
_FIRST_WORD_LAG = 1.0  # seconds that a turn can be under way before its first word is recognised
_LOAD_MEMORY = 3.0  # seconds
_CATCH_UP = 5.0  # seconds of audio that a call which stalled may send at once, and still be live
_SLICE = 0.25  # seconds of audio in one job, so that a large message holds no thread for long


class Workers:
    """Threads that run the job which is due first. Audio sent faster than real time is due later."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._pool = ThreadPoolExecutor(threads, "decoder")
        self._waiting: PriorityQueue[tuple[float, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
        self._order = count()
        self._lock = Lock()
        self._load, self._measured = 0.0, time.monotonic()

    def submit(self, due: float, job: Callable[[], T]) -> "Future[T]":
        future: Future[T] = Future()
        self._waiting.put((due, next(self._order), job, future))
        self._pool.submit(self._run_next)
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

    def _run_next(self) -> None:
        due, _, job, future = self._waiting.get_nowait()
        if not future.set_running_or_notify_cancel():
            return
        started = time.monotonic()
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
        if due < started + 1:
            self.load(time.monotonic() - started)


class Capacity:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.workers = Workers(settings.threads)
        self.max_calls = settings.max_calls or CALLS_PER_CORE * settings.threads
        self.shares: set[CallShare] = set()
        self.stopped: float | None = None  # when the server was told to stop

    def calls(self) -> int:
        lately = time.monotonic() - QUIET_SECONDS
        return sum(share.last_message > lately for share in self.shares)

    def status(self) -> str:
        """`ok` if a new call would be let in, else `full` or `stopping`."""
        if self.stopped is not None:
            return "stopping"
        crowded = self.calls() >= self.max_calls or len(self.shares) >= CONNECTIONS_PER_CALL * self.max_calls
        return "full" if crowded or self.workers.load() > MAX_LOAD else "ok"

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
        self.last_message = self._due = time.monotonic()
        self._timer: asyncio.Timeout | None = None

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
        self.last_message = time.monotonic()
        due = max(self._due, self.last_message - _CATCH_UP)
        self._due = due + seconds
        return await asyncio.wrap_future(self._capacity.workers.submit(due, job))

    async def feed(self, take: Callable[[bytes], None], pcm: bytes, sample_rate: float) -> None:
        step = 2 * round(_SLICE * sample_rate)
        for start in range(0, len(pcm), step):
            piece = pcm[start : start + step]
            await self.work(partial(take, piece), max(len(piece) / 2 / sample_rate, 0.005))
