"""What `slu-stream home-assistant` costs beside stock Vosk, and how many satellites it holds on two cores.

The speech is synthetic: a dev home's natural commands, and for a fifth of the time, everyday talk.
A satellite says one thing after another in real time. The server holds a number of them if 95% of the
transcripts come within 0.7 s of the end of their audio. Stock Vosk is that of `benchmarks.serving`.
"""

import asyncio
import json
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from wyoming.asr import Transcript
from wyoming.audio import AudioChunk, AudioStop
from wyoming.client import AsyncTcpClient

from benchmarks import callers, serving, stock_server
from benchmarks.recordings import COMMAND, ROOT
from benchmarks.serving import LIMIT, PAUSE, Script, Trial, search, started
from benchmarks.traffic import Traffic, outside_speech, spoken
from slu_stream.asr.store import find_model
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples

_HOME = Path(__file__).parent / "dev" / "suburb.yaml"
_SILENCE = PAUSE[: RATE * 7 // 10]  # after which Home Assistant ends an utterance
_TURNS, _CORES = 4, 2


async def _say(port: int, samples: Samples, pace: float) -> float:
    """The wait for one utterance's transcript."""
    chunks, start = callers.chunks_of(samples.tobytes()), time.monotonic()
    async with AsyncTcpClient("127.0.0.1", port) as client:
        for number, chunk in enumerate(chunks, 1):
            await asyncio.sleep(start + number * pace - time.monotonic())
            await client.write_event(AudioChunk(RATE, 2, 1, chunk).event())
        await client.write_event(AudioStop().event())
        if not ((reply := await client.read_event()) and Transcript.is_type(reply.type)):
            raise SystemExit(f"the server answered {reply}")
    return time.monotonic() - start - len(chunks) * pace


def _waits(
    port: int, casts: Sequence[Sequence[Samples]], ramp: float = 0, live: bool = True
) -> list[list[float]]:
    async def satellite(number: int) -> list[float]:
        await asyncio.sleep(ramp * number / len(casts))
        return [await _say(port, turn, callers.CHUNK * live) for turn in casts[number]]

    async def together() -> list[list[float]]:
        return await asyncio.gather(*map(satellite, range(len(casts))))

    return asyncio.run(together())


def _trial(port: int, turns: Sequence[Samples], count: int) -> Trial:
    supply = cycle(turns)
    lag = float(np.percentile(_waits(port, [list(islice(supply, _TURNS)) for _ in range(count)], ramp=3), 95))
    return Trial(count, "too late" if lag >= LIMIT else None, lag)


def run(options: Namespace) -> None:
    cases = map(json.loads, _HOME.with_suffix(".cases.jsonl").read_text(encoding="utf-8").splitlines())
    commands = spoken([case["text"] for case in cases if case["effects"]], ROOT / "work")
    said = Traffic(str(_HOME), commands, outside_speech(options.data, 100, ROOT / "work"))
    turns = [np.concatenate([turn, _SILENCE]) for turn in said.mixed()]
    shared = ["--asr-model", str(find_model("en")), "--threads", str(_CORES)]
    ours = [*COMMAND, "home-assistant", "--entities", said.bundle, "--wyoming-port=0", "--max-calls=400"]
    with started([*ours, *shared]) as (process, port):
        before = sum(process.cpu_times()[:2])
        _waits(port, [turns], live=False)
        cost = (sum(process.cpu_times()[:2]) - before) / (sum(map(len, turns)) / RATE)
        normal = [np.concatenate([turn, _SILENCE]) for turn in commands[:12]]
        beside, *_ = _waits(port, [normal, *([said.ramble(seed)] for seed in range(_CORES))])
        held, failed = search(partial(_trial, port, turns), 0.7 * _CORES / cost, 4)
    stock = [sys.executable, stock_server.__file__, *shared]
    cast = [
        Script(np.concatenate(turns[at : at + _TURNS]).tobytes(), []) for at in range(0, len(turns), _TURNS)
    ]
    theirs = serving.cost(stock, cast)
    stock_held, stock_failed = search(
        partial(serving.trial, stock, cast, frames=False), 0.7 * _CORES / theirs, 4
    )
    print(
        f"CPU s per audio s: {cost:.3f}, against stock Vosk's {theirs:.3f}, or {cost / theirs:.2f} times",
        f"A satellite's longest wait beside {_CORES} ramblers: {max(beside):.2f} s",
        f"Satellites held: {held.calls}, not {failed}. Stock Vosk: {stock_held.calls}, not {stock_failed}",
        sep="\n",
    )
