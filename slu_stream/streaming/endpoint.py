"""When a turn is over: how long a pause its words call for, and whether that pause has passed."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from slu_stream.asr.ngrams import END, Ngrams, is_class, symbols_of
from slu_stream.audio.blocks import Samples
from slu_stream.errors import SluError
from slu_stream.frames import Frame
from slu_stream.labels import Span
from slu_stream.languages import language, tokenise

DECODER_LAG = 0.4
"""The usual time from the end of a word until the decoder reports silence."""

_SURELY_DONE, _MAYBE_DONE = 0.1, 0.02  # chances of ending here, under the domain's n-grams
_SURELY_DONE_IN_NOISE = 0.35  # where soft words can pass for silence
_NOISY = 0.08  # noise over the turn's loudest block, in amplitude
_MIDDLE_PAUSE = 0.8
_UNDECODED = 0.15  # seconds of audio that the decoder has yet to look at
_LOUD = 0.1  # of the turn's loudest block, in amplitude
_ABOVE_NOISE = 2.0  # times the loud moments of earlier silence
_NOISE_MEMORY = 5.0  # seconds
_LONGEST_VETO = 0.25
_STALLED = 1.5  # seconds without a new word: steady noise can hold the decoder inside one
_LONGEST_TURN = 300


@dataclass(frozen=True)
class Pauses:
    """Seconds, on the audio clock."""

    short: float | None = None  # ends a complete sentence; None is as soon as silence is heard
    long: float = 1.5  # ends a turn whose words promise more
    amend: float = 1.2  # speech that resumes within this of a turn's last word belongs to that turn
    no_input: float = 5.0  # without speech, before a `no_input` signal
    max_turn: float = 30.0
    dictation: float = 3.0  # ends a turn in the middle of a number, a spelling or a date of birth

    def __post_init__(self) -> None:
        for field in fields(self):
            if not ((seconds := getattr(self, field.name)) is None or seconds >= 0):
                raise SluError(f"the pause {field.name!r} must be 0 seconds or more, not {seconds}")
        if not 1 <= self.max_turn <= _LONGEST_TURN:
            raise SluError(f"the longest turn must be from 1 to {_LONGEST_TURN} seconds, not {self.max_turn}")

    def after(self, chance_of_end: float, noisy: bool) -> float:
        """The pause that closes a sentence with this chance of being complete."""
        short = self.short or 0.0
        if chance_of_end >= (_SURELY_DONE_IN_NOISE if noisy else _SURELY_DONE):
            return short
        return max(short, min(_MIDDLE_PAUSE, self.long) if chance_of_end >= _MAYBE_DONE else self.long)


def chance_of_end(frame: Frame, expect: str | None, ngrams: Ngrams, lang: str) -> float:
    """The chance that the sentence of a partial frame is complete."""
    last = frame.concepts[-1] if frame.concepts and frame.status == "ok" else None
    if last and last.name == expect and last.span[1] == len(frame.words):
        return 1.0
    request = (frame.requests or [frame])[-1]
    if request.status != "no_match" and any(d.kind in ("missing", "unknown_value") for d in request.doubts):
        return 0.0
    spans = [Span(concept.name, *concept.span) for concept in frame.tagged if concept.text]
    words = symbols_of([word.word for word in frame.words], spans)
    symbols = [token for word in words for token in ([word] if is_class(word) else tokenise(word, lang))]
    if _ends_in_link(symbols, lang):
        return 0.0
    dangling = language(lang).phrases.dangling
    history = ngrams.history_of(symbols)
    chance = ngrams.probability(history, END)
    if symbols and symbols[-1] in dangling and (len(history) < 2 or chance < 0.4):  # "turn it on" does end so
        return 0.0
    return chance if history else max(chance, _MAYBE_DONE)


def _ends_in_link(symbols: Sequence[str], lang: str) -> bool:
    """Whether another request is promised. An "also" alone may close one."""
    links, both = language(lang).links, language(lang).cues.both
    for phrase in (*links.joining, *links.beside, *language(lang).cues.fillers):
        if tuple(symbols[-len(phrase) :]) == phrase:
            is_link = phrase in links.joining and phrase not in links.too
            return is_link or not both.isdisjoint(symbols[-len(phrase) - 1 : -len(phrase)])
    return False


def _usual(levels: deque[float]) -> float:
    """The level of a noise's louder moments."""
    return sorted(levels)[len(levels) * 3 // 4]


class PauseTimer:
    """Measures the pause that is under way."""

    def __init__(self, block_seconds: float) -> None:
        self.silent = True  # whether the decoder's latest frames are silence
        self._since: float | None = None
        self._changed = 0.0
        self._peak = 0.0
        self._recent: deque[float] = deque(maxlen=math.ceil(_UNDECODED / block_seconds))
        self._on_the_way: deque[float] = deque(maxlen=math.ceil((DECODER_LAG + _UNDECODED) / block_seconds))
        self._noise: deque[float] = deque(maxlen=math.ceil(_NOISE_MEMORY / block_seconds))

    def update(self, clock: float, silent: bool, block: Samples) -> None:
        level = float(np.std(block))
        self._recent.append(level)
        self._on_the_way.append(level)
        self._peak = max(self._peak, level)
        self.silent = silent
        if not silent and clock - self._changed < _STALLED:
            self._since = None
        elif self._since is None:
            self._since = clock
        elif silent and clock - self._since > _UNDECODED:
            self._noise.append(self._on_the_way[0])

    def interrupt(self, clock: float) -> None:
        """The words have changed, perhaps between two reports of silence."""
        self._changed = clock
        self._since = clock if self.silent else None

    def new_turn(self) -> None:
        self._peak = max(self._recent, default=0.0)

    @property
    def noise(self) -> float:
        """The level of earlier silences, over that of the turn's loudest block."""
        return _usual(self._noise) / self._peak if self._noise and self._peak else 0.0

    def ends_turn(self, pauses: Pauses, chance_of_end: float, clock: float, least: float = 0.0) -> bool:
        """Whether the pause is long enough. Loud audio that is yet to be decoded prolongs it a little."""
        if self._since is None:
            return False
        # With no silence heard yet, the newest audio has to stand for the noise.
        noise = _usual(self._noise or self._recent)
        needed = max(pauses.after(chance_of_end, noisy=noise > _NOISY * self._peak), least)
        spare = clock - self._since - max(needed - DECODER_LAG, 0)
        loud = max(self._recent) > max(_LOUD * self._peak, _ABOVE_NOISE * noise * bool(self._noise))
        return spare >= (_LONGEST_VETO if loud else 0)
