"""One audio stream, from bytes to events: a state machine over `Turn`."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from slu_stream.asr.engine import Decoder
from slu_stream.asr.nbest import Candidate
from slu_stream.audio import RATE
from slu_stream.audio.blocks import BlockResampler, Pcm, Samples
from slu_stream.frames import Doubt, Event, Frame, Signal, Word
from slu_stream.languages import language
from slu_stream.slots import Context, Slot
from slu_stream.streaming.amending import follows, is_one_turn
from slu_stream.streaming.answering import (
    ANSWER_N_BEST,
    Answering,
    AnswerRescorer,
    doubt_unclear,
    least_pause,
)
from slu_stream.streaming.drowning import discounted, masking_by
from slu_stream.streaming.endpoint import DECODER_LAG, Pauses, PauseTimer, chance_of_end
from slu_stream.streaming.hypotheses import between
from slu_stream.streaming.names import NameDecoder
from slu_stream.streaming.open_slots import OpenSlotDecoder
from slu_stream.streaming.prompts import Prompt
from slu_stream.streaming.recognisers import Recognisers
from slu_stream.streaming.rehearing import heard_again, is_doubtful
from slu_stream.streaming.rescoring import Rescorer
from slu_stream.streaming.tape import Tape
from slu_stream.streaming.turn import Final, State, Turn
from slu_stream.streaming.understander import Understander

BLOCK = 480  # samples: one of the decoder's frames
_POLL = 4  # blocks between looks at the partial result, while speech goes on
_N_BEST = 8
_IDLE = 4.0  # seconds of silence, after which the decoder forgets it
_DECODER_LIFE = 240.0  # seconds; a decoder's memory grows, and its clock loses precision
_LONGEST_WORD = 1.5  # seconds; a lone word any longer is a steady noise
_REPLAY = 0.6  # seconds that a new decoder hears again
_UNSETTLED = 1.0  # seconds of speech that later audio may still change
_AUDIO_LOST = Doubt("audio_lost", None, "some of the turn's audio never arrived")
CUT_OFF = Doubt("cut_off", None, "this may be only a part of what the speaker said")


class Listener:
    """Feed it 16-bit mono PCM. It is for one stream and one thread at a time; a model can have many."""

    def __init__(
        self,
        understanding: Understander,
        recognisers: Recognisers,
        sample_rate: float,
        *,
        source: str | None,
        context: Context,
        pauses: Pauses,
        partials: bool,
        alternatives: int,
        phrases: Sequence[str],
    ) -> None:
        self._understanding, self._recognisers = understanding, recognisers
        self._source, self._pauses, self._partials, self._phrases = source, pauses, partials, phrases
        self._alternatives_wanted = alternatives
        self._resampler = BlockResampler(sample_rate, BLOCK)
        self._tape = Tape(pauses.max_turn + _IDLE + 2, BLOCK)
        self._pause = PauseTimer(BLOCK / RATE)
        self._open_slots = OpenSlotDecoder(understanding, recognisers, self._tape)
        self._answering = Answering(understanding, recognisers, self._tape)
        self._names = NameDecoder(understanding, recognisers, self._tape)
        self._decoder: Decoder | None = None
        self._adapted: Decoder | None = None  # the last to have heard a turn
        self._prompt: Prompt | None = None  # whose graph the decoder has
        self._blocks = 0
        self._turn = Turn()
        self.context = context
        self.alternatives: tuple[Candidate, ...] = ()  # the last final's n-best list, if it was asked for

    @property
    def context(self) -> Context:
        """What the application knows about the coming turns. Setting it restarts the wait for `no_input`."""
        return self._context

    @context.setter
    def context(self, context: Context) -> None:
        self._understanding.check(context)
        if prompt := self._recognisers.prompt_for(context.expect):
            prompt.prepare()  # while the question is being put
        self._context = context
        if self._turn.state is not State.SPEAKING:
            self._turn.enter(State.WAITING, self._tape.clock)

    def expect(self, slot: str | None) -> None:
        """Say which slot has just been asked for, so that a bare answer fills it."""
        self.context = replace(self.context, expect=slot)

    @property
    def amendable(self) -> bool:
        """Whether the last final frame may yet be replaced."""
        return self._resumed(within=2 * DECODER_LAG) is not None

    def mark_lost(self) -> None:
        """Say that audio was dropped here. The turn's frame will have `audio_lost`."""
        self._turn.audio_lost = True

    def feed(self, pcm: Pcm) -> list[Event]:
        """The events that this audio brings. They do not depend on how the stream is cut into chunks."""
        return [event for block in self._resampler.feed(pcm) for event in self._step(block)]

    def flush(self) -> list[Event]:
        """End the turn under way, as the stream has ended. Feeding may go on afterwards."""
        events = [event for block in self._resampler.flush() for event in self._step(block)]
        if self._decoder:
            events += self._close(self._decoder, drain=True)
        self._decoder = self._turn.previous = None
        return events

    def cut_off(self) -> list[Event]:
        """Like `flush`, where the speaker may not have finished: the frame has the doubt `cut_off`."""
        self._turn.cut_off = True
        events = self.flush()
        self._turn.cut_off = False
        return events

    def _step(self, block: Samples) -> list[Event]:
        decoder, was_silent = self._current_decoder(), self._pause.silent
        self._tape.record(block)
        self._pause.update(self._tape.clock, decoder.accept(block), block)
        self._blocks += 1
        events: list[Event] = []
        # A turn is never closed on words that are out of date.
        if self._blocks % _POLL == 0 or self._pause.silent != was_silent or self._is_over():
            events += self._partial(decoder.partial())
            if self._is_over():
                events += self._close(decoder)
        patience = self._pauses.no_input + (0 if self._pause.silent else DECODER_LAG)
        if self._turn.state is State.WAITING and self._tape.clock - self._turn.since >= patience:
            events.append(self._enter(State.TIMED_OUT, "no_input"))
        return events

    def _current_decoder(self) -> Decoder:
        turn, clock, old = self._turn, self._tape.clock, self._decoder
        prompt = self._recognisers.prompt_for(self.context.expect)
        engine = prompt.engine if prompt else self._recognisers.engine
        if old is not None:
            worn = old.seconds > _DECODER_LIFE and (self._pause.silent or clock == turn.decoded_from)
            if turn.state is State.SPEAKING or not (
                worn or old.engine is not engine or prompt is not self._prompt
            ):
                return old
        origin, replay = self._tape.play(max(clock - _REPLAY, turn.heard_until) if old else turn.decoded_from)
        self._decoder, self._prompt = engine.decoder(origin, prompt.grammar if prompt else None), prompt
        self._decoder.accept(replay)
        turn.words, turn.decoded_from = [], origin
        return self._decoder

    def _partial(self, heard: list[str]) -> list[Event]:
        """Act on any change in the decoder's partial result."""
        turn = self._turn
        if heard == turn.words:
            return []
        if len(heard) > len(turn.words):
            turn.longest_gap = max(turn.longest_gap, self._tape.clock - turn.last_word_at)
            turn.last_word_at = self._tape.clock
        turn.words = heard
        if turn.state is not State.SPEAKING and self._is_noise(heard):
            return []
        self._pause.interrupt(self._tape.clock)
        events = self._start()
        if last := self._resumed(within=DECODER_LAG):
            frame = self._rescorer(last.context).frame([*last.frame.words, *map(Word, heard)])
            frame = replace(frame, amends=last.frame.id)
        else:
            frame = self._rescorer(self.context).frame(map(Word, heard))
        turn.chance_of_end = self._chance_of_end(frame, self.context)
        prompt = self._recognisers.prompt_for((last.context if last else self.context).expect)
        turn.least_pause = least_pause(prompt, frame, turn.longest_gap, self._pauses)
        if self._partials:
            events.append(replace(frame, type="partial", at=self._now, audio_lost=turn.audio_lost))
        return events

    def _chance_of_end(self, frame: Frame, context: Context) -> float:
        return chance_of_end(frame, context.expect, self._recognisers.ngrams, self._understanding.language)

    def _is_over(self) -> bool:
        turn, pauses, clock = self._turn, self._pauses, self._tape.clock
        if turn.state is not State.SPEAKING:
            return clock - turn.decoded_from > (_IDLE if self._pause.silent else _IDLE + pauses.max_turn)
        return self._is_too_long() or self._pause.ends_turn(
            pauses, turn.chance_of_end, clock, turn.least_pause
        )

    def _is_too_long(self) -> bool:
        spoken = self._tape.clock - self._turn.since + DECODER_LAG
        return self._turn.state is State.SPEAKING and spoken >= self._pauses.max_turn

    def _close(self, decoder: Decoder, drain: bool = False) -> list[Event]:
        turn, clock = self._turn, self._tape.clock
        candidates = decoder.result(self._n_best, drain=drain)
        if self._prompt:
            candidates = self._answering.weighed(self._prompt, self.context, candidates)
        masking = masking_by(self._pause.noise)
        self._pause.new_turn()
        brief = [w.word for w in candidates[0].words if (w.end or 0) - (w.start or 0) < _LONGEST_WORD]
        if turn.state is not State.SPEAKING and self._is_noise(brief):
            turn.words, turn.decoded_from, turn.audio_lost = [], clock, turn.audio_lost and drain
            turn.last_word_at, turn.longest_gap = math.inf, 0.0
            return []
        until, rest_from = math.inf, clock
        if self._is_too_long():
            turn.cut_off = True
            # A word that is half said may be heard as several, so a new decoder takes all the last ones.
            newest = [word for word in candidates[0].words[1:] if (word.end or 0) > clock - _UNSETTLED]
            if newest and not drain:
                until = newest[0].start or 0
                rest_from, self._decoder = until - _REPLAY, None
        candidates, is_answer = between(turn.heard_until, until, candidates), False
        if self._prompt:
            candidates, is_answer = self._answering.hear(self._prompt, candidates, turn.heard_until)
            candidates = between(turn.heard_until, until, candidates)
        rescorer = replace(self._rescorer(self.context, is_answer), masking=0 if self._prompt else masking)
        frame = rescorer.best(candidates)
        may_gain = self._recognisers.has_domain_graph and not (self._prompt or turn.cut_off)
        if may_gain and (masking or decoder is not self._adapted) and is_doubtful(frame):
            candidates = heard_again(
                decoder,
                self._tape,
                candidates,
                turn.heard_until,
                self._n_best,
                drained=drain,
                noisy=masking > 0,
            )
            frame = rescorer.best(candidates)
        events, self._adapted = self._start(), decoder
        final = self._final(frame, rescorer, candidates)
        self._turn = turn.next(final, clock, rest_from)
        self.alternatives = tuple(candidates[: self._alternatives_wanted])
        return [*events, replace(final.frame, at=self._now)]

    def _final(self, frame: Frame, rescorer: Rescorer, candidates: Sequence[Candidate]) -> Final:
        """Amend, decode open slots again, and doubt. Each step takes the frame of the one before."""
        is_answer, masking, amended = isinstance(rescorer, AnswerRescorer), rescorer.masking, None
        if (last := self._resumed(within=2 * DECODER_LAG)) and follows(last.frame, frame, self._pauses):
            earlier = replace(self._rescorer(last.context, last.is_answer and is_answer), masking=masking)
            whole = earlier.best(candidates, before=last.frame)
            if is_one_turn(last.frame, frame, whole, self.context.expect != last.context.expect):
                frame, rescorer, amended = whole, earlier, last.frame
        is_answer = isinstance(rescorer, AnswerRescorer)
        frame = self._second_hearings(frame, rescorer, is_answer)
        if masking:
            ending = self._chance_of_end(frame, rescorer.context)
            frame = discounted(frame, masking, ending, self._understanding.threshold)
        if self._turn.audio_lost or (amended and amended.audio_lost):
            frame = replace(frame.doubted(_AUDIO_LOST), audio_lost=True)
        if self._turn.cut_off or (last and CUT_OFF in last.frame.doubts):
            frame = frame.doubted(CUT_OFF)
        return Final(replace(frame, amends=amended.id if amended else None), rescorer.context, is_answer)

    def _second_hearings(self, frame: Frame, rescorer: Rescorer, is_answer: bool) -> Frame:
        """Open slots and names are decoded again, and what is easily misheard has to be clear."""
        context, first = rescorer.context, frame.n_best
        if self._recognisers.has_domain_graph and not is_answer:
            frame = self._open_slots.revise(frame, rescorer)
        names = self._names.slots(frame, context) if self._recognisers.has_prompts and not is_answer else []
        if names:
            frame = self._names.revise(frame, rescorer, names, first)
        slot = self._understanding.slots.get(context.expect or "", Slot())
        unclear = [*names, context.expect] if is_answer or slot.is_dictated or slot.full else names
        return frame.with_each_request(
            lambda each: doubt_unclear(each, unclear, self._understanding.threshold)
        )

    def _resumed(self, within: float) -> Final | None:
        """The final that this turn may amend, if a first word takes `within` seconds to be noticed."""
        turn = self._turn
        noticed = turn.since if turn.state is State.SPEAKING else self._tape.clock
        return turn.previous if noticed - turn.heard_until <= self._pauses.amend + within else None

    def _is_noise(self, words: Sequence[str]) -> bool:
        if not language(self._understanding.language).phrases.noise_words.issuperset(words):
            return False
        may_answer = words and self.context.expect
        return not (may_answer and self._rescorer(self.context).frame(map(Word, words)).concepts)

    def _rescorer(self, context: Context, is_answer: bool = False) -> Rescorer:
        kind = AnswerRescorer if is_answer else Rescorer
        return kind(self._understanding, context, str(self._turn.number), self._source, self._phrases)

    def _start(self) -> list[Event]:
        return [] if self._turn.state is State.SPEAKING else [self._enter(State.SPEAKING, "speech_start")]

    def _enter(self, state: State, signal: Literal["speech_start", "no_input"]) -> Signal:
        self._turn.enter(state, self._tape.clock)
        return Signal(signal, str(self._turn.number), self._source, self._now)

    @property
    def _n_best(self) -> int:
        """How many entries to ask for. With none, the general graph gives better word confidences."""
        rescored = self._recognisers.has_domain_graph or self._phrases or self.context.values
        return max(self._alternatives_wanted, ANSWER_N_BEST if self._prompt else _N_BEST if rescored else 0)

    @property
    def _now(self) -> float:
        return round(self._tape.clock, 3)
