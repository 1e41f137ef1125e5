"""Open slots hold words that no domain graph has, so they are heard again with Vosk's general graph."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from slu_stream.frames import Frame, Heard, Word
from slu_stream.languages import tokenise
from slu_stream.slots import Context
from slu_stream.streaming.recognisers import Recognisers
from slu_stream.streaming.rescoring import Rescorer
from slu_stream.streaming.tape import Tape
from slu_stream.streaming.understander import Understander

_SURE = 0.9
_USUAL = 0.05  # of the count of an intent's commonest slot
_LEAD, _TRAIL = 1.0, 0.9  # seconds of context for the general graph
_RAMBLE = 30  # words: too many for a few misheard ones to have hidden a request
_SENTENCE, _FOREIGN = 6, 0.001  # words that are more than names; a chance of being a request of the domain


def _least(words: Sequence[Word]) -> float:
    return min((word.confidence or 0 for word in words), default=0)


def _overlap(word: Word, start: float, end: float) -> bool:
    """Whether a word and a stretch of time share half of the shorter one."""
    first, last = word.start or 0, word.end or 0
    return min(last, end) - max(first, start) > min(last - first, end - start) / 2


def _is_plainly_foreign(frame: Frame, rescorer: Rescorer) -> bool:
    """Whether no better word would make a request of it. What the caller has told us to await still may."""
    if frame.status != "no_match" or frame.requests or "out_of_domain" not in frame.doubts:
        return False
    is_awaited = rescorer.context.expect or rescorer.context.values or rescorer.phrases
    is_hopeless = frame.intent is not None and (frame.intent.confidence or 0) < _FOREIGN
    return len(frame.words) > _RAMBLE or (is_hopeless and len(frame.words) >= _SENTENCE and not is_awaited)


class Patch(NamedTuple):
    """The words to put in a stretch of time."""

    start: float
    end: float
    words: tuple[Word, ...]


def patched(entry: Heard, patches: Sequence[Patch]) -> Heard:
    kept = [w for w in entry.words if not any(_overlap(w, patch.start, patch.end) for patch in patches)]
    words = dict.fromkeys([*kept, *(word for patch in patches for word in patch.words)])
    return Heard(tuple(sorted(words, key=lambda word: word.start or 0)), entry.share)


class OpenSlotDecoder:
    def __init__(self, understanding: Understander, recognisers: Recognisers, tape: Tape) -> None:
        self._understanding, self._recognisers, self._tape = understanding, recognisers, tape

    def revise(self, frame: Frame, rescorer: Rescorer) -> Frame:
        """Patch the whole n-best list, so that rivals elsewhere in the sentence still count."""
        if _is_plainly_foreign(frame, rescorer):
            return frame
        if not (patches := self._patches(frame, rescorer.context, bool(rescorer.phrases))):
            return frame
        revised = rescorer.choose([patched(entry, patches) for entry in frame.n_best])
        is_spoilt = frame.is_all_ok and not revised.is_all_ok and len(revised.tagged) != len(frame.tagged)
        return frame if is_spoilt or revised.text == frame.text else revised

    def _patches(self, frame: Frame, context: Context, phrases: bool) -> list[Patch]:
        """Where the general graph has better words than the frame's."""
        suspects = self._suspects(frame, context, phrases)
        if not suspects:
            return []
        first, last = frame.words[min(suspects)], frame.words[max(suspects)]
        starts = [word.start or 0 for word in frame.words if (word.start or 0) <= (first.start or 0) - _LEAD]
        general = self._decode(starts[-1] if starts else (frame.start or 0) - 0.3, (last.end or 0) + _TRAIL)
        patches = []
        for is_suspect, indexes in groupby(range(len(frame.words)), suspects.__contains__):
            places = list(indexes)
            start, end = frame.words[places[0]].start or 0, frame.words[places[-1]].end or 0
            words = tuple(word for word in general if is_suspect and _overlap(word, start, end))
            if words and _least(words) >= min(suspects[place] for place in places):
                # One long name may have been heard as several words, not all of them suspects.
                patches.append(Patch(min(start, words[0].start or 0), max(end, words[-1].end or 0), words))
        return patches

    def _suspects(self, frame: Frame, context: Context, phrases: bool) -> dict[int, float]:
        """The places of words that may stand for something the graph lacks, and how sure a rival must be."""
        manifest = self._understanding.manifest
        suspects: dict[int, float] = {}
        wide = {*manifest.unlisted, *context.values}
        for concept in (each for each in frame.tagged if each.text):
            slot, sureness = (
                self._understanding.slots[concept.name],
                _least(frame.words[slice(*concept.span)]),
            )
            if concept.name in context.values or (slot.open and not slot.type):
                if all(listed.value != concept.value for listed in slot.values):
                    suspects |= dict.fromkeys(range(*concept.span), 0.0)
                elif sureness < _SURE or (concept.name in wide and not self._is_aliased(concept.text)):
                    suspects |= dict.fromkeys(
                        range(*concept.span), min(sureness, _SURE) if concept.name in wide else _SURE
                    )
        uses = manifest.uses.get(frame.intent.name, {}) if frame.intent else {}
        usual = {name for name, count in uses.items() if count >= _USUAL * max(uses.values())}
        awaited = wide & {*usual, *context.values, context.expect} - {
            concept.name for concept in frame.tagged
        }
        if suspects or awaited or phrases or (wide and not frame.is_all_ok):
            inside = {index for concept in frame.tagged for index in range(*concept.span)}
            for index, word in enumerate(frame.words):
                if index not in inside and not self._is_own(word):
                    suspects[index] = 0.0
                elif index not in inside and _least([word]) < _SURE:
                    suspects[index] = _SURE
        return suspects

    def _is_aliased(self, text: str) -> bool:
        """Whether the general graph cannot write it, and so would always hear something else."""
        return not self._recognisers.general().can_say(tokenise(text, self._understanding.language))

    def _is_own(self, word: Word) -> bool:
        """Whether the domain's sentences have it outside their slots."""
        own = self._recognisers.ngrams.followers[()]
        return all(token in own for token in tokenise(word.word, self._understanding.language))

    def _decode(self, start: float, end: float) -> list[Word]:
        origin, samples = self._tape.play(start, end)
        return list(self._recognisers.general().decoder().transcribe(samples, origin))
