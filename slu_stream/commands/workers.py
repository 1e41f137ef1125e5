"""Executors for `--jobs` and `--scheduler`."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager

from slu_stream.commands.messages import say
from slu_stream.errors import SluError, needs_extra

_CONNECT_SECONDS = 10


@contextmanager
def processes(jobs: int) -> Iterator[Executor]:
    """Workers that end with this process. On Linux they are forked, and so share a model that it has loaded.

    Enter it before starting any thread.
    """
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker)
    try:
        pool.submit(int).result()  # the first task forks them all
        yield pool
    except BrokenProcessPool:
        raise SluError("a worker process was killed, perhaps for want of memory; try fewer --jobs") from None
    finally:
        for worker in multiprocessing.active_children():
            worker.kill()  # one may be an hour from the end of its task
        pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """The workers of the Dask scheduler at `address`."""
    with needs_extra("cluster"):
        from distributed import Client, KilledWorker
    for name in ("distributed", "distributed.client"):  # their faults reach us as errors too
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise SluError(f"--scheduler: cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            say(f"the scheduler at {address} has no workers yet; waiting for one")
        try:
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise SluError("Dask's workers died again and again on one recording; see their logs") from None
        except CancelledError:
            raise SluError(f"the Dask scheduler at {address} went away") from None
