"""What a turn comes to: commands for Home Assistant, or a question for the speaker."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from slu_stream.frames import Doubt, Frame
from slu_stream.home.records import Entity


@dataclass(frozen=True, slots=True)
class Command:
    intent: str
    slots: Mapping[str, Any]
    spans: Mapping[str, tuple[int, int]] = field(
        default_factory=dict
    )  # of the slots that were said, in words
    response: str | None = None  # the key of its reply among the intent's, if a template gave one
    span: tuple[int, int] = (0, 0)  # the words that make it
    confidence: float = 1.0
    reply: str = ""


@dataclass(frozen=True, slots=True)
class Choice:
    """A request that several entities fit."""

    commands: Mapping[Entity, Command]  # what each would get, without the slots that name it
    is_group: bool  # all those of one area are meant


Step = Command | Choice


class RefusalError(Exception):
    """The words are not to be acted on. The request that they seem to make may be known all the same."""

    def __init__(self, doubt: Doubt, command: Command | None = None) -> None:
        self.doubt, self.command = doubt, command


@dataclass(frozen=True, slots=True)
class Question:
    """A turn that waits to hear which entity its first choice is for."""

    steps: tuple[Step, ...]

    @property
    def choice(self) -> Choice:
        return next(step for step in self.steps if isinstance(step, Choice))

    @property
    def options(self) -> tuple[Entity, ...]:
        return tuple(self.choice.commands)


@dataclass(frozen=True, slots=True)
class Outcome:
    frame: Frame
    commands: tuple[Command, ...] = ()
    speech: str = ""  # what to say when there are no commands
    question: Question | None = None
