"""When a turn is over: how long a pause its words call for, and whether that pause has passed."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, fields

from slu_stream.asr.ngrams import END, Ngrams
from slu_stream.errors import SluError

DECODER_LAG = 0.4
"""The usual time from the end of a word until the decoder reports silence."""

_SURELY_DONE, _MAYBE_DONE = 0.1, 0.02  # chances of ending here, under the domain's n-grams
_MIDDLE_PAUSE = 0.7
_UNDECODED = 0.15  # seconds of audio that the decoder has yet to look at
_LOUD = 0.1  # of the turn's loudest block, in amplitude
_LONGEST_VETO = 0.45
_LONGEST_TURN = 300


@dataclass(frozen=True)
class Pauses:
    """Seconds, on the audio clock."""

    short: float | None = None  # ends a complete sentence; None is as soon as silence is heard
    long: float = 1.5  # ends a turn whose words promise more
    amend: float = 1.2  # speech that resumes within this of a turn's last word belongs to that turn
    no_input: float = 5.0  # without speech, before a `no_input` signal
    max_turn: float = 30.0

    def __post_init__(self) -> None:
        for field in fields(self):
            if not ((seconds := getattr(self, field.name)) is None or seconds >= 0):
                raise SluError(f"the pause {field.name!r} must be 0 seconds or more, not {seconds}")
        if not 1 <= self.max_turn <= _LONGEST_TURN:
            raise SluError(f"the longest turn must be from 1 to {_LONGEST_TURN} seconds, not {self.max_turn}")

    def after(self, chance_of_end: float) -> float:
        """The pause that closes a sentence with this chance of being complete."""
        short = self.short or 0.0
        if chance_of_end >= _SURELY_DONE:
            return short
        return max(short, min(_MIDDLE_PAUSE, self.long) if chance_of_end >= _MAYBE_DONE else self.long)


def chance_of_end(ngrams: Ngrams, symbols: Sequence[str], dangling: frozenset[str]) -> float:
    """The chance that a sentence stops after these words and class symbols."""
    history = ngrams.history_of(symbols)
    chance = ngrams.probability(history, END)
    if symbols and symbols[-1] in dangling and (len(history) < 2 or chance < 0.4):  # "turn it on" does end so
        return 0.0
    return chance if history else max(chance, _MAYBE_DONE)


class Silence:
    """Measures the pause that is under way."""

    def __init__(self, block_seconds: float) -> None:
        self._since: float | None = None
        self._peak = 0.0
        self._recent: deque[float] = deque(maxlen=math.ceil(_UNDECODED / block_seconds))

    def update(self, clock: float, silent: bool, level: float) -> None:
        self._recent.append(level)
        self._peak = max(self._peak, level)
        if not silent:
            self._since = None
        elif self._since is None:
            self._since = clock

    def interrupt(self, clock: float) -> None:
        """A word came and went between two reports of silence."""
        if self._since is not None:
            self._since = clock

    def new_turn(self) -> None:
        self._peak = max(self._recent, default=0.0)

    def lasted(self, seconds: float, clock: float) -> bool:
        """Whether the pause is this long. Loud audio on its way to the decoder holds the answer back a little."""
        if self._since is None:
            return False
        spare = clock - self._since - max(seconds - DECODER_LAG, 0)
        return spare >= (_LONGEST_VETO if max(self._recent) > _LOUD * self._peak else 0)
