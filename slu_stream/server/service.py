"""What a Wyoming port offers, whoever does the understanding."""

import time
from collections.abc import Hashable, Mapping, Sequence
from threading import Lock
from typing import Any, Generic, Protocol, TypeVar

from wyoming.event import Eventable
from wyoming.intent import Intent, IntentsStart, IntentsStop

from slu_stream.server.messages import RecognizeRequest, TranscribeRequest
from slu_stream.server.transcription import Transcription

T = TypeVar("T")

_MOST_REMEMBERED = 10_000


class Service(Protocol):
    """Its methods run on several threads at once."""

    name: str
    language: str  # of speech
    languages: Sequence[str]  # of text

    def transcription(self, request: TranscribeRequest) -> Transcription: ...

    def answer(self, request: RecognizeRequest, heard: Mapping[str, Any] | None) -> Sequence[Eventable]:
        """The events for some text. `heard` is the context of this connection's last transcript.

        It is None for a `transcript` event, whose speech, if there was any, came on another connection.
        """


def base_language(tag: str) -> str:
    """
    >>> base_language("fr_CA"), base_language("en-US")
    ('fr', 'en')
    """
    return tag.lower().replace("_", "-").partition("-")[0]


def series(intents: Sequence[Intent], context: dict[str, Any] | None) -> Sequence[Eventable]:
    """One intent as it is, or several between `intents-start` and `intents-stop`."""
    return intents if len(intents) == 1 else [IntentsStart(context), *intents, IntentsStop(context)]


class Recent(Generic[T]):
    """What one connection leaves for a later one, for some seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._lock = seconds, Lock()
        self._entries: dict[Hashable, tuple[float, T]] = {}  # oldest first

    def put(self, key: Hashable, value: T) -> None:
        with self._lock:
            self._forget_old()
            self._entries.pop(key, None)
            self._entries[key] = time.monotonic() + self._seconds, value

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            self._forget_old()
            return self._entries[key][1] if key in self._entries else None

    def _forget_old(self) -> None:
        while self._entries:
            key, (until, _) = next(iter(self._entries.items()))
            if until > time.monotonic() and len(self._entries) <= _MOST_REMEMBERED:
                break
            del self._entries[key]
