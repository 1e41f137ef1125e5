"""Vosk, behind the few calls that we make. None of them can abort the process."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
import vosk

from slu_stream.asr.graph import compile_graph
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.overlay import overlay, takes_graph
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.errors import SluError
from slu_stream.frames import Word
from slu_stream.languages import is_marker
from slu_stream.slots import Slot

_DITHER = np.random.RandomState(0).randint(-1, 2, RATE).astype(np.int16)  # digital silence has no spectrum
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")  # what Vosk writes under a French LC_NUMERIC

vosk.SetLogLevel(-2)


class Candidate(NamedTuple):
    """One entry of an n-best list."""

    words: tuple[Word, ...]
    score: float  # a log likelihood, comparable only within its list


class Engine:
    """A loaded Vosk model. Any number of decoders, on any threads, may share it."""

    def __init__(self, folder: Path) -> None:
        try:
            self.model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing narrower
            raise SluError(f"{folder}: Vosk cannot load this model; is it damaged?") from error

    @classmethod
    def stock(cls, model: Path) -> "Engine":
        """The model with its own, general graph."""
        return cls(overlay(model))

    @classmethod
    def for_domain(cls, model: Path, ngrams: Ngrams, slots: Mapping[str, Slot], lang: str) -> "Engine":
        """The model with a graph compiled from a domain, where it can take one."""
        if not takes_graph(model):
            return cls.stock(model)
        declared = {name: asdict(slot) for name, slot in slots.items()}
        key = orjson.dumps([ngrams.to_dict(), declared, lang])
        return cls(overlay(model, key, lambda: compile_graph(ngrams, slots, lang, cls(model).word_id)))

    def word_id(self, word: str) -> int:
        return int(self.model.vosk_model_find_word(word))


class Decoder:
    """One stream through an engine, whose first sample lies `origin` seconds into the audio."""

    def __init__(self, engine: Engine, alternatives: int = 0, origin: float = 0.0) -> None:
        self.engine, self.origin = engine, origin
        self._fed = 0
        self._vosk = vosk.KaldiRecognizer(engine.model, RATE)
        self._vosk.SetWords(True)
        self._vosk.SetMaxAlternatives(alternatives)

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
        return [word for word in text.split() if not is_marker(word)]

    def result(self, *, drain: bool = False) -> list[Candidate]:
        """Close the stretch decoded so far. `drain` also decodes the audio that is still on its way."""
        text = self._vosk.FinalResult() if drain else self._vosk.Result()
        result = orjson.loads(_DECIMAL_COMMA.sub(".", text))
        entries = result.get("alternatives", [result])
        found = [Candidate(self._words(entry), entry.get("confidence", 0.0)) for entry in entries]
        return _with_posteriors(found) if "alternatives" in result else found

    def hear_again(self, start: float, samples: Samples, *, drain: bool) -> list[Candidate]:
        """Decode a stretch that ends now once more, in one piece and adapted to its speaker."""
        self.origin = start - self.seconds
        self.accept(samples)
        return self.result(drain=drain)

    def transcribe(self, samples: Samples, start: float = 0.0) -> tuple[Word, ...]:
        """The words of a whole recording that begins at `start`."""
        return self.hear_again(start, samples, drain=True)[0].words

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
            if not is_marker(item["word"])
        )


def _with_posteriors(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Vosk gives an n-best list no confidences: a word's is the share of the list that has it there."""
    if not candidates:
        return [Candidate((), 0.0)]
    scores = np.array([candidate.score for candidate in candidates])
    shares = np.exp(scores - scores.max())
    places: dict[str, list[tuple[float, float, float]]] = {}
    for candidate, share in zip(candidates, (shares / shares.sum()).tolist(), strict=True):
        for word in candidate.words:
            places.setdefault(word.word, []).append((word.start or 0, word.end or 0, share))

    def weighed(word: Word) -> Word:
        middle = ((word.start or 0) + (word.end or 0)) / 2
        share = sum(share for start, end, share in places[word.word] if start <= middle <= end)
        return Word(word.word, word.start, word.end, round(min(share, 1.0), 4))

    return [Candidate(tuple(map(weighed, candidate.words)), candidate.score) for candidate in candidates]
