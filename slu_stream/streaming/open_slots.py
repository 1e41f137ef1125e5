"""Open slots hold words that no domain graph has, so they are heard again with Vosk's general graph."""

from collections.abc import Sequence
from itertools import groupby

from slu_stream.asr.engine import Decoder
from slu_stream.frames import Frame, Word
from slu_stream.slots import Context
from slu_stream.streaming.recognisers import Recognisers
from slu_stream.streaming.rescoring import Rescorer
from slu_stream.streaming.tape import Tape
from slu_stream.understanding.pipeline import Understanding

_SURE = 0.9
_USUAL = 0.05  # of the count of an intent's commonest slot
_LEAD, _TRAIL = 1.0, 0.9  # seconds of context for the general graph
_RENEW = 60  # seconds of audio; the general graph's decoder grows with every new word


def _least(words: Sequence[Word]) -> float:
    return min((word.confidence or 0 for word in words), default=0)


def _overlap(word: Word, start: float | None, end: float | None) -> bool:
    """Whether a word and a stretch of time share half of the shorter one."""
    first, last, start, end = word.start or 0, word.end or 0, start or 0, end or 0
    return min(last, end) - max(first, start) > min(last - first, end - start) / 2


class OpenSlotDecoder:
    def __init__(self, understanding: Understanding, recognisers: Recognisers, tape: Tape) -> None:
        self._understanding, self._recognisers, self._tape = understanding, recognisers, tape
        self._decoder: Decoder | None = None

    def revise(self, frame: Frame, rescorer: Rescorer) -> Frame:
        """The frame, with the general graph's words put in where they are better."""
        suspects = self._suspects(frame, rescorer.context, bool(rescorer.phrases))
        if not (suspects and self._recognisers.has_domain_graph):
            return frame
        first, last = frame.words[min(suspects)], frame.words[max(suspects)]
        starts = [word.start or 0 for word in frame.words if (word.start or 0) <= (first.start or 0) - _LEAD]
        general = self._decode(starts[-1] if starts else (frame.start or 0) - 0.3, (last.end or 0) + _TRAIL)
        spliced = list(frame.words)
        for is_suspect, indexes in groupby(range(len(frame.words)), suspects.__contains__):
            places = list(indexes)
            run = [frame.words[place] for place in places]
            rival = (
                [word for word in general if _overlap(word, run[0].start, run[-1].end)] if is_suspect else []
            )
            if rival and _least(rival) >= min(suspects[place] for place in places):
                # One long name may have been heard as several words, not all of them suspects.
                kept = [w for w in spliced if w not in run and not _overlap(w, rival[0].start, rival[-1].end)]
                spliced = sorted(kept + rival, key=lambda word: word.start or 0)
        if [word.word for word in spliced] == [word.word for word in frame.words]:
            return frame
        revised = rescorer.frame(spliced)
        is_spoilt = frame.status == "ok" != revised.status and len(revised.tagged) != len(frame.tagged)
        return frame if is_spoilt else revised

    def _suspects(self, frame: Frame, context: Context, phrases: bool) -> dict[int, float]:
        """The places of words that may stand for something the graph lacks, and how sure a rival must be."""
        manifest = self._understanding.manifest
        suspects: dict[int, float] = {}
        wide = {*manifest.unlisted, *context.values}
        for concept in frame.tagged:
            slot, sureness = (
                self._understanding.slots[concept.name],
                _least(frame.words[slice(*concept.span)]),
            )
            if concept.name in context.values or (slot.open and not slot.type):
                if all(listed.value != concept.value for listed in slot.values):
                    suspects |= dict.fromkeys(range(*concept.span), 0.0)
                elif concept.name in wide or sureness < _SURE:
                    suspects |= dict.fromkeys(
                        range(*concept.span), min(sureness, _SURE) if concept.name in wide else _SURE
                    )
        uses = manifest.uses.get(frame.intent.name, {}) if frame.intent else {}
        usual = {name for name, count in uses.items() if count >= _USUAL * max(uses.values())}
        awaited = wide & {*usual, *context.values, context.expect} - {
            concept.name for concept in frame.tagged
        }
        if suspects or awaited or phrases or (wide and frame.status != "ok"):
            inside = {index for concept in frame.tagged for index in range(*concept.span)}
            for index, word in enumerate(frame.words):
                if index not in inside and word.word not in self._recognisers.ngrams.followers[()]:
                    suspects[index] = 0.0
                elif index not in inside and _least([word]) < _SURE:
                    suspects[index] = _SURE
        return suspects

    def _decode(self, start: float, end: float) -> list[Word]:
        if self._decoder is None or self._decoder.seconds > _RENEW:
            self._decoder = self._recognisers.general().decoder()
        origin, samples = self._tape.play(start, end)
        return list(self._decoder.transcribe(samples, origin))
