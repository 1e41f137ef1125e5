"""From an n-best list to the frame that it supports best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from slu_stream.asr.nbest import Candidate, shares
from slu_stream.frames import Frame, Hypothesis, Word
from slu_stream.languages import language
from slu_stream.slots import Context
from slu_stream.streaming.hypotheses import favouring, without_stray_noise
from slu_stream.understanding.pipeline import Understanding


@dataclass(frozen=True)
class Rescorer:
    """Understands words as those of one turn, in one context."""

    understanding: Understanding
    context: Context
    id: str = "1"
    source: str | None = None
    phrases: Sequence[str] = ()  # that the caller favours

    def frame(self, words: Iterable[Word]) -> Frame:
        return self._frames([tuple(words)])[0]

    def best(self, candidates: Sequence[Candidate], before: tuple[Word, ...] = ()) -> Frame:
        """`before` holds the words that the turn had already."""
        lang = self.understanding.language
        noise_words = language(lang).phrases.noise_words
        whole = [Candidate(before + without_stray_noise(words, noise_words), s) for words, s in candidates]
        whole = favouring(chain(self.phrases, *self.context.values.values()), whole, lang)
        return self.understanding.choose(self._frames(words for words, _ in whole), shares(whole))

    def _frames(self, sentences: Iterable[tuple[Word, ...]]) -> list[Frame]:
        hypotheses = [Hypothesis(words, self.id, self.source) for words in sentences]
        return self.understanding.frames(hypotheses, self.context)
