"""Open slots hold words that no domain graph has, so they are heard again with Vosk's general graph."""

from collections.abc import Collection, Sequence
from itertools import groupby

from slu_stream.asr.engine import Decoder
from slu_stream.asr.tape import Tape
from slu_stream.frames import Frame, Word
from slu_stream.recognition import Recognition
from slu_stream.slots import Context
from slu_stream.understanding import Understanding

_SURE = 0.9
_LEAD, _TRAIL = 1.0, 0.6  # seconds of context for the general graph
_RENEW = 60  # seconds of audio; the general graph's decoder grows with every new word


def _least(words: Sequence[Word]) -> float:
    return min((word.confidence or 0 for word in words), default=0)


class SecondLook:
    def __init__(self, understanding: Understanding, recognition: Recognition, tape: Tape) -> None:
        self._understanding, self._recognition, self._tape = understanding, recognition, tape
        self._decoder: Decoder | None = None
        self._decoded = 0.0

    def words(self, frame: Frame, context: Context, phrases: bool) -> tuple[Word, ...] | None:
        """The frame's words with the general graph's put in where they are better, or None if none are."""
        manifest = self._understanding.manifest
        wide = {*manifest.unlisted, *context.values}
        possible = manifest.uses.get(frame.intent.name, ()) if frame.intent else manifest.slots
        unfilled = wide & {*possible, context.expect} - {concept.name for concept in frame.tagged}
        asked = context.expect in wide or phrases
        suspects = self._suspects(
            frame, wide, strays=asked or (bool(wide) and frame.status != "ok") or bool(unfilled)
        )
        if not self._recognition.narrow or not suspects:
            return None
        first, last = frame.words[min(suspects)], frame.words[max(suspects)]
        starts = [word.start or 0 for word in frame.words if (word.start or 0) <= (first.start or 0) - _LEAD]
        general = self._decode(starts[-1] if starts else (frame.start or 0) - 0.3, (last.end or 0) + _TRAIL)
        spliced: list[Word] = []
        for suspect, indexes in groupby(range(len(frame.words)), suspects.__contains__):
            run = [frame.words[index] for index in indexes]
            spliced += self._better(run, general, frame) if suspect else run
        return tuple(spliced) if [w.word for w in spliced] != [w.word for w in frame.words] else None

    def _suspects(self, frame: Frame, wide: Collection[str], strays: bool) -> set[int]:
        """The places of words that may stand for something which the graph lacks."""
        inside = {index for concept in frame.tagged for index in range(*concept.span)}
        suspects = {
            index for concept in frame.tagged if concept.name in wide for index in range(*concept.span)
        }
        if strays or suspects:
            own = self._recognition.own_words
            for index, word in enumerate(frame.words):
                if index not in inside and (word.word not in own or _least([word]) < _SURE):
                    suspects.add(index)
        return suspects

    def _better(self, run: list[Word], general: Sequence[Word], frame: Frame) -> list[Word]:
        start, end = run[0].start or 0, run[-1].end or 0
        before = max((word.end or 0 for word in frame.words if (word.end or 0) <= start), default=0)
        after = min((word.start or 0 for word in frame.words if (word.start or 0) >= end), default=end + 1)
        rival = [word for word in general if before <= ((word.start or 0) + (word.end or 0)) / 2 <= after]
        slots = self._understanding.slots
        listed = any(
            (concept.start, concept.end) == (start, end)
            and any(v.value == concept.value for v in slots[concept.name].values)
            for concept in frame.tagged
        )
        return run if not rival or (listed and _least(run) >= _SURE > _least(rival)) else rival

    def _decode(self, start: float, end: float) -> list[Word]:
        if self._decoder is None or self._decoded > _RENEW:
            self._decoder, self._decoded = Decoder(self._recognition.stock()), 0
        self._decoded += end - start
        origin, samples = self._tape.play(start, end)
        return list(self._decoder.transcribe(samples, origin))
