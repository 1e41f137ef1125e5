"""How a server is set up, and the limits that every client is held to."""

import os
from dataclasses import dataclass, field

from slu_stream.slots import Context
from slu_stream.streaming.endpoint import Pauses

MAX_MESSAGE = 1 << 20  # bytes, as in vosk-server
MAX_PHRASES = 1000  # in a phrase list, and in a context's values
MAX_PHRASE_LENGTH = 200
MAX_ALTERNATIVES = 20
MAX_UTTERANCE = 300  # seconds of audio in one Wyoming transcription
CALLS_PER_CORE = 24
CONNECTIONS_PER_CALL = 4  # quiet connections cost only memory, so more of them may be open


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, slots=True)
class Settings:
    host: str = "127.0.0.1"
    port: int | None = 2700  # WebSocket; 0 takes any free port
    wyoming_port: int | None = None
    token: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = ()  # the web pages that may connect
    sample_rate: float = 8000  # of clients that do not say, such as Asterisk
    threads: int = field(default_factory=cores)
    max_calls: int | None = None  # None is CALLS_PER_CORE for each thread
    idle: float = 120  # seconds
    grace: float = 25  # seconds that open turns get after SIGTERM
    context: Context = field(default_factory=Context)
    pauses: Pauses = field(default_factory=Pauses)
