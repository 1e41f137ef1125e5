"""Callers who speak to a WebSocket on loopback in real time, and note when each reply comes."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from slu_stream.audio import RATE

CHUNK = 0.1  # seconds
HOPELESS = 3.0  # a reply this late ends the trial
_CHUNK_BYTES = round(2 * RATE * CHUNK)
_CONFIG = orjson.dumps({"config": {"sample_rate": RATE, "context": {"now": None}}})


class Overloaded(Exception):
    """The server refused or dropped a call, or fell far behind."""


@dataclass
class Heard:
    lags: list[float] = field(default_factory=list)  # from the moment a chunk was spoken to its reply
    finals: list[tuple[float, dict[str, Any]]] = field(default_factory=list)  # on the call's own clock


def chunks_of(pcm: bytes) -> list[bytes]:
    return [pcm[i : i + _CHUNK_BYTES] for i in range(0, len(pcm), _CHUNK_BYTES)]


async def _speak(connection: ClientConnection, chunks: list[bytes], start: float, pace: float) -> None:
    for number, chunk in enumerate(chunks, 1):
        await asyncio.sleep(start + number * pace - time.monotonic())
        await connection.send(chunk)
    await connection.send('{"eof" : 1}')


async def call(
    port: int, pcm: bytes, wait: float = 0.0, live: bool = True, patience: float = HOPELESS
) -> Heard:
    """Speech never waits for a reply, so a slow server cannot slow its own load."""
    await asyncio.sleep(wait)
    chunks, heard = chunks_of(pcm), Heard()
    address = f"ws://127.0.0.1:{port}"
    async with connect(address, proxy=None, compression=None, ping_interval=None, close_timeout=1) as server:
        await server.send(_CONFIG, text=True)
        start = time.monotonic()
        speaking = asyncio.create_task(_speak(server, chunks, start, CHUNK if live else 0))
        try:
            for number in range(1, len(chunks) + 2):
                spoken = min(number, len(chunks)) * CHUNK
                async with asyncio.timeout(start + spoken + patience - time.monotonic() if live else 60):
                    reply = await server.recv(decode=False)
                now = time.monotonic() - start
                heard.lags.append(now - spoken)
                if b'"frames"' in reply:
                    heard.finals += [(now, frame) for frame in orjson.loads(reply)["frames"]]
        finally:
            speaking.cancel()
            await asyncio.gather(speaking, return_exceptions=True)
    return heard


async def calls(port: int, speech: Sequence[bytes], ramp: float, patience: float = HOPELESS) -> list[Heard]:
    """A call for each piece of speech. They start evenly over `ramp` seconds."""
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(call(port, pcm, ramp * i / len(speech), patience=patience))
                for i, pcm in enumerate(speech)
            ]
    except* (TimeoutError, WebSocketException) as failures:
        first = failures.exceptions[0]
        raise Overloaded(str(first) or f"a reply was {patience:g} s late") from None
    return [task.result() for task in tasks]
