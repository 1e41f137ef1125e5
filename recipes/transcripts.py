"""ASR transcripts of a corpus, decoded from its recordings or from synthetic speech. Resumable."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np
import orjson
import soundfile
from rich.console import Console
from rich.progress import track

from recipes.speech import RATE, TRAINING_VOICES, Samples, add_noise, synthesise
from slu_stream.asr.engine import Decoder, Engine
from slu_stream.audio.files import read_samples
from slu_stream.corpus import Example
from slu_stream.errors import SluError
from slu_stream.languages import speak

Audio = Callable[[Example], Samples]


@dataclass(frozen=True)
class Synthetic:
    """Says each sentence in one of `voices`, over one of `noises`, and keeps the audio in `folder`."""

    folder: Path
    lang: str = "en"
    voices: Sequence[str] = TRAINING_VOICES
    noises: Sequence[Path] = ()
    snr: tuple[float, float] = (12, 35)

    @cached_property
    def _noises(self) -> list[Samples]:
        made = np.random.default_rng(0).normal(0, 2000, 10 * RATE)
        hum = np.convolve(made, np.ones(8) / 8, "same").astype(np.int16)
        return [read_samples(path) for path in self.noises] or [hum]

    def __call__(self, example: Example) -> Samples:
        path = self.folder / f"{example.id}.flac"
        if not path.exists():
            seed = zlib.crc32(f"{example.id} {example.text}".encode())
            rng = Random(seed)
            tokens = speak([word.word for word in example.words], self.lang, rng).tokens
            clean = synthesise(_script(tokens), rng.choice(self.voices), rng.uniform(0.9, 1.1))
            mixed = add_noise(
                clean, rng.choice(self._noises), rng.uniform(*self.snr), np.random.default_rng(seed)
            )
            self.folder.mkdir(parents=True, exist_ok=True)
            soundfile.write(path.with_suffix(".part"), mixed, RATE, format="FLAC")
            path.with_suffix(".part").rename(path)
        return read_samples(path)


def _script(tokens: list[str]) -> str:
    """Tokens for a synthesiser: the letter "a" is not the article, and elisions are joined."""
    letter = [len(token) == 1 and token != "i" for token in [*tokens[1:], ""]]
    said = [
        "eigh" if token == "a" and spelled else token for token, spelled in zip(tokens, letter, strict=False)
    ]
    return " ".join(said).replace("' ", "'")


def recordings(folder: Path) -> Audio:
    """The user's own audio: one file for each id."""
    paths = {path.stem: path for path in folder.iterdir()}

    def read(example: Example) -> Samples:
        if example.id not in paths:
            raise SluError(f"{folder}: no recording for id {example.id}")
        return read_samples(paths[example.id])

    return read


def transcribe(
    jobs: Iterable[tuple[Callable[[], Engine], Sequence[Example]]], audio: Audio, path: Path
) -> Path:
    """Write Vosk JSON lines to `path`, decoding each group of examples with its own engine."""
    path.parent.mkdir(parents=True, exist_ok=True)
    whole_lines = path.read_bytes().rpartition(b"\n")[0].splitlines() if path.exists() else []
    done = {orjson.loads(line)["id"] for line in whole_lines}
    with path.open("ab") as out:
        out.truncate(sum(len(line) + 1 for line in whole_lines))
        for engine, examples in jobs:
            if not (waiting := [example for example in examples if example.id not in done]):
                continue
            decoder = Decoder(engine())
            for example in track(waiting, path.name, console=Console(stderr=True), transient=True):
                words = decoder.transcribe(audio(example))
                result = [
                    {"word": w.word, "start": w.start, "end": w.end, "conf": w.confidence} for w in words
                ]
                line = {"id": example.id, "text": " ".join(w.word for w in words), "result": result}
                out.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
                out.flush()
    return path
