"""One WebSocket client's audio, and the replies that vosk-server's protocol gives for it."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from msgspec.structs import replace

from slu_stream.frames import Event, Frame, Signal, Word
from slu_stream.model import Model
from slu_stream.server.messages import Config
from slu_stream.server.settings import MAX_ALTERNATIVES, Settings
from slu_stream.slots import Context
from slu_stream.streaming.amending import settled
from slu_stream.streaming.listener import Listener


class Call:
    """Events gather until `reply` takes them all, so a chunk with several turns loses none."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self._model, self._pauses, self._context = model, settings.pauses, settings.context
        self.config = Config(settings.sample_rate)
        self._listener: Listener | None = None
        self._speaking = False
        self._partial: Frame | None = None
        self._finals: list[Frame] = []
        self._signals: list[Signal] = []
        self._alternatives: Sequence[tuple[Sequence[Word], float]] = ()
        self._sent: tuple[str | None, float] = None, 0.0  # the source and time that `text` has reached

    @property
    def in_turn(self) -> bool:
        return self._speaking or (self._listener is not None and self._listener.amendable)

    @property
    def has_finals(self) -> bool:
        return bool(self._finals)

    def configure(self, config: Config) -> None:
        """A change to how it listens cuts the open turn off, and starts a new source with its own clock."""
        alternatives = min(config.max_alternatives, MAX_ALTERNATIVES)
        config = replace(config, phrase_list=config.phrase_list or None, max_alternatives=alternatives)
        if config != replace(self.config, words=config.words):
            self.end_turn(cut_off=True)
            self._listener = None
        self.config = config

    def set_context(self, context: Context) -> None:
        self._model.check(context)
        self._context = context
        if self._listener:
            self._listener.context = context

    def feed(self, pcm: bytes) -> None:
        self._listener = self._listener or self._model.listen(
            self.config.sample_rate,
            source=uuid4().hex[:12],
            context=self._context,
            pauses=self._pauses,
            alternatives=self.config.max_alternatives,
            phrases=self.config.phrase_list or (),
        )
        self._gather(self._listener, self._listener.feed(pcm))

    def end_turn(self, cut_off: bool = False) -> None:
        """With `cut_off`, neither the speaker nor the client has ended it."""
        if listener := self._listener:
            self._gather(listener, listener.cut_off() if cut_off else listener.flush())
        self._speaking, self._partial = False, None

    def _gather(self, listener: Listener, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Signal):
                self._signals.append(event)
                self._speaking = event.type == "speech_start"
                self._partial = None
            elif event.type == "partial":
                self._speaking, self._partial = True, event
            else:
                self._finals.append(event)
                self._speaking, self._partial, self._alternatives = False, None, listener.alternatives

    def reply(self, final: bool = False) -> dict[str, Any]:
        if final or self._finals:
            reply = self._final_reply()
        elif self._partial:
            reply = {"partial": _text(self._unsent(self._partial)), "frame": self._partial.to_dict()}
        else:
            reply = {"partial": "", "frame": None}
        if self._signals:
            reply["events"], self._signals = [signal.to_dict() for signal in self._signals], []
        return reply

    def _final_reply(self) -> dict[str, Any]:
        finals, self._finals = self._finals, []
        words = [word for frame in settled(finals) for word in self._unsent(frame)]
        frames = [frame.to_dict() for frame in finals]
        reply = {**self._vosk_result(words), "frame": frames[-1] if frames else None, "frames": frames}
        if self.config.max_alternatives:
            reply["alternatives"] = self._n_best(words)[: self.config.max_alternatives]
        self._alternatives = ()
        if finals:
            self._sent = finals[-1].source, max(finals[-1].end or 0, self._sent_until(finals[-1]))
        return reply

    def _n_best(self, chosen: list[Word]) -> list[dict[str, Any]]:
        """The frame's words come first, as it may have been chosen from further down Vosk's list."""
        start = min((words[0].start or 0 for words, _ in self._alternatives if words), default=0)
        earlier = [word for word in chosen if _before(word, start)]  # the list is of the last stretch alone
        best = max((score for _, score in self._alternatives), default=0.0)
        entries = {_text(chosen): {**self._vosk_result(chosen), "confidence": best}}
        for words, score in self._alternatives:
            entry = self._vosk_result([*earlier, *words])
            entries.setdefault(entry["text"], {**entry, "confidence": score})
        return list(entries.values())

    def _sent_until(self, frame: Frame) -> float:
        source, end = self._sent
        return end if source == frame.source else 0.0

    def _unsent(self, frame: Frame) -> list[Word]:
        """A frame that amends another covers the whole turn, but clients append each `text` to the last."""
        until = self._sent_until(frame)
        return [word for word in frame.words if not _before(word, until)]

    def _vosk_result(self, words: Sequence[Word]) -> dict[str, Any]:
        if not (self.config.words and words):
            return {"text": _text(words)}
        result = [{"conf": w.confidence, "end": w.end, "start": w.start, "word": w.word} for w in words]
        return {"result": result, "text": _text(words)}


def _text(words: Sequence[Word]) -> str:
    return " ".join([word.word for word in words])


def _before(word: Word, time: float) -> bool:
    """By its middle, as edges move when a turn is heard again. Only a partial's new words have no times."""
    return word.start is not None and word.end is not None and (word.start + word.end) / 2 < time
