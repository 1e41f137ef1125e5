"""One Wyoming audio stream, from `audio-start` to `audio-stop`."""

from collections.abc import Mapping
from typing import Any

from slu_stream.audio.mixing import Mixer
from slu_stream.batch import merged
from slu_stream.errors import SluError
from slu_stream.frames import Event, Frame
from slu_stream.model import Model
from slu_stream.server.messages import AudioFormat, ContextFields, TranscribeRequest, read
from slu_stream.server.settings import MAX_PHRASE_LENGTH, MAX_PHRASES, MAX_UTTERANCE, Settings
from slu_stream.streaming.amending import settled
from slu_stream.streaming.listener import CUT_OFF, Listener

_SUBTYPES = {1: "PCM_U8", 2: "PCM_16", 3: "PCM_24", 4: "PCM_32"}  # by width


class Transcription:
    """Wyoming's client decides where the utterance ends, so all the turns in it become one frame."""

    def __init__(self, model: Model, settings: Settings, fields: Mapping[str, Any]) -> None:
        request = read("transcribe", fields, TranscribeRequest)
        language = request.language or model.language
        if language.lower().replace("_", "-").partition("-")[0] != model.language:
            raise SluError(f"this server's language is {model.language}, not {language[:20]!r}")
        self._model, self._pauses = model, settings.pauses
        self.client_context = request.context or {}
        self._context = read("context", request.context, ContextFields).over(settings.context)
        model.check(self._context)
        # These are only hints, so what is over the limits is left out.
        hints = [*(request.transcript_names or ()), *(request.transcript_terms or ())]
        self._phrases = [hint for hint in hints if len(hint) <= MAX_PHRASE_LENGTH][:MAX_PHRASES]
        self._mixer = Mixer()
        self._listener: Listener | None = None
        self._events: list[Event] = []
        self.rate = 0
        self._samples = 0

    def pcm_of(self, fields: Mapping[str, Any], audio: bytes) -> bytes:
        """An `audio-chunk` as 16-bit mono."""
        chunk = read("audio-chunk", fields, AudioFormat)
        if len(audio) % (chunk.width * chunk.channels):
            raise SluError("an audio-chunk must hold whole samples")
        if self.rate not in (0, chunk.rate):
            raise SluError(f"the rate changed from {self.rate} to {chunk.rate} within one stream")
        samples = self._mixer.mono_of_pcm(audio, chunk.channels, _SUBTYPES[chunk.width])
        self.rate, self._samples = chunk.rate, self._samples + len(samples)
        if self._samples > MAX_UTTERANCE * self.rate:
            raise SluError(f"one transcription may have {MAX_UTTERANCE} seconds of audio at most")
        return samples.tobytes()

    def feed(self, pcm: bytes) -> None:
        self._listener = self._listener or self._model.listen(
            self.rate, context=self._context, pauses=self._pauses, partials=False, phrases=self._phrases
        )
        self._events += self._listener.feed(pcm)

    def finish(self, cut_off: bool = False) -> Frame:
        """With `cut_off`, the client has not ended the utterance, so even a pause proves nothing."""
        events = self._events + self._listener.flush() if self._listener else []
        frame = merged(self._model, list(settled(events)), "1", self._context)
        return frame.doubted(CUT_OFF) if cut_off and CUT_OFF not in frame.doubts else frame
