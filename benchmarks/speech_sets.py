"""The recordings of the speech benchmark. Each set has a part for tuning, and a part that is reported."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import orjson
import soundfile

from recipes.speech import RATE, TEST_VOICES, Samples, add_noise, synthesise, telephone
from slu_stream.audio.files import read_samples
from slu_stream.formats import read_corpus

TAIL = 2.0  # seconds that the noise, or the room, runs on
_SENTENCES = Path(__file__).parent / "sentences"
_MARKUP = re.compile(r"\[(.*?)\]\((.*?)\)")
_RESPELLED = {"latte": "lah tay"}  # flite says it as one syllable


@dataclass(frozen=True)
class Clip:
    id: str
    samples: Samples
    slots: dict[str, str] | None  # None where no frame should be ok
    rate: int = RATE


def part(items: Sequence, dev: bool) -> list:
    return [item for index, item in enumerate(items) if (index % 3 == 0) == dev]


def spoken(text: str, voice: str, folder: Path) -> Samples:
    """Synthetic speech, made once: Piper never says a sentence the same way twice."""
    path = folder / f"{voice}-{zlib.crc32(text.encode()):08x}.flac"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        script = text if voice == "john" else " ".join(_RESPELLED.get(w.strip(","), w) for w in text.split())
        soundfile.write(path, synthesise(script, voice), RATE)
    return read_samples(path)


def _quiet_tail(samples: Samples) -> Samples:
    """The recording, followed by its own quietest tenth of a second over and over."""
    frames = samples[: len(samples) // 1600 * 1600].reshape(-1, 1600)
    return np.concatenate([samples, np.resize(frames[frames.std(axis=1).argmin()], round(TAIL * RATE))])


@cache
def orders(data: Path, dev: bool) -> list[Clip]:
    labels = [orjson.loads(line) for line in (data / "barista" / "labels.jsonl").read_bytes().splitlines()]
    audio = data / "barista" / "audio"
    return [
        Clip(row["id"], read_samples(audio / f"{row['id']}.flac"), row["slots"]) for row in part(labels, dev)
    ]


def noisy(data: Path, dev: bool, snr: float, seed: int = 0, noise: str = "kitchen") -> list[Clip]:
    samples, rng = read_samples(data / "noise" / f"{noise}.flac"), np.random.default_rng(seed)
    return [
        replace(clip, samples=add_noise(clip.samples, samples, snr, rng, TAIL)) for clip in orders(data, dev)
    ]


def clean(data: Path, dev: bool) -> list[Clip]:
    return [replace(clip, samples=_quiet_tail(clip.samples)) for clip in orders(data, dev)]


def phone(data: Path, dev: bool) -> list[Clip]:
    return [replace(clip, samples=telephone(clip.samples), rate=8000) for clip in clean(data, dev)]


def _lines(name: str) -> list[str]:
    return [line for line in (_SENTENCES / name).read_text("utf-8").splitlines() if not line.startswith("#")]


def _said(texts: Sequence[str], work: Path, wanted: bool) -> list[Clip]:
    clips = []
    for index, marked in enumerate(texts):
        text, slots = _MARKUP.sub(r"\1", marked), {name: value for value, name in _MARKUP.findall(marked)}
        samples = spoken(text, TEST_VOICES[index % len(TEST_VOICES)], work)
        clips.append(Clip(text, np.pad(samples, (0, round(TAIL * RATE))), slots if wanted else None))
    return clips


def paraphrases(dev: bool, work: Path) -> list[Clip]:
    return _said(_lines("paraphrases-dev.txt" if dev else "paraphrases.txt"), work, wanted=True)


def near_misses(dev: bool, work: Path) -> list[Clip]:
    return _said(part(_lines("near-misses.txt"), dev), work, wanted=False)


def unrelated_sentences(data: Path, dev: bool, without: str) -> list[str]:
    """MASSIVE's dev or test sentences in a fixed random order, less the intents that match `without`."""
    corpus = read_corpus(data / "massive" / "en-US.jsonl")
    texts = [e.text for e in (corpus.dev if dev else corpus.test) if not re.search(without, e.intent or "")]
    return Random(0).sample(texts, len(texts))


def unrelated(data: Path, dev: bool, work: Path) -> list[Clip]:
    """The real recordings of other commands, and synthetic ones of everyday requests."""
    paths = part(sorted((data / "other-speech").glob("*.flac")), dev)
    real = [Clip(path.stem, _quiet_tail(read_samples(path)), None) for path in paths]
    return real + _said(part(unrelated_sentences(data, dev, "coffee")[:300], dev), work, wanted=False)
