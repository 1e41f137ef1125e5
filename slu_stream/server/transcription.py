"""One Wyoming audio stream, from `audio-start` to `audio-stop`."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from wyoming.audio import AudioChunk, AudioChunkConverter

from slu_stream.audio.blocks import check_rate, to_int16
from slu_stream.errors import SluError
from slu_stream.frames import Event, Frame, Hypothesis
from slu_stream.model import Model
from slu_stream.server.messages import read_context, read_object, read_texts
from slu_stream.server.settings import MAX_PHRASE_LENGTH, MAX_PHRASES, MAX_UTTERANCE, Settings
from slu_stream.streaming.amending import settled
from slu_stream.streaming.listener import Listener


class Transcription:
    """Wyoming's client decides where the utterance ends, so all the turns in it become one frame."""

    def __init__(self, model: Model, settings: Settings, request: Mapping[str, Any]) -> None:
        language = str(request.get("language") or model.language)
        if language.lower().replace("_", "-").partition("-")[0] != model.language:
            raise SluError(f"this server's language is {model.language}, not {language[:20]!r}")
        self._model, self._pauses = model, settings.pauses
        self.fields = read_object("context", request.get("context"))
        self._context = read_context(self.fields, settings.context)
        model.check(self._context)
        keys = ("transcript_names", "transcript_terms")  # only hints, so what is over the limits is left out
        hints = [hint for key in keys for hint in read_texts(key, request.get(key))]
        self._phrases = [hint for hint in hints if len(hint) <= MAX_PHRASE_LENGTH][:MAX_PHRASES]
        self._listener: Listener | None = None
        self._events: list[Event] = []
        self.rate = 0
        self._seconds = 0.0

    def pcm_of(self, fields: Mapping[str, Any], audio: bytes) -> bytes:
        """An `audio-chunk` as 16-bit mono."""
        rate, width, channels = (fields.get(key) for key in ("rate", "width", "channels"))
        if not (isinstance(rate, int) and isinstance(width, int) and isinstance(channels, int)):
            raise SluError("an audio-chunk needs a whole rate, width and channels")
        check_rate(rate)
        if not (1 <= width <= 4 and 1 <= channels <= 16) or len(audio) % (width * channels):
            raise SluError("an audio-chunk must hold whole samples of 1 to 4 bytes, in 1 to 16 channels")
        if self.rate not in (0, rate):
            raise SluError(f"the rate changed from {self.rate} to {rate} within one stream")
        chunk = AudioChunkConverter(width=2).convert(AudioChunk(rate, width, channels, audio))
        self.rate, self._seconds = rate, self._seconds + chunk.seconds
        if self._seconds > MAX_UTTERANCE:
            raise SluError(f"one transcription may have {MAX_UTTERANCE} seconds of audio at most")
        if channels == 1:
            return chunk.audio
        return to_int16(np.frombuffer(chunk.audio, "<i2").reshape(-1, channels).mean(axis=1)).tobytes()

    def feed(self, pcm: bytes) -> None:
        self._listener = self._listener or self._model.listen(
            self.rate, context=self._context, pauses=self._pauses, partials=False, phrases=self._phrases
        )
        self._events += self._listener.feed(pcm)

    def finish(self) -> Frame:
        events = self._events + self._listener.flush() if self._listener else []
        turns = [frame for frame in settled(events) if frame.words]
        if len(turns) == 1:
            return turns[0]
        words = tuple(word for frame in turns for word in frame.words)
        return self._model.understand(Hypothesis(words), self._context)
