"""Open slots hold words that no domain graph has, so they are heard again with Vosk's general graph."""

from collections.abc import Sequence
from itertools import groupby

from slu_stream.asr.engine import Decoder
from slu_stream.asr.tape import Tape
from slu_stream.frames import Frame, Word
from slu_stream.recognition import Recognition
from slu_stream.slots import Context
from slu_stream.understanding import Understanding

_SURE = 0.9
_USUAL = 0.05  # of the count of an intent's commonest slot
_LEAD, _TRAIL = 1.0, 0.6  # seconds of context for the general graph
_RENEW = 60  # seconds of audio; the general graph's decoder grows with every new word


def _least(words: Sequence[Word]) -> float:
    return min((word.confidence or 0 for word in words), default=0)


def _in_place_of(run: Sequence[Word], words: Sequence[Word], general: Sequence[Word]) -> list[Word]:
    """The general graph's words between the neighbours that `run` has among `words`."""
    start, end = run[0].start or 0, run[-1].end or 0
    before = max((word.end or 0 for word in words if (word.end or 0) <= start), default=0)
    after = min((word.start or 0 for word in words if (word.start or 0) >= end), default=end + 1)
    return [word for word in general if before <= ((word.start or 0) + (word.end or 0)) / 2 <= after]


class SecondLook:
    def __init__(self, understanding: Understanding, recognition: Recognition, tape: Tape) -> None:
        self._understanding, self._recognition, self._tape = understanding, recognition, tape
        self._decoder: Decoder | None = None
        self._decoded = 0.0

    def words(self, frame: Frame, context: Context, phrases: bool) -> tuple[Word, ...] | None:
        """The frame's words with the general graph's put in where they are better, or None if none are."""
        suspects = self._suspects(frame, context, phrases) if self._recognition.narrow else {}
        if not suspects:
            return None
        first, last = frame.words[min(suspects)], frame.words[max(suspects)]
        starts = [word.start or 0 for word in frame.words if (word.start or 0) <= (first.start or 0) - _LEAD]
        general = self._decode(starts[-1] if starts else (frame.start or 0) - 0.3, (last.end or 0) + _TRAIL)
        spliced: list[Word] = []
        for is_suspect, indexes in groupby(range(len(frame.words)), suspects.__contains__):
            places = list(indexes)
            run = [frame.words[place] for place in places]
            rival = _in_place_of(run, frame.words, general) if is_suspect else []
            spliced += rival if rival and _least(rival) >= min(suspects[place] for place in places) else run
        return tuple(spliced) if [w.word for w in spliced] != [w.word for w in frame.words] else None

    def _suspects(self, frame: Frame, context: Context, phrases: bool) -> dict[int, float]:
        """The places of words that may stand for something the graph lacks, and how sure a rival must be."""
        manifest, suspects = self._understanding.manifest, {}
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
                if index not in inside and word.word not in self._recognition.own_words:
                    suspects[index] = 0.0
                elif index not in inside and _least([word]) < _SURE:
                    suspects[index] = _SURE
        return suspects

    def _decode(self, start: float, end: float) -> list[Word]:
        if self._decoder is None or self._decoded > _RENEW:
            self._decoder, self._decoded = Decoder(self._recognition.stock()), 0
        self._decoded += end - start
        origin, samples = self._tape.play(start, end)
        return list(self._decoder.transcribe(samples, origin))
