"""How a command that listens treats its process: stopping on a signal, and what reaches stderr."""

import faulthandler
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from types import FrameType
from typing import Self, TypeVar

T = TypeVar("T")

_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Stop:
    """In this block, the first Ctrl-C or SIGTERM only asks to stop, so that the last turn is kept."""

    def __init__(self) -> None:
        self._asked = self._waiting = False

    def __enter__(self) -> Self:
        self._before = {number: signal.signal(number, self._on_signal) for number in _SIGNALS}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def asked(self) -> bool:
        return self._asked

    def cut(self, items: Iterator[T]) -> Iterator[T]:
        """`items` until a stop is asked for, even while the next one is being waited for."""
        while not self._asked:
            try:
                self._waiting = True
                item = next(items)
            except (StopIteration, KeyboardInterrupt):
                return
            finally:
                self._waiting = False
            yield item

    def _on_signal(self, _number: int, _frame: FrameType | None) -> None:
        again, self._asked = self._asked, True
        if again or self._waiting:
            raise KeyboardInterrupt


@contextmanager
def only_our_messages() -> Iterator[None]:
    """Drop what C libraries write to stderr. ALSA and mpg123 add pages to faults that we report in a line."""
    sys.stderr.flush()
    with os.fdopen(os.dup(2), "w", 1, sys.stderr.encoding, "backslashreplace") as ours, redirect_stderr(ours):
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        faulthandler.enable(ours)  # a crash in one of them must not be silent
        try:
            yield
        finally:
            faulthandler.disable()
            os.dup2(ours.fileno(), 2)
