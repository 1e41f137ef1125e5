"""Vosk, behind the few calls that we make. None of them can abort the process."""

import ctypes
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import vosk

from slu_stream.asr.general import GeneralModel
from slu_stream.asr.graph import domain_graph
from slu_stream.asr.nbest import Candidate, with_confidences
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.overlay import Graph, overlay, takes_graph
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.errors import SluError
from slu_stream.frames import Word
from slu_stream.languages import is_noise
from slu_stream.slots import Slot

_DITHER = np.random.RandomState(0).randint(-1, 2, RATE).astype(np.int16)  # digital silence has no spectrum
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")  # what Vosk writes under a French LC_NUMERIC

vosk.SetLogLevel(-2)


class Engine:
    """A loaded Vosk model. Any number of decoders, on any threads, may share it."""

    def __init__(self, model: Path, key: bytes = b"", graph: Callable[[], Graph] | None = None) -> None:
        with overlay(model, key, graph) as folder:
            path = _path_for_vosk(folder)
            try:
                self.model = vosk.Model(path)
            except Exception as error:  # Vosk raises nothing narrower
                raise SluError(f"{model}: Vosk cannot load this model; is it damaged?") from error

    @classmethod
    def stock(cls, model: Path) -> "Engine":
        """The model with its own, general graph."""
        return cls(model)

    @classmethod
    def for_domain(cls, model: Path, ngrams: Ngrams, slots: Mapping[str, Slot], lang: str) -> "Engine":
        """The model with a graph compiled from a domain, where it can take one."""
        if not takes_graph(model):
            return cls.stock(model)
        declared = {name: asdict(slot) for name, slot in slots.items()}
        key = orjson.dumps([ngrams.to_dict(), declared, lang])

        def compiled() -> Graph:
            general = GeneralModel.read(model)
            return domain_graph(ngrams, slots, lang, general).files(general.ids)

        return cls(model, key, compiled)

    def decoder(self, origin: float = 0.0) -> "Decoder":
        return Decoder(self, origin)


class Decoder:
    """One stream through an engine, whose first sample lies `origin` seconds into the audio."""

    def __init__(self, engine: Engine, origin: float = 0.0) -> None:
        self.engine, self.origin = engine, origin
        self._fed = 0
        self._vosk = vosk.KaldiRecognizer(engine.model, RATE)
        self._vosk.SetWords(True)

    @property
    def seconds(self) -> float:
        """How much audio it has been given."""
        return self._fed / RATE

    def accept(self, samples: Samples) -> bool:
        """Decode more audio. True when what has been decoded so far ends in silence."""
        dither = _DITHER.take(np.arange(self._fed, self._fed + len(samples)) % RATE)
        self._fed += len(samples)
        return bool(self._vosk.AcceptWaveform((np.clip(samples, -32767, 32766) + dither).tobytes()))

    def partial(self) -> list[str]:
        text = orjson.loads(self._vosk.PartialResult()).get("partial", "")
        return [word for word in text.split() if not is_noise(word)]

    def result(self, n_best: int = 0, *, drain: bool = False) -> list[Candidate]:
        """Close the stretch decoded so far. `drain` also decodes the audio that is still on its way."""
        self._vosk.SetMaxAlternatives(n_best)
        text = self._vosk.FinalResult() if drain else self._vosk.Result()
        result = orjson.loads(_DECIMAL_COMMA.sub(".", text))
        entries = result.get("alternatives") or [result]
        found = [Candidate(self._words(entry), entry.get("confidence", 0.0)) for entry in entries]
        return with_confidences(found) if "alternatives" in result else found

    def transcribe(self, samples: Samples, start: float = 0.0) -> tuple[Word, ...]:
        """The words of a whole recording that begins at `start`."""
        self.origin = start - self.seconds
        self.accept(samples)
        return self.result(drain=True)[0].words

    def _words(self, entry: dict[str, Any]) -> tuple[Word, ...]:
        origin = self.origin
        return tuple(
            Word(
                item["word"],
                round(origin + item["start"], 2),
                round(origin + item["end"], 2),
                item.get("conf"),
            )
            for item in entry.get("result", ())
            if not is_noise(item["word"])
        )


def _path_for_vosk(folder: Path) -> str:
    """On Windows, Vosk reads a UTF-8 path in the ANSI code page, so it gets the folder's short name."""
    path = str(folder)
    if sys.platform == "win32" and not path.isascii():
        short = ctypes.create_unicode_buffer(32768)
        if not (ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short)) and short.value.isascii()):
            raise SluError(f"{path}: Vosk cannot open this; set SLU_STREAM_CACHE to a path of ASCII letters")
        path = short.value
    return path
