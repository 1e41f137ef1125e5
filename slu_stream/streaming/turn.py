"""All that a listener knows of the turn that it is waiting for, or hearing."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from slu_stream.frames import Frame
from slu_stream.slots import Context


class State(Enum):
    """WAITING and TIMED_OUT become SPEAKING at a word. A final frame starts a new turn, WAITING."""

    WAITING = auto()
    TIMED_OUT = auto()  # `no_input` has been given; a new context goes back to WAITING
    SPEAKING = auto()


class Final(NamedTuple):
    frame: Frame
    context: Context  # in which it was understood
    is_answer: bool = False  # as the prompt's graph heard it


@dataclass
class Turn:
    number: int = 1
    state: State = State.WAITING
    since: float = 0.0  # when it entered that state
    decoded_from: float = 0.0  # when the decoder's open stretch began
    heard_until: float = 0.0  # the end of the last word in any earlier turn
    previous: Final | None = None  # the final that this turn may amend
    words: list[str] = field(default_factory=list)  # the decoder's partial result
    chance_of_end: float = 0.0  # that those words are a whole sentence
    least_pause: float = 0.0  # that ends them, where they may be a part of a value
    last_word_at: float = math.inf  # when they last grew
    longest_gap: float = 0.0  # between two of them
    audio_lost: bool = False
    cut_off: bool = False  # it ends while the speaker may still be talking

    def enter(self, state: State, clock: float) -> None:
        self.state, self.since = state, clock

    def next(self, final: Final, clock: float, decoded_from: float) -> "Turn":
        end = final.frame.end
        previous = None if end is None else final
        return Turn(self.number + 1, State.WAITING, clock, decoded_from, end or self.heard_until, previous)
