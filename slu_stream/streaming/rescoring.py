"""From an n-best list to the frame that it supports best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from slu_stream.asr.nbest import Candidate, shares
from slu_stream.frames import Frame, Heard, Hypothesis, Word
from slu_stream.slots import Context
from slu_stream.streaming.hypotheses import distinct, favouring
from slu_stream.streaming.understander import Understander
from slu_stream.understanding.choosing import sense

_MOST_ENTRIES = 20
_MOST_FAVOURED = 1000  # values of one slot: in a longer list, most words are in some value
_NEGLIGIBLE = 0.01  # of the best entry's share: no amount of sense makes up for less
_SENSE_IN_NOISE, _MAJORITY_IN_NOISE = 0.5, 0.5  # a power, and the least of the shares below
_WORD_IN_NOISE = 1.0  # log likelihood, since a drowned word sounds like no word
_SIGNS_OF_MISHEARING = frozenset({"low_confidence", "unknown_value", "missing", "conflict"})
_MAY_BE_MISHEARD = frozenset({"unexplained_words", "several_requests", "ambiguous_item", "incomplete_item"})
# Entries with any other doubt than these win once they have this share of the list.
_MAJORITIES = ((_SIGNS_OF_MISHEARING | _MAY_BE_MISHEARD, 0.35), (_SIGNS_OF_MISHEARING, 0.8))


@dataclass(frozen=True)
class Rescorer:
    """Understands words as those of one turn, in one context."""

    understanding: Understander
    context: Context
    id: str = "1"
    source: str | None = None
    phrases: Sequence[str] = ()  # that the caller favours
    masking: float = 0.0  # by noise, from 0 to 1: the more there is, the more sense counts against sound

    def frame(self, words: Iterable[Word]) -> Frame:
        """A quick frame, of words that may yet change."""
        return self.frames([tuple(words)], brief=True)[0]

    def best(self, candidates: Sequence[Candidate], before: Frame | None = None) -> Frame:
        """`before` is the frame that these words go on from."""
        candidates = favouring(self.favoured(), candidates, self.understanding.language)
        bonus = _WORD_IN_NOISE * self.masking
        candidates = [Candidate(words, score + bonus * len(words)) for words, score in candidates]
        heard = [
            Heard(start.words + words, start.share * share)
            for start in (before.n_best if before else [Heard((), 1.0)])
            for (words, _), share in zip(candidates, shares(candidates), strict=True)
        ]
        return self.choose(sorted(heard, key=lambda entry: -entry.share)[:_MOST_ENTRIES])

    def favoured(self) -> Iterable[str]:
        return chain(
            self.phrases, *(own for own in self.context.values.values() if len(own) <= _MOST_FAVOURED)
        )

    def choose(self, entries: Sequence[Heard]) -> Frame:
        """Sense may outweigh sound between frames that seem misheard, but not against a reason to refuse."""
        n_best = distinct(entries)
        least = _NEGLIGIBLE * max(entry.share for entry in n_best)
        sentences, weights = zip(*(entry for entry in n_best if entry.share >= least), strict=True)
        frames = self.frames(sentences)
        for excused, bar in _MAJORITIES:
            refused = [
                weight * any(doubt.kind not in excused for doubt in frame.all_doubts)
                for frame, weight in zip(frames, weights, strict=True)
            ]
            if sum(refused) > max(bar, _MAJORITY_IN_NOISE * self.masking) * sum(weights):
                weights = tuple(refused)
                break
        power = _SENSE_IN_NOISE * self.masking
        chosen = self.understanding.choose(
            frames, [w * sense(f) ** power for f, w in zip(frames, weights, strict=True)]
        )
        return replace(chosen, n_best=n_best)

    def frames(self, sentences: Iterable[tuple[Word, ...]], brief: bool = False) -> list[Frame]:
        hypotheses = [Hypothesis(words, self.id, self.source) for words in sentences]
        return self.understanding.frames(hypotheses, self.context, brief)
