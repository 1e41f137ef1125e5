"""Speech to frame on real coffee orders, beside stock Vosk and Vosk's `grammar` option.

    python -m benchmarks.speech

The two baselines use Vosk's own end-pointing, and hand each of its results to the same tagger.
A recording is right when it ends with exactly one ok frame, with every slot right and none extra.
"""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
import vosk

import slu_stream
from benchmarks import speech_sets as sets
from benchmarks.speech_sets import Clip
from recipes import common
from recipes.common import trained
from slu_stream import Frame, Hypothesis, Model, Word, settled
from slu_stream.asr.engine import Decoder, Engine
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.store import find_model
from slu_stream.audio.blocks import BlockResampler
from slu_stream.bundle import NGRAMS, Bundle
from slu_stream.domain import read_domain
from slu_stream.training.preparation import TrainingJob

CHUNK = 0.03  # seconds fed at a time
Timed = Iterator[
    tuple[Frame, float]
]  # each frame, and when it was ready: audio fed, plus that chunk's compute
System = Callable[[Clip], Timed]


def _chunks(clip: Clip) -> Iterator[tuple[bytes, float]]:
    step = round(CHUNK * clip.rate)
    for start in range(0, len(clip.samples), step):
        yield clip.samples[start : start + step].tobytes(), (start + step) / clip.rate
    yield b"", len(clip.samples) / clip.rate


def ours(model: Model) -> System:
    def run(clip: Clip) -> Timed:
        listener = model.listen(clip.rate)
        for chunk, fed in _chunks(clip):
            began = time.process_time()
            events = listener.feed(chunk) if chunk else listener.flush()
            yield from ((e, fed + time.process_time() - began) for e in events if isinstance(e, Frame))

    return run


def plain_vosk(model: Model, folder: Path, *grammar: str) -> System:
    engine = vosk.Model(str(folder))

    def run(clip: Clip) -> Timed:
        recogniser, blocker = vosk.KaldiRecognizer(engine, 16000, *grammar), BlockResampler(clip.rate, 480)
        recogniser.SetWords(True)
        for chunk, fed in _chunks(clip):
            began = time.process_time()
            if chunk and not recogniser.AcceptWaveform(b"".join(b.tobytes() for b in blocker.feed(chunk))):
                continue
            result = json.loads(recogniser.Result() if chunk else recogniser.FinalResult()).get("result", ())
            if words := tuple(Word(w["word"], w["start"], w["end"], w["conf"]) for w in result):
                yield model.understand(Hypothesis(words, str(fed))), fed + time.process_time() - began

    return run


@dataclass
class Outcome:
    clip: Clip
    frames: list[tuple[Frame, float]]
    cpu: float

    @property
    def accepted(self) -> list[Frame]:
        return [frame for frame in settled(frame for frame, _ in self.frames) if frame.status == "ok"]

    @property
    def counts(self) -> bool:
        """Right, for an order; wrongly accepted, for anything else."""
        if self.clip.slots is None:
            return any(frame.status == "ok" and frame.type == "final" for frame, _ in self.frames)
        return len(self.accepted) == 1 and not self.is_wrong

    @property
    def is_wrong(self) -> bool:
        """Whether an application would act on something that was not ordered."""
        wanted = self.clip.slots and sorted(self.clip.slots.items())
        return any(sorted((c.name, str(c.value)) for c in f.concepts) != wanted for f in self.accepted)

    def delay(self, end_of_speech: float) -> float | None:
        """Until the frame that the order ended with, or else the last final that has a concept."""
        finals = [(f in self.accepted, ready) for f, ready in self.frames if f.type == "final" and f.concepts]
        return max(finals)[1] - end_of_speech if finals else None

    def taken_back(self) -> tuple[int, int]:
        """How many concepts that partials showed were not kept or extended, and how many they showed."""
        partials = [frame for frame, _ in self.frames if frame.type == "partial"]
        shown = {(c.name, c.text) for frame in partials for c in frame.concepts if c.value is not None}
        kept = {(c.name, c.text) for frame in settled(f for f, _ in self.frames) for c in frame.concepts}
        lost = [s for s in shown if not any(s[0] == name and text.startswith(s[1]) for name, text in kept)]
        return len(lost), len(shown)


def measure(system: System, clips: Sequence[Clip]) -> list[Outcome]:
    outcomes = []
    for clip in clips:
        began = time.process_time()
        frames = list(system(clip))
        outcomes.append(Outcome(clip, frames, time.process_time() - began))
    return outcomes


def share(hits: int, total: int) -> str:
    """A percentage with its 95% Wilson interval."""
    p, z2 = hits / total, 1.96**2
    centre, half = p + z2 / (2 * total), math.sqrt(z2 * (p * (1 - p) + z2 / (4 * total)) / total)
    low, high = (100 * (centre + sign * half) / (1 + z2 / total) for sign in (-1, 1))
    return f"{100 * p:.1f}% ({abs(low):.1f}-{high:.1f}), {hits}/{total}"


def summary(outcomes: Sequence[Outcome], ends: dict[str, float]) -> dict[str, str]:
    audio = sum(len(o.clip.samples) / o.clip.rate for o in outcomes)
    row = {"share": share(sum(o.counts for o in outcomes), len(outcomes))}
    row["wrong and ok"] = str(sum(o.is_wrong for o in outcomes))
    row["CPU s per audio s"] = f"{sum(o.cpu for o in outcomes) / audio:.4f}"
    delays = [d for o in outcomes if o.clip.id in ends and (d := o.delay(ends[o.clip.id])) is not None]
    if delays:
        row["delay median / p95"] = "{:.2f} / {:.2f} s".format(*np.percentile(delays, (50, 95)))
        finals = [
            frame for o in outcomes for frame, _ in o.frames if frame.type == "final" and frame.concepts
        ]
        row["amended"] = f"{sum(frame.amends is not None for frame in finals) / len(finals):.1%}"
        lost, shown = np.sum([o.taken_back() for o in outcomes], axis=0)
        row["taken back"] = f"{lost / shown:.1%}" if shown else ""
    return row


def speech_ends(bundle: Path, folder: Path, clips: Sequence[Clip]) -> dict[str, float]:
    """When each clean recording's last word ends, by a decode of the whole recording at once."""
    loaded = Bundle(bundle)
    decoder = Decoder(Engine.for_domain(folder, Ngrams(**loaded.json(NGRAMS)), loaded.manifest.slots, "en"))
    heard = {clip.id: decoder.transcribe(clip.samples) for clip in clips}
    return {id: words[-1].end or 0 for id, words in heard.items() if words}


def main(
    data: Path = Path("../shared/data"),
    work: Path = Path("work"),
    dev: Annotated[bool, typer.Option(help="Use the part that is for tuning.")] = False,
    stock_every: Annotated[int, typer.Option(help="Give stock Vosk, which is slow, every nth clip.")] = 1,
    only: Annotated[str, typer.Option(help="Run only the systems with this in their name.")] = "",
    titled: Annotated[str, typer.Option(help="Run only the sets with this in their title.")] = "",
) -> None:
    corpus = read_domain(data / "barista" / "domain.yaml")
    bundle = trained(TrainingJob(corpus), work / "barista")
    model, folder, voices = slu_stream.load(bundle), find_model("en"), work / "speech"
    model.prepare()
    grammar = json.dumps([*sorted({example.text.lower() for example in corpus.train[:1000]}), "[unk]"])
    systems = {
        "slu-stream": ours(model),
        "stock Vosk": plain_vosk(model, folder),
        "Vosk grammar": plain_vosk(model, folder, grammar),
    }
    systems = {name: system for name, system in systems.items() if only in name}
    ends = speech_ends(bundle, folder, sets.orders(data, dev))
    rows: dict[str, Callable[[], list[Clip]]] = {
        "Right, clean": lambda: sets.clean(data, dev),
        "Right, 8 kHz mu-law": lambda: sets.phone(data, dev),
        **{f"Right, kitchen {snr} dB": lambda snr=snr: sets.noisy(data, dev, snr) for snr in (6, 12, 24)},
        "Right, paraphrases": lambda: sets.paraphrases(dev, voices),
        "ok on unrelated speech": lambda: sets.unrelated(data, dev, voices),
        "ok on near misses": lambda: sets.near_misses(dev, voices),
    }
    columns = ("share", "wrong and ok", "delay median / p95", "amended", "taken back", "CPU s per audio s")
    print("| Set | System | " + " | ".join(columns) + " |\n" + "|---" * (len(columns) + 2) + "|")
    for title, make in rows.items():
        if titled not in title:
            continue
        clips = make()
        for name, system in systems.items():
            row = summary(measure(system, clips[:: stock_every if name == "stock Vosk" else 1]), ends)
            print(f"| {title} | {name} | " + " | ".join(row.get(c, "") for c in columns) + " |", flush=True)


if __name__ == "__main__":
    common.run(main)
