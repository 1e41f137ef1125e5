"""What a server costs and holds on two cores, beside stock Vosk, and whether one caller stalls another.

    python -m benchmarks.serving [--only cpu|ramblers|calls] [--traffic flights] [--model BUNDLE --audio DIR]

`library` has an open slot. For it and `flights`, a fifth of the speech is from outside the domain.

A server keeps up when 95% of its replies come within 0.7 s of their audio. slu-stream must also send 95% of
its final frames within 0.7 s of the end of speech, and every frame must be the one that `listen` gives.
The end of speech is the last word's end in that offline decode. A turn that sounds unfinished is waited on
for over the usual 0.4 s at any load, and that excess is left out. The callers share the servers' cores.
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil
import vosk

import slu_stream
from benchmarks import callers, recordings, stock_server
from benchmarks.traffic import KINDS, RAMBLE, Traffic, traffic
from slu_stream.asr.store import find_model
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.model import Model
from slu_stream.pacing import pacer

LIMIT = 0.7  # seconds
USUAL_WAIT = 0.4  # seconds from the end of speech to its frame
PROMPT = 0.1  # seconds
MAX_CALLS = 400
PAUSE = np.zeros(RATE * 3 // 2, np.int16)  # after each recording, so that each is a turn of its own


class Script(NamedTuple):
    """What one caller says, and the frames that `listen` gives for it."""

    pcm: bytes
    frames: list[dict[str, Any]]


@dataclass
class Trial:
    calls: int
    failure: str | None = None
    lag: float = np.nan  # p95
    delay: float = np.nan  # p95
    turns: int = 0
    idle_mb: float = np.nan
    call_mb: float = np.nan


def speeches(turns: Sequence[Samples], count: int, seconds: float) -> Iterator[bytes]:
    supply = cycle(turns)
    for _ in range(count):
        parts: list[Samples] = []
        while sum(map(len, parts)) < seconds * RATE:
            parts += [next(supply), PAUSE]
        yield np.concatenate(parts).tobytes()


def script_of(model: Model, pcm: bytes) -> Script:
    frames = recordings.frames_of(model, np.frombuffer(pcm, np.int16))
    return Script(pcm, [frame.to_dict() for frame in frames])


@contextmanager
def started(command: Sequence[str]) -> Iterator[tuple[psutil.Process, int]]:
    environment = {key: value for key, value in os.environ.items() if key != "SLU_STREAM_TOKEN"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            for line in process.stderr or ():
                if found := re.search(r"://127\.0\.0\.1:(\d+)", line):
                    yield psutil.Process(process.pid), int(found[1])
                    return
                print(line, end="", file=sys.stderr)
            raise SystemExit("the server did not start")
        finally:
            process.kill()


def cost(command: Sequence[str], cast: Sequence[Script]) -> float:
    """CPU seconds for a second of audio, which says where the search should start."""
    with started(command) as (process, port):
        before = sum(process.cpu_times()[:2])
        for script in cast:
            asyncio.run(callers.call(port, script.pcm, live=False))
        return (sum(process.cpu_times()[:2]) - before) / (sum(len(each.pcm) for each in cast) / 2 / RATE)


async def with_peak_memory(
    process: psutil.Process, load: Awaitable[list[callers.Heard]]
) -> tuple[list[callers.Heard], int]:
    task, peak = asyncio.ensure_future(load), 0
    while not task.done():
        peak = max(peak, process.memory_info().rss)
        await asyncio.wait([task], timeout=0.5)
    return task.result(), peak


def trial(command: Sequence[str], cast: Sequence[Script], count: int, frames: bool) -> Trial:
    """On a new server, so that its memory is this load's."""
    chosen = list(islice(cycle(cast), count))
    with started(command) as (process, port):
        asyncio.run(callers.call(port, chosen[0].pcm[: 6 * RATE], live=False))
        idle = process.memory_info().rss
        ramp = min(len(script.pcm) for script in chosen) / 2 / RATE / 4
        load = callers.calls(port, [script.pcm for script in chosen], ramp)
        try:
            heard, peak = asyncio.run(with_peak_memory(process, load))
        except callers.Overloaded as error:
            return Trial(count, str(error))
    result = Trial(count, idle_mb=idle / 1e6, call_mb=(peak - idle) / count / 1e6)
    result.lag = float(np.percentile([lag for call in heard for lag in call.lags], 95))
    if frames:
        judge_frames(result, chosen, heard)
    if result.lag >= LIMIT or result.delay >= LIMIT:
        result.failure = "too late"
    return result


def judge_frames(result: Trial, chosen: Sequence[Script], heard: Sequence[callers.Heard]) -> None:
    delays: list[float] = []
    for script, call in zip(chosen, heard, strict=True):
        amended = {frame["amends"] for _, frame in call.finals}
        finals = [(when, frame) for when, frame in call.finals if frame["id"] not in amended]
        if [{**frame, "source": None} for _, frame in finals] != script.frames:
            result.failure = "frames differ from listen's"
        delays += [when - max(f["end"], f["at"] - USUAL_WAIT) for when, f in finals if f["end"] is not None]
    if not delays:
        raise SystemExit("no speech was heard in these recordings")
    result.delay, result.turns = float(np.percentile(delays, 95)), len(delays)


def shown(figure: float, spec: str, unit: str) -> str:
    return "-" if np.isnan(figure) else f"{figure:{spec}} {unit}"


def search(attempt: Callable[[int], Trial], guess: float, trials: int) -> tuple[Trial, int | None]:
    """The largest count that passed and the smallest that failed: step by a quarter, then halve the gap."""
    best, failed, count = Trial(0), None, min(max(round(guess), 1), MAX_CALLS)
    for _ in range(trials):
        result = attempt(count)
        figures = f"p95 reply {shown(result.lag, '.2f', 's')}, p95 final {shown(result.delay, '.2f', 's')}"
        print(f"  {count} calls: {result.failure or 'held'} ({figures})", file=sys.stderr)
        best, failed = (best, count) if result.failure else (result, failed)
        if failed is None:
            count = min(count + max(count // 4, 1), MAX_CALLS)
        else:
            count = (best.calls + failed) // 2 if best.calls else failed * 2 // 3
        if count == best.calls:
            break
    return best, failed


def commands(options: argparse.Namespace, model: Model, bundle: str) -> dict[str, list[str]]:
    shared = ["--asr-model", str(find_model(model.language)), "--threads", str(options.cores)]
    ours = [*recordings.COMMAND, "serve", "-m", bundle, "--port", "0"]
    return {
        "slu-stream": [*ours, "--max-calls", str(MAX_CALLS), *shared],
        "stock Vosk": [sys.executable, stock_server.__file__, *shared],
    }


def steps(take: Callable[[bytes], object], pcm: bytes) -> list[float]:
    """The CPU seconds of each stretch of work that a server could not put aside."""
    marks = [time.thread_time()]
    token = pacer.set(lambda: marks.append(time.thread_time()))
    for chunk in callers.chunks_of(pcm):
        take(chunk)
        marks.append(time.thread_time())
    pacer.reset(token)
    return [after - before for before, after in pairwise(marks)]


def cpu(options: argparse.Namespace, model: Model, said: Traffic) -> None:
    """Both hear the same calls, turn about, with a new decoder for each."""
    vosk.SetLogLevel(-1)
    stock, ours, theirs, seconds = vosk.Model(str(find_model(model.language))), 0.0, 0.0, 0.0
    for pcm in speeches(said.mixed(), options.callers, options.seconds):
        recogniser = vosk.KaldiRecognizer(stock, RATE)
        recogniser.SetWords(True)
        ours += sum(steps(model.listen().feed, pcm))
        theirs += sum(steps(partial(stock_server.answer, recogniser), pcm))
        seconds += len(pcm) / 2 / RATE
    print(
        f"CPU s per audio s, over {seconds:.0f} s: {ours / seconds:.3f}, "
        f"against stock Vosk's {theirs / seconds:.3f}, or {ours / theirs:.2f} times"
    )


def ramblers(options: argparse.Namespace, model: Model, said: Traffic) -> None:
    """As many ramblers as threads start together, so their turns end together.

    A turn that is decoded twice keeps its own caller waiting even alone, so it is reported apart.
    """
    rambles = [np.concatenate([said.ramble(seed), PAUSE, PAUSE]).tobytes() for seed in range(options.cores)]
    [normal] = speeches(said.requests, 1, RAMBLE + 3)
    with started(commands(options, model, said.bundle)["slu-stream"]) as (_, port):
        asyncio.run(callers.call(port, normal, live=False))
        [alone] = asyncio.run(callers.calls(port, [normal], ramp=0, patience=60))
        heard, *_ = asyncio.run(callers.calls(port, [normal, *rambles], ramp=0, patience=60))
        load = psutil.getloadavg()[0]
    is_prompt = np.array(alone.lags) < PROMPT
    spent = steps(model.listen().feed, rambles[0])
    print(
        f"A caller's longest reply delay: {max(heard.lags):.2f} s beside {len(rambles)} ramblers "
        f"(p95 {np.percentile(heard.lags, 95):.2f} s), and {max(alone.lags):.2f} s alone, at load {load:.1f}",
        f"Of the {is_prompt.sum()} of {len(is_prompt)} replies that take under {PROMPT} s alone: "
        f"{np.array(heard.lags)[is_prompt].max():.2f} s",
        f"A ramble takes {sum(spent):.2f} CPU s, and {max(spent):.2f} in its longest step",
        sep="\n",
    )


def calls(options: argparse.Namespace, model: Model, said: Traffic) -> None:
    cast = [script_of(model, pcm) for pcm in speeches(said.mixed(), options.callers, options.seconds)]
    held, rows = {}, []
    for name, command in commands(options, model, said.bundle).items():
        spent = cost(command, cast[:2])
        print(f"{name}: {spent:.3f} CPU s per audio s", file=sys.stderr)
        attempt = partial(trial, command, cast, frames=name == "slu-stream")
        best, failed = search(attempt, options.start or 0.7 * options.cores / spent, options.trials)
        held[name] = best.calls
        delay = f"{best.delay:.2f} s ({best.turns} turns)" if best.turns else "-"
        rows.append(
            f"| {name} | {best.calls} | {failed or 'none tried'} | {delay} | {shown(best.lag, '.2f', 's')} "
            f"| {shown(best.idle_mb, '.0f', 'MB')} | {shown(best.call_mb, '.1f', 'MB')} |"
        )
    print("| Server | Calls held | Failed at | End of speech to final, p95 | Reply, p95 | Idle | Per call |")
    print("|---" * 7 + "|", *rows, sep="\n")
    if held["stock Vosk"]:
        print(f"\nslu-stream holds {held['slu-stream'] / held['stock Vosk']:.1f} times the calls.")


def main() -> None:
    parts = {part.__name__: part for part in (cpu, ramblers, calls)}
    parser = recordings.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--traffic", nargs="+", choices=KINDS, help="default: all, or coffee with --model")
    parser.add_argument("--work", type=Path, default=recordings.ROOT / "work", help="for speech and bundles")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=12, help="a call's least length")
    parser.add_argument("--callers", type=int, default=16, help="how many different calls there are")
    parser.add_argument("--trials", type=int, default=4, help="for each server")
    parser.add_argument("--start", type=int, help="the first count to try, instead of an estimate")
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):  # the servers inherit it
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.cores])
    for kind in options.traffic or (KINDS[:1] if options.model else KINDS):
        said = traffic(kind, options)
        model = slu_stream.load(said.bundle)
        model.prepare()
        print(f"\n## {said.bundle}\n")
        for name in options.only:
            parts[name](options, model, said)


if __name__ == "__main__":
    main()
