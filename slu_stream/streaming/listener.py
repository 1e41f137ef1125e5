"""One audio stream, from bytes to events."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from slu_stream.asr.engine import Candidate, Decoder
from slu_stream.audio import RATE
from slu_stream.audio.blocks import BlockResampler, Pcm, Samples
from slu_stream.frames import Event, Frame, Hypothesis, Signal
from slu_stream.slots import Context
from slu_stream.streaming.endpoint import DECODER_LAG, Pauses, Silence
from slu_stream.streaming.recognition import Recognition
from slu_stream.streaming.tape import Tape
from slu_stream.streaming.turns import Turns
from slu_stream.understanding.pipeline import Understanding

if TYPE_CHECKING:
    from slu_stream.model import Model

BLOCK = 480  # samples: one of the decoder's frames
_POLL = 4  # blocks between looks at the partial result, while speech goes on
_N_BEST = 8
_IDLE = 4.0  # seconds of silence, after which the decoder forgets it
_RENEW = 240.0  # seconds; a decoder's memory grows, and its clock loses precision
_DRONE = 1.5  # seconds; a lone word this long is a steady noise
_REPLAY = 0.6  # seconds that a new decoder hears again


class Listener:
    """Feed it 16-bit mono PCM. It is for one stream and one thread at a time; a model can have many."""

    def __init__(
        self,
        understanding: Understanding,
        recognition: Recognition,
        sample_rate: float,
        *,
        source: str | None,
        context: Context,
        pauses: Pauses,
        partials: bool,
        alternatives: int,
        phrases: Sequence[str],
    ) -> None:
        self._understanding, self._recognition = understanding, recognition
        self._source, self._pauses, self._partials, self._listed = source, pauses, partials, alternatives
        self._blocks_of = BlockResampler(sample_rate, BLOCK)
        self._tape = Tape(pauses.max_turn + _IDLE + 2, BLOCK)
        self._turns = Turns(understanding, recognition, self._tape, source, pauses, phrases)
        self._silence = Silence(BLOCK / RATE)
        self._decoder: Decoder | None = None
        self._blocks = 0
        self._heard: list[str] = []  # the decoder's partial result
        self._complete = 0.0  # the chance that it is a whole sentence
        self._stretch_start = 0.0  # when the decoder last forgot
        self._opened: float | None = None  # when the turn under way was noticed
        self._waiting_since: float | None = 0.0  # None once `no_input` has been given
        self._lost = False
        self.context = context
        self.alternatives: tuple[Candidate, ...] = ()  # the last final's n-best list, if it was asked for

    @property
    def context(self) -> Context:
        """What the application knows about the coming turns. Setting it restarts the wait for `no_input`."""
        return self._turns.context

    @context.setter
    def context(self, context: Context) -> None:
        self._understanding.check(context)
        self._turns.context = context
        self._waiting_since = self._tape.clock

    def expect(self, slot: str | None) -> None:
        """Say which slot has just been asked for, so that a bare answer fills it."""
        self.context = replace(self.context, expect=slot)

    @property
    def amendable(self) -> bool:
        """Whether the last final frame may yet be replaced."""
        return self._turns.amendable(self._tape.clock if self._opened is None else self._opened)

    def mark_lost(self) -> None:
        """Say that audio was dropped here. The turn's frame will have `audio_lost`."""
        self._lost = True

    def feed(self, pcm: Pcm) -> list[Event]:
        """The events that this audio brings. They do not depend on how the stream is cut into chunks."""
        return [event for block in self._blocks_of.feed(pcm) for event in self._step(block)]

    def flush(self) -> list[Event]:
        """End the turn under way, as the stream has ended. Feeding may go on afterwards."""
        events = [event for block in self._blocks_of.flush() for event in self._step(block)]
        if self._decoder:
            events += self._close(self._decoder, drain=True)
        self._decoder = None
        self._turns.forget()
        return events

    def _step(self, block: Samples) -> list[Event]:
        decoder, silence = self._current_decoder(), self._silence
        self._tape.record(block)
        clock, was_silent = self._tape.clock, silence.reported
        samples = block.astype(np.float32)
        level = math.sqrt(max(samples @ samples / len(block) - (samples.sum() / len(block)) ** 2, 0))
        silence.update(clock, decoder.accept(block), level)
        self._blocks += 1
        events: list[Event] = []
        # A turn is never closed on words that are out of date.
        if self._blocks % _POLL == 0 or silence.reported != was_silent or self._is_over(clock):
            events += self._look(decoder)
            if self._is_over(clock):
                events += self._close(decoder)
        waited = -1 if self._waiting_since is None else clock - self._waiting_since
        if self._opened is None and waited >= self._pauses.no_input + (
            0 if silence.reported else DECODER_LAG
        ):
            self._waiting_since = None
            events.append(self._signal("no_input"))
        return events

    def _current_decoder(self) -> Decoder:
        clock, old = self._tape.clock, self._decoder
        if old is not None:
            worn = old.seconds > _RENEW and (self._silence.reported or clock == self._stretch_start)
            if self._opened is not None or not (worn or old.engine is not self._recognition.engine):
                return old
        origin, replay = self._tape.play(max(clock - _REPLAY, self._turns.end) if old else clock)
        wanted = max(self._listed, _N_BEST if self._recognition.narrow else 0)
        self._decoder = Decoder(self._recognition.engine, wanted, origin)
        self._decoder.accept(replay)
        self._heard, self._stretch_start = [], origin
        return self._decoder

    def _look(self, decoder: Decoder) -> list[Event]:
        """Read the partial result, and act on any change in it."""
        heard = decoder.partial()
        if heard == self._heard:
            return []
        self._heard = heard
        if self._opened is None and self._turns.is_noise(heard):
            return []
        self._silence.interrupt(self._tape.clock)
        events: list[Event] = []
        if self._opened is None:
            self._opened = self._tape.clock
            events.append(self._signal("speech_start"))
        frame, self._complete = self._turns.partial(heard, self._opened)
        if self._partials:
            events.append(self._stamped(frame))
        return events

    def _is_over(self, clock: float) -> bool:
        silence, pauses = self._silence, self._pauses
        if self._opened is None:
            return clock - self._stretch_start > (_IDLE if silence.reported else _IDLE + pauses.max_turn)
        if clock - self._opened + DECODER_LAG >= pauses.max_turn:
            return True
        return silence.ends_turn(pauses, self._complete, clock)

    def _close(self, decoder: Decoder, drain: bool = False) -> list[Event]:
        clock, opened = self._tape.clock, self._opened
        candidates = decoder.result(drain=drain)
        self._heard, self._opened, self._stretch_start = [], None, clock
        self._silence.new_turn()
        events: list[Event] = []
        if opened is None:
            brief = [w.word for w in candidates[0].words if (w.end or 0) - (w.start or 0) < _DRONE]
            if self._turns.is_noise(brief):
                self._lost &= drain
                return []
            events.append(self._signal("speech_start"))

        def hear_again(start: float) -> list[Candidate]:
            # Not in mid-word, and not at the general graph's cost.
            if self._recognition.narrow and (drain or self._silence.reported):
                return decoder.hear_again(*self._tape.play(start), drain=drain)
            return []

        frame = self._turns.final(candidates, clock if opened is None else opened, self._lost, hear_again)
        events.append(self._stamped(frame))
        self.alternatives = tuple(candidates[: self._listed])
        self._waiting_since, self._lost = clock, False
        return events

    def _signal(self, type: Literal["speech_start", "no_input"]) -> Signal:
        return Signal(type, self._turns.next_id, self._source, round(self._tape.clock, 3))

    def _stamped(self, frame: Frame) -> Frame:
        return replace(frame, at=round(self._tape.clock, 3), audio_lost=frame.audio_lost or self._lost)


def settled(events: Iterable[Event]) -> Iterator[Frame]:
    """The final frames that no later one amends."""
    held: Frame | None = None
    for event in events:
        if isinstance(event, Frame) and event.type == "final":
            if held and event.amends != held.id:
                yield held
            held = event
    if held:
        yield held


def merged(model: "Model", frames: Sequence[Frame], id: str) -> Frame:
    """One frame for all the turns of a recording."""
    frames = [frame for frame in frames if frame.words]
    if len(frames) == 1:
        return replace(frames[0], id=id)
    words = tuple(word for frame in frames for word in frame.words)
    now = next((frame.now for frame in frames if frame.now), None)
    return model.understand(Hypothesis(words, id, frames[0].source if frames else None), now=now)
