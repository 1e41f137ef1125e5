"""The places in long work at which a server may put it aside for more urgent work."""

from collections.abc import Callable
from contextvars import ContextVar

pacer: ContextVar[Callable[[], None] | None] = ContextVar("pacer", default=None)
"""Set by whoever shares this thread's core out. It returns when the work may go on."""


def give_way() -> None:
    """This may wait for other threads, so hold no lock, nor a `cached_property`, which has one."""
    if wait := pacer.get():
        wait()
