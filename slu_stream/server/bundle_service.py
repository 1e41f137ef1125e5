"""A bundle on a Wyoming port: its transcripts carry their frames, and only `ok` frames are intents."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any

from wyoming.asr import Transcript
from wyoming.event import Eventable
from wyoming.intent import Entity, Intent, NotRecognized

from slu_stream.batch import merged
from slu_stream.frames import Doubt, Frame
from slu_stream.model import Model
from slu_stream.server.messages import ContextFields, RecognizeRequest, TranscribeRequest, read
from slu_stream.server.service import Recent, series
from slu_stream.server.settings import MAX_PHRASE_LENGTH, MAX_PHRASES, Settings
from slu_stream.server.transcription import Transcription

_MEMORY = 60  # seconds


class BundleService:
    def __init__(self, model: Model, settings: Settings) -> None:
        self._model, self._settings, self._doubted = model, settings, _DoubtedTexts()
        self.name, self.language = model.name, model.language
        self.languages: Sequence[str] = [model.language]

    def transcription(self, request: TranscribeRequest) -> Transcription:
        model, pauses = self._model, self._settings.pauses
        context = read("context", request.context, ContextFields).over(self._settings.context)
        model.check(context)
        # These are only hints, so what is over the limits is left out.
        hints = [*(request.transcript_names or ()), *(request.transcript_terms or ())]
        phrases = [hint for hint in hints if len(hint) <= MAX_PHRASE_LENGTH][:MAX_PHRASES]
        listen = partial(model.listen, context=context, pauses=pauses, partials=False, phrases=phrases)
        join = partial(merged, model, id="1", context=context)
        return Transcription(listen, join, partial(self._transcript, request.context or {}))

    def _transcript(self, fields: Mapping[str, Any], frame: Frame) -> Transcript:
        self._doubted.heard(frame)
        return Transcript(frame.text, context={**fields, "frame": frame.to_dict()}, language=self.language)

    def answer(self, request: RecognizeRequest, heard: Mapping[str, Any] | None) -> Sequence[Eventable]:
        """The client will act without asking, so a turn is intents only if every request in it is `ok`."""
        text, fields = request.text, request.context or {}
        context = read("context", fields, ContextFields).over(self._settings.context)
        frame, doubts = self._model.understand(text, context), self._doubted.asked(text)
        spoken = read("frame", fields.get("frame") or (heard or {}).get("frame"), dict)
        if spoken.get("text") == text:  # the doubt may have lain in the sound
            requests = read("requests", spoken.get("requests") or [spoken], list[dict[str, Any]])
            if any(each.get("status") != "ok" for each in requests):
                return [NotRecognized(context={**fields, "frame": spoken})]
        elif heard is None:
            for doubt in doubts:
                frame = frame if doubt in frame.doubts else frame.doubted(doubt)
        fields = {**fields, "frame": frame.to_dict()}
        if not is_to_act_on(frame):
            return [NotRecognized(context=fields)]
        return series([self._intent(each, fields) for each in frame.requests or [frame]], fields)

    def _intent(self, frame: Frame, context: dict[str, Any]) -> Intent:
        entities = [Entity(concept.name, concept.value) for concept in frame.concepts + frame.joined]
        name, reply = (frame.intent.name, frame.intent.reply) if frame.intent else (self.name, None)
        return Intent(name, entities, reply, context)


def is_to_act_on(frame: Frame) -> bool:
    return all(each.status == "ok" and not each.cancelled for each in frame.requests or [frame])


@dataclass
class _Doubted:
    doubts: Sequence[Doubt]
    waiting: int  # transcripts with its text that have had no answer


class _DoubtedTexts:
    """Transcripts that were not `ok`, for clients that send their text alone, on another connection.

    Two speakers of the same words cannot be told apart, so both are refused until each has had an answer.
    """

    def __init__(self) -> None:
        self._lock, self._by_hash = Lock(), Recent[_Doubted](_MEMORY)

    def heard(self, frame: Frame) -> None:
        doubts = [Doubt(doubt) for each in frame.requests or [frame] for doubt in each.doubts]
        with self._lock:
            earlier = self._by_hash.get(key := hash(frame.text)) or _Doubted((), 0)
            if doubts:
                self._by_hash.put(key, _Doubted(doubts, earlier.waiting + 1))
            elif earlier.waiting:
                earlier.waiting += 1
            else:
                earlier.doubts = ()

    def asked(self, text: str) -> Sequence[Doubt]:
        with self._lock:
            doubted = self._by_hash.get(hash(text)) or _Doubted((), 0)
            doubted.waiting = max(doubted.waiting - 1, 0)
            return doubted.doubts
