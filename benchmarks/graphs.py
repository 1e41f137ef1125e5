"""What a domain graph gains and loses against stock Vosk, and how well the ready-made bundles say no.

    python -m benchmarks.graphs [flights] [assistant] [names] [refusals]

All speech is synthetic, in voices that no bundle was trained on, except the other-speech recordings.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

import slu_stream
from benchmarks import speech_sets as sets
from benchmarks.speech import share
from recipes import atis, massive
from recipes.common import print_table, run, trained
from recipes.speech import TEST_VOICES, Samples
from recipes.transcripts import Synthetic
from slu_stream import Context, Frame, Hypothesis, Model, settled
from slu_stream.audio.files import read_samples
from slu_stream.batch import merged
from slu_stream.corpus import Example
from slu_stream.domain import read_domain
from slu_stream.formats import read_hypotheses
from slu_stream.scoring import score
from slu_stream.training.preparation import TrainingJob

SYSTEMS = {"domain graph": True, "stock Vosk": False}
# None of these is listed in examples/hotel-en.yaml.
NAMES = """johnson williams davis jackson martin phillips turner parker collins stewart morris rogers
peterson richardson watson sanders coleman patterson alexander griffin reynolds harrison gibson freeman
hernandez gonzalez hoffman carpenter franklin lawrence chapman montgomery armstrong cunningham duncan
elliott"""
NAME_SENTENCES = ("book a double room for two people under the name {}", "my name is {}", "put it under {}")
# Model-labelled MASSIVE intents for the recordings in other-speech that have one.
COMMANDS = {
    "set-a-timer-for-5-minutes": "alarm_set",
    "set-a-timer-for-3-hours-and-10-minutes": "alarm_set",
    "cancel-all-timers": "alarm_remove",
    "turn-off-lights-in-the-office": "iot_hue_lightoff",
    "what-s-the-date": "datetime_query",
    "what-s-the-temperature": "weather_query",
    "what-s-the-weather": "weather_query",
    "what-is-the-outdoor-humidity": "weather_query",
}


def hear(model: Model, samples: Samples, id: str) -> Frame:
    listener = model.listen(context=Context(now=None), partials=False)
    return merged(model, list(settled(listener.feed(samples) + listener.flush())), id)


def compare(name: str, examples: Sequence[Example], data: Path, work: Path) -> None:
    audio = Synthetic(work / "graphs" / name, "en", TEST_VOICES, [data / "noise" / "kitchen.flac"], (15, 15))
    rows = {}
    for system, graph in SYSTEMS.items():
        model = slu_stream.load(name, graph=graph)
        frames = [hear(model, audio(example), example.id) for example in examples]
        rows[f"{name}, {system}, {len(examples)} dev sentences"] = score(examples, frames)
    print_table(rows)


def flights(data: Path, work: Path, count: int) -> None:
    corpus = atis.corpus(data)
    seen = {example.text for example in corpus.train}
    compare("flights", [example for example in corpus.dev if example.text not in seen][-count:], data, work)


def assistant(data: Path, work: Path, count: int) -> None:
    dev = massive.corpus("en", data).dev
    compare("assistant-en", dev[:: len(dev) // count][:count], data, work)
    paths = [
        path for path in sorted((data / "other-speech").glob("*.flac")) if not path.stem.startswith("oov")
    ]
    said = [
        Example(p.stem, Hypothesis.from_text(p.stem.replace("-s-", "'s ").replace("-", " ")).words, ())
        for p in paths
    ]
    for system, graph in SYSTEMS.items():
        model = slu_stream.load("assistant-en", graph=graph)
        frames = [hear(model, read_samples(path), path.stem) for path in paths]
        right = sum(bool(f.intent and f.intent.name == COMMANDS.get(f.id)) for f in frames)
        print(f"real commands, {system}: WER {score(said, frames).wer:.1%}, intents {right}/{len(COMMANDS)}")


def names(data: Path, work: Path, count: int) -> None:
    bundle = trained(TrainingJob(read_domain("examples/hotel-en.yaml")), work / "hotel-en")
    for system, graph in SYSTEMS.items():
        model, right = slu_stream.load(bundle, graph=graph), 0
        for index, name in enumerate(NAMES.split()):
            samples = sets.spoken(
                NAME_SENTENCES[index // 3 % 3].format(name), TEST_VOICES[index % 3], work / "speech"
            )
            right += ("name", name) in [
                (c.name, str(c.value).lower()) for c in hear(model, samples, "1").concepts
            ]
        print(f"unlisted names right, {system}: {share(right, len(NAMES.split()))}")


def refusals(data: Path, work: Path, count: int) -> None:
    model, context = slu_stream.load("flights"), Context(now=None)
    texts = sets.unrelated_sentences(data, False, "transport")
    frames = model.understand_many([Hypothesis.from_text(text) for text in texts], context)
    print(f"flights, ok on unrelated text: {share(sum(f.status == 'ok' for f in frames), len(frames))}")
    test = atis.corpus(data).test
    manual = [Hypothesis(example.words, example.id) for example in test]
    for kind, hypotheses in (
        ("manual", manual),
        ("ASR", list(read_hypotheses(data / "atis-asr" / "test.jsonl"))),
    ):
        frames = model.understand_many(hypotheses, context)
        scores = [score([example], [frame]) for example, frame in zip(test, frames, strict=True)]
        right = np.array([s.frame_accuracy == 1 for s in scores])
        ok, confidence = (
            np.array([f.status == "ok" for f in frames]),
            np.array([f.confidence or 0 for f in frames]),
        )
        bins = np.minimum(confidence * 10, 9).astype(int)
        gap = np.abs(np.bincount(bins, confidence - right)).sum() / len(frames)
        print(
            f"flights, ATIS test, {kind}: right frames that are ok {share((ok & right).sum(), right.sum())};",
            end=" ",
        )
        print(f"ok frames that are right {right[ok].mean():.1%}; calibration error {gap:.3f}")


PARTS = {part.__name__: part for part in (flights, assistant, names, refusals)}


def main(
    parts: Annotated[list[str] | None, typer.Argument()] = None,
    data: Path = Path("../shared/data"),
    work: Path = Path("work"),
    count: Annotated[int, typer.Option(help="Sentences to speak from each corpus.")] = 150,
) -> None:
    for name in parts or PARTS:
        PARTS[name](data, work, count)


if __name__ == "__main__":
    run(main)
