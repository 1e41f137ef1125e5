"""Hours of speech, noise and silence through one listener, as fast as it takes them.

    python -m benchmarks.endurance [--hours 10]

It fails if memory grows after the first hour, if a turn is lost, or if times drift from where a new
listener puts the same recording's speech.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np
import psutil

import slu_stream
from benchmarks import recordings
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.audio.files import read_samples
from slu_stream.frames import Event, Frame
from slu_stream.model import Model
from slu_stream.slots import Context
from slu_stream.streaming.amending import settled
from slu_stream.streaming.listener import Listener

MAX_GROWTH = 0.05  # of the memory in use after the first hour
MAX_DRIFT = 0.1  # seconds, for an hour's median
CHUNK = RATE // 10


class Turn(NamedTuple):
    """A recording, and what a new listener hears in it."""

    samples: Samples
    end: float
    meaning: list[object]


@dataclass
class Tally:
    turns: int = 0
    lost: int = 0
    same: int = 0  # turns with the meaning that a new listener gives
    noise_words: int = 0  # ok frames where nobody spoke
    mistimed: int = 0  # events outside the audio fed so far, or out of order
    drifts: list[float] = field(default_factory=list)


def meaning(frames: Sequence[Frame]) -> list[object]:
    return [
        (frame.intent and frame.intent.name, [(c.name, c.value) for c in frame.concepts]) for frame in frames
    ]


def known_turns(model: Model, speech: Sequence[Samples]) -> Iterator[Turn]:
    for samples in speech:
        frames = recordings.frames_of(model, samples)
        if frames and (end := frames[-1].end) is not None:
            yield Turn(samples, end, meaning(frames))


def gap(noises: Sequence[Samples], rng: Random) -> Iterator[Samples]:
    """Silence or noise: usually seconds of it, and now and then minutes."""
    seconds = rng.uniform(120, 600) if rng.random() < 0.005 else rng.uniform(3, 10)
    noise = rng.choice([np.zeros(RATE, np.int16), rng.choice(noises)])
    first, gain = rng.randrange(len(noise)), rng.uniform(0.05, 0.5)
    for start in range(first, first + round(seconds * RATE), RATE):
        yield (noise.take(np.arange(start, start + RATE) % len(noise)) * gain).astype(np.int16)


class Stream:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._samples, self._last_at = 0, 0.0

    @property
    def seconds(self) -> float:
        return self._samples / RATE

    def play(self, turn: Turn, after: Iterator[Samples], tally: Tally) -> None:
        start = self.seconds
        events = self._feed(turn.samples, tally)
        stop = self.seconds
        events += [event for samples in after for event in self._feed(samples, tally)]
        frames = [(frame, frame.start or 0, frame.end or 0) for frame in settled(events)]
        spoken = [frame for frame, first, last in frames if first < stop and last > start]
        tally.turns += 1
        tally.lost += not spoken
        tally.same += meaning(spoken) == turn.meaning
        tally.noise_words += sum(frame.status == "ok" and frame not in spoken for frame, _, _ in frames)
        if spoken:
            tally.drifts.append((spoken[-1].end or 0) - start - turn.end)

    def _feed(self, samples: Samples, tally: Tally) -> list[Event]:
        events: list[Event] = []
        for start in range(0, len(samples), CHUNK):
            chunk, before = samples[start : start + CHUNK], self.seconds
            self._samples += len(chunk)
            for event in self._listener.feed(chunk.tobytes()):
                at, end = event.at or 0, getattr(event, "end", None) or 0
                tally.mistimed += (
                    not max(self._last_at, before - 0.2, end - 0.05) <= at <= self.seconds + 0.01
                )
                self._last_at = at
                events.append(event)
        return events


def main() -> None:
    parser = recordings.parser(__doc__)
    parser.add_argument("--hours", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    model = slu_stream.load(recordings.bundle(options))
    turns = list(known_turns(model, recordings.speech(options)))
    noises = [read_samples(path) for path in recordings.audio_files(options.data / "noise")]
    if not turns:
        raise SystemExit("no speech was heard in these recordings")

    rng, stream = Random(options.seed), Stream(model.listen(context=Context(None)))
    periods = max(round(options.hours), 2)  # a short run is cut in two
    is_long = options.hours >= 2
    memory, faults = [], []
    print("| Hours | Memory | Turns | Lost | Same meaning | Phantom ok | Median drift | CPU s per audio s |")
    print("|---" * 8 + "|")
    for period in range(1, periods + 1):
        tally, cpu, start = Tally(), time.process_time(), stream.seconds
        while not tally.turns or stream.seconds < options.hours * 3600 * period / periods:
            stream.play(rng.choice(turns), gap(noises, rng), tally)
        memory.append(psutil.Process().memory_info().rss / 1e6)
        drift, hours = float(np.median(tally.drifts or [np.inf])), stream.seconds / 3600
        cost = (time.process_time() - cpu) / (stream.seconds - start)
        print(
            f"| {hours:.2f} | {memory[-1]:.0f} MB | {tally.turns} | {tally.lost} | {tally.same} "
            f"| {tally.noise_words} | {drift:+.2f} s | {cost:.3f} |",
            flush=True,
        )
        growth = memory[-1] / memory[0] - 1
        checks = {
            f"{tally.lost} turns lost": tally.lost,
            f"{tally.mistimed} events mistimed": tally.mistimed,
            f"times drifted by {drift:.2f} s": abs(drift) > MAX_DRIFT,
            f"memory grew by {growth:.0%}": is_long and growth > MAX_GROWTH,
        }
        faults += [f"by hour {hours:.2f}: {fault}" for fault, found in checks.items() if found]
    if faults:
        sys.exit("\n".join(faults))
    verdict = "Memory is flat." if is_long else "Memory is judged only in runs of 2 hours or more."
    print(f"\nTimes are right, and no turn is lost. {verdict}")


if __name__ == "__main__":
    main()
