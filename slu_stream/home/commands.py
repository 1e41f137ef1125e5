"""What a turn comes to: commands for Home Assistant, or a question for the speaker."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from slu_stream.frames import Frame
from slu_stream.home.records import Entity


@dataclass(frozen=True, slots=True)
class Command:
    intent: str
    slots: Mapping[str, Any]
    spans: Mapping[str, tuple[int, int]] = field(
        default_factory=dict
    )  # of the slots that were said, in words
    response: str = "default"  # the key of its reply among the intent's
    reply: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """Which of several entities a command is for."""

    options: tuple[Entity, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    frame: Frame
    commands: tuple[Command, ...] = ()
    speech: str = ""  # what to say when there are no commands
    question: Question | None = None
