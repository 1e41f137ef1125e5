"""One Wyoming audio stream, from `audio-start` to `audio-stop`."""

from collections.abc import Callable, Mapping
from typing import Any

from wyoming.asr import Transcript

from slu_stream.audio.mixing import Mixer
from slu_stream.errors import SluError
from slu_stream.frames import Event, Frame
from slu_stream.server.messages import AudioFormat, read
from slu_stream.server.settings import MAX_UTTERANCE
from slu_stream.streaming.amending import settled
from slu_stream.streaming.listener import CUT_OFF, Listener

_SUBTYPES = {1: "PCM_U8", 2: "PCM_16", 3: "PCM_24", 4: "PCM_32"}  # by width


class Transcription:
    """Wyoming's client decides where the utterance ends, so `join` makes one frame of all the turns in it."""

    def __init__(
        self,
        listen: Callable[[int], Listener],
        join: Callable[[list[Frame]], Frame],
        write: Callable[[Frame], Transcript],
    ) -> None:
        self._listen, self._join, self._write = listen, join, write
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
        self._listener = self._listener or self._listen(self.rate)
        self._events += self._listener.feed(pcm)

    def finish(self, cut_off: bool = False) -> Transcript:
        """With `cut_off`, the client has not ended the utterance, so even a pause proves nothing."""
        events = self._events + self._listener.flush() if self._listener else []
        frame = self._join(list(settled(events)))
        return self._write(frame.doubted(CUT_OFF) if cut_off and CUT_OFF not in frame.doubts else frame)
