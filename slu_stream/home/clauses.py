"""One request's pieces: its cues, its values, and whether every word of it is accounted for."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from slu_stream.frames import Doubt
from slu_stream.home.actions import Action
from slu_stream.home.commands import Command, RefusalError
from slu_stream.home.pieces import VALUES, Piece, span_of
from slu_stream.languages import language

_RANGES = {"percent": (0, 100), "number": (0, 100), "degrees": (0, 100), "kelvin": (1000, 10000)}
_UNKNOWN = frozenset({"other", "except", "repair", "cancel"})
# Senses whose words also turn up in asides: "I'm home", "it's warm up here".
_WEAK = frozenset(
    "up down dock on play volume temperature speed color position brightness add clean media".split()
)


@dataclass(frozen=True)
class Clause:
    pieces: Sequence[Piece]
    described: Collection[int] = ()  # the places of those that describe what it is aimed at

    @cached_property
    def rest(self) -> list[Piece]:
        return [piece for at, piece in enumerate(self.pieces) if at not in self.described]

    @cached_property
    def senses(self) -> frozenset[str]:
        return frozenset().union(*(piece.senses for piece in self.rest))

    @cached_property
    def values(self) -> list[Piece]:
        return [piece for piece in self.rest if piece.role in VALUES]

    @property
    def is_plain(self) -> bool:
        """Whether the vocabulary accounts for every word."""
        return not any(piece.role in _UNKNOWN or piece.role == "thing" for piece in self.rest)

    def check(self, lang: str) -> None:
        """Refuse what is put off or negated in so many words, whatever the encoder would make of it."""
        negations = set(language(lang).cues.negation)
        for at, piece in enumerate(self.rest):
            said = " ".join(piece.tokens)
            if piece.role == "later":
                raise RefusalError(Doubt("deferred", None, f'"{said}" puts it off, or sets a condition'))
            beside = self.rest[max(at - 1, 0) : at + 3]
            if piece.tokens in negations and piece.role in _UNKNOWN and any(each.senses for each in beside):
                raise RefusalError(Doubt("negated_request", None, f'"{said}" negates it'))

    def asked(self, actions: Sequence[Action], senses: Collection[str] = ()) -> Iterator[Action]:
        """The actions that the cues ask for. `senses` are those of the description."""
        senses = self.senses.union(senses)
        excused = frozenset() if self.is_plain else _WEAK
        for action in actions:
            if action.is_asked_by(senses) and action.strays(senses) <= excused and self.command(action):
                yield action

    def possible(self, actions: Sequence[Action]) -> Iterator[Action]:
        """The actions that no cue and no value speaks against."""
        for action in actions:
            is_open = action.strays(self.senses) <= _WEAK - {"on", "up", "down"}
            if is_open and "fully" not in action.when and self.command(action):
                yield action

    def command(self, action: Action) -> Command | None:
        """None unless the action has a slot for every value, and a value if it needs one."""
        slots: dict[str, Any] = dict(action.fixed)
        spans: dict[str, tuple[int, int]] = {}
        for piece in self.values:
            slot, (low, high) = action.takes.get(piece.role), _RANGES.get(piece.role, (None, None))
            if slot is None or slot in spans or (low is not None and not low <= piece.value <= high):
                return None
            is_step = "volume_step" in action.takes.values()
            if piece.role != "duration" and self._is_relative(piece, slot) != is_step:
                return None
            filled = _units(piece.value) if piece.role == "duration" else {slot: piece.value}
            if is_step and "down" in self.senses:
                filled[slot] *= -1
            slots, spans = slots | filled, spans | dict.fromkeys(filled, piece.span)
        if action.takes and not spans:
            return None
        return Command(action.intent, slots, spans, span=span_of(self.pieces))

    def _is_relative(self, value: Piece, slot: str) -> bool:
        """Whether it is a change, as in "up two degrees", and not a setting."""
        before = [
            piece
            for piece in self.pieces[: self.pieces.index(value)]
            if piece.role not in ("courtesy", "article")
        ]
        lead = before[-1].role if before else ""
        if lead == "by":
            return True
        is_level = value.role in ("color", "kelvin") or (slot == "position" and value.value == 50)
        return lead != "to" and not is_level and not self.senses.isdisjoint({"up", "down", "close"})


def _units(seconds: float) -> dict[str, Any]:
    minutes, seconds = divmod(round(seconds), 60)
    parts = {"hours": minutes // 60, "minutes": minutes % 60, "seconds": seconds}
    return {unit: amount for unit, amount in parts.items() if amount}
