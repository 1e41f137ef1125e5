"""Vosk, behind the few calls that we make. None of them can abort the process."""

import ctypes
import gc
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import vosk

from slu_stream.asr.acceptor import PIECE, Acceptor
from slu_stream.asr.aliases import Aliases
from slu_stream.asr.composing import composed
from slu_stream.asr.fst import Fst
from slu_stream.asr.general import GeneralModel
from slu_stream.asr.grammar import Grammar
from slu_stream.asr.graph import domain_graph
from slu_stream.asr.nbest import Candidate, with_confidences
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.open_graph import open_graph
from slu_stream.asr.overlay import OPEN_SEARCH, PROMPT_SEARCH, Graph, Settings, overlay, takes_graph
from slu_stream.asr.sound_graph import SoundGraph
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.errors import SluError
from slu_stream.frames import Word
from slu_stream.languages import is_noise
from slu_stream.pacing import give_way
from slu_stream.slots import Slot

_DITHER = np.random.RandomState(0).randint(-1, 2, RATE).astype(np.int16)  # digital silence has no spectrum
# A telephone line leaves the upper half of the spectrum empty, and F and V are then heard as S and Z.
_UPPER_HALF = np.fft.rfft(np.random.RandomState(0).normal(0, 10, RATE)) * (np.arange(RATE // 2 + 1) > 3900)
_HISS = _DITHER + np.fft.irfft(_UPPER_HALF).round().astype(np.int16)
_LOUDEST = 32767 - int(np.abs(_HISS).max())
_SILENCE = np.zeros(RATE * 3 // 10, np.int16)  # a lone word at the very edge of a recording is misheard
_STEP = RATE // 5  # Vosk cuts what it is given into these, so cutting there changes no result
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")  # what Vosk writes under a French LC_NUMERIC

vosk.SetLogLevel(-2)


class Engine:
    """A loaded Vosk model. Any number of decoders, on any threads, may share it."""

    def __init__(
        self,
        model: Path,
        key: bytes = b"",
        graph: Callable[[], Graph | None] | None = None,
        search: Settings | None = None,
    ) -> None:
        with overlay(model, key, graph, search) as folder:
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
    def for_domain(
        cls, model: Path, ngrams: Ngrams, slots: Mapping[str, Slot], lang: str, aliases: Aliases | None = None
    ) -> "Engine":
        """The model with a graph compiled from a domain, where it can take one."""
        if not takes_graph(model):
            return cls.stock(model)
        declared = {name: asdict(slot) for name, slot in slots.items()}
        key = orjson.dumps([ngrams.to_dict(), declared, lang])

        def compiled() -> Graph:
            found = aliases or Aliases(model)
            graph = domain_graph(ngrams, slots, lang, found.general, found).numbered(found.general.ids)
            return _composed_files(model, *graph)

        return cls(model, key, compiled)

    @staticmethod
    @lru_cache(maxsize=2)
    def for_any_word(model: Path, lang: str) -> "Engine":
        """The model with its whole vocabulary, in a graph that is the same for every domain."""

        def compiled() -> Graph | None:
            if not (general := GeneralModel.read(model)).unigram.any():
                return None  # only the model's own graph knows how likely its words are
            return _composed_files(model, *open_graph(general, lang).numbered(general.ids))

        return Engine(model, lang.encode(), compiled, OPEN_SEARCH)

    @classmethod
    def for_grammars(cls, model: Path) -> "Engine":
        """The model with its whole word table, for decoders that each bring their own graph."""

        def compiled() -> Graph:
            ids, graph = GeneralModel.read(model).ids, Acceptor(0)
            graph.finals[0] = 1.0
            return {"graph/Gr.fst": graph.numbered(ids)[0].to_bytes(), "graph/words.txt": _table(ids)}

        return cls(model, b"grammars", compiled, PROMPT_SEARCH)

    def decoder(self, origin: float = 0.0, grammar: Grammar | None = None) -> "Decoder":
        return Decoder(self, origin, grammar)

    def words_for(self, tokens: Sequence[str]) -> list[str]:
        """Our tokens as words of the model's table, less those that it lacks."""
        return list(filter(self._has, self._joined(tokens)))

    def can_say(self, tokens: Sequence[str]) -> bool:
        return all(map(self._has, self._joined(tokens)))

    def _has(self, word: str) -> bool:
        return bool(self.model.vosk_model_find_word(word) > 0)

    def _joined(self, tokens: Sequence[str]) -> Iterator[str]:
        for word in " ".join(tokens).replace("' ", "'").split():
            yield from [word] if "'" not in word or self._has(word) else word.replace("'", "' ").split()


class Decoder:
    """One stream through an engine, whose first sample lies `origin` seconds into the audio."""

    def __init__(self, engine: Engine, origin: float = 0.0, grammar: Grammar | None = None) -> None:
        self.engine, self.origin, self.grammar = engine, origin, grammar
        self._fed = 0
        self._vosk = vosk.KaldiRecognizer(engine.model, RATE, *([grammar.json] if grammar else []))
        self._vosk.SetWords(True)
        if grammar:
            self.accept(_SILENCE)
            self.origin -= self.seconds

    @property
    def seconds(self) -> float:
        """How much audio it has been given."""
        return self._fed / RATE

    def accept(self, samples: Samples) -> bool:
        """Decode more audio. True when what has been decoded so far ends in silence."""
        dither = (_HISS if self.grammar else _DITHER).take(
            np.arange(self._fed, self._fed + len(samples)) % RATE
        )
        self._fed += len(samples)
        samples = np.clip(samples, -_LOUDEST, _LOUDEST) + dither
        for start in range(0, len(samples) or 1, _STEP):
            give_way()
            is_silent = self._vosk.AcceptWaveform(samples[start : start + _STEP].tobytes())
        return bool(is_silent)

    def partial(self) -> list[str]:
        text = orjson.loads(self._vosk.PartialResult()).get("partial", "")
        return [word for word in text.split() if not is_noise(word)]

    def result(self, n_best: int = 0, *, drain: bool = False) -> list[Candidate]:
        """Close the stretch decoded so far. `drain` also decodes the audio that is still on its way."""
        if drain and self.grammar:
            self.accept(_SILENCE)
        give_way()
        self._vosk.SetMaxAlternatives(n_best)
        text = self._vosk.FinalResult() if drain else self._vosk.Result()
        give_way()
        result = orjson.loads(_DECIMAL_COMMA.sub(".", text))
        entries = result.get("alternatives") or [result]
        found = [Candidate(self._words(entry), entry.get("confidence", 0.0)) for entry in entries]
        return with_confidences(found) if "alternatives" in result else found

    def transcribe(self, samples: Samples, start: float = 0.0) -> tuple[Word, ...]:
        """The words of a whole recording that begins at `start`."""
        return self.hear(start, samples)[0].words

    def hear(self, start: float, samples: Samples, n_best: int = 0) -> list[Candidate]:
        self.origin = start - self.seconds
        self.accept(samples)
        return self.result(n_best, drain=True)

    def again(self, start: float, samples: Samples, n_best: int, drained: bool) -> list[Candidate]:
        """Decode the newest audio once more, adapted to its voice. The stream then goes on from its end."""
        if drained:  # which made Vosk forget the voice
            self.accept(samples)
            self.result()
        self.origin = start - self.seconds
        self.accept(samples)
        return self.result(n_best, drain=drained)

    def _words(self, entry: dict[str, Any]) -> tuple[Word, ...]:
        words: list[Word] = []
        first = None  # of an alias's words, which come out as one
        for item in entry.get("result", ()):
            first = first or item
            if item["word"] != PIECE:
                start, end = (round(self.origin + time, 2) for time in (first["start"], item["end"]))
                words.append(Word(item["word"], max(start, 0.0), end, item.get("conf")))
                first = None
        return tuple(word for word in words if not is_noise(word.word))


def _composed_files(model: Path, sentences: Fst, words: Mapping[str, int]) -> Graph:
    gc.collect()  # what built the sentences is large, and refers to itself
    whole = composed(SoundGraph.read(model, sentences.arcs.heard), sentences)
    return {"graph/HCLG.fst": whole.to_bytes(), "graph/words.txt": _table(words)}


def _table(ids: Mapping[str, int]) -> bytes:
    return "".join(f"{word} {number}\n" for word, number in ids.items()).encode()


def _path_for_vosk(folder: Path) -> str:
    """On Windows, Vosk reads a UTF-8 path in the ANSI code page, so it gets the folder's short name."""
    path = str(folder)
    if sys.platform == "win32" and not path.isascii():
        short = ctypes.create_unicode_buffer(32768)
        if not (ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short)) and short.value.isascii()):
            raise SluError(f"{path}: Vosk cannot open this; set SLU_STREAM_CACHE to a path of ASCII letters")
        path = short.value
    return path
