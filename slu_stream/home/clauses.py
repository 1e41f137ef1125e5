"""One request's pieces: its cues, its values, and whether every word of it is accounted for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from slu_stream.frames import Doubt
from slu_stream.home.actions import Action
from slu_stream.home.commands import Command, RefusalError
from slu_stream.home.pieces import VALUES, Piece, span_of
from slu_stream.home.vocabulary import Vocabulary
from slu_stream.languages import language

_RANGES = {"percent": (0, 100), "number": (0, 100), "degrees": (0, 100), "kelvin": (1000, 10000)}
_UNKNOWN = frozenset({"other", "except", "repair", "cancel"})
_ASPECTS = frozenset({"volume", "temperature", "speed", "position", "brightness"})
# Senses whose words also turn up in asides: "I'm home", "it's cold out".
_WEAK = _ASPECTS | {"dock", "color", "add", "clean", "water"}


@dataclass(frozen=True)
class Clause:
    pieces: Sequence[Piece]
    described: Collection[int] = ()  # the places of those that describe what it is aimed at
    aim: int | None = None  # the first of them, but for a place that stands apart
    commands: dict[Action, Command] = field(default_factory=dict)  # of those that `asked` or `possible` gave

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
    def value(self) -> str:
        return " ".join([token for piece in self.values for token in piece.tokens])

    @property
    def is_plain(self) -> bool:
        """Whether the vocabulary accounts for every word."""
        return not any(piece.role in _UNKNOWN or piece.role == "thing" for piece in self.rest)

    def tokens(self, thing: str | None = None) -> str:
        """Its spoken form, with `thing` in place of all that describes its aim."""
        said: list[str] = []
        for at, piece in enumerate(self.pieces):
            is_lead = at == self.aim and piece.role in ("preposition", "to")
            said += piece.tokens if thing is None or is_lead or at not in self.described else ()
            said += [thing] if thing and at == self.aim else ()
        return " ".join(said)

    def check(self, vocabulary: Vocabulary) -> None:
        """Refuse what is put off, negated or told in so many words, whatever the encoder makes of it."""
        negations = language(vocabulary.lang).cues.negation
        for at, piece in enumerate(self.rest):
            said, beside = " ".join(piece.tokens), self.rest[max(at - 1, 0) : at + 3]
            if piece.role == "later":
                raise RefusalError(Doubt("deferred", None, f'"{said}" puts it off, or sets a condition'))
            if piece.role in _UNKNOWN and piece.tokens in negations and any(each.is_verb for each in beside):
                raise RefusalError(Doubt("negated_request", None, f'"{said}" negates it'))
        verbs = [at for at, piece in enumerate(self.pieces) if piece.is_verb and at not in self.described]
        own = max((at for at in verbs if at < (self.aim or 0)), default=min(verbs, default=0))
        before = [token for piece in self.pieces[:own] if piece.role != "courtesy" for token in piece.tokens]
        if any(tuple(before[-size:]) in vocabulary.subjects for size in (1, 2, 3)):
            raise RefusalError(Doubt("statement", None, "its verb has a subject of its own"))

    def asked(self, actions: Sequence[Action], senses: Collection[str] = ()) -> list[Action]:
        """The actions that the cues ask for, best first. `senses` are those of the description.

        Beside unknown words, "play" asks for what they name, and a particle may belong to them.
        """
        senses, excused = self.senses.union(senses), frozenset[str]()
        if not self.is_plain:
            particles = [piece.senses for piece in self.rest if not piece.is_verb]
            senses, excused = senses - {"play"}, _WEAK.union(*particles) - {"off"}
        asked = [each for each in actions if each.is_asked_by(senses) and each.strays(senses) <= excused]
        return sorted(filter(self._suits, asked), key=lambda action: len(action.strays(senses)))

    def possible(self, actions: Sequence[Action], senses: Collection[str]) -> list[Action]:
        """The actions that no cue and no value speaks against."""
        senses = self.senses.union(senses)
        open_ones = [each for each in actions if each.strays(senses) <= _WEAK and "fully" not in each.when]
        return list(filter(self._suits, open_ones))

    def _suits(self, action: Action) -> bool:
        """Whether the action has a slot for every value, and a value if it needs one."""
        slots: dict[str, Any] = dict(action.fixed)
        spans: dict[str, tuple[int, int]] = {}
        for piece in self.values:
            slot = action.takes.get(piece.role)
            if slot is None or not spans.keys().isdisjoint(filled := self._filled(piece, slot)) or not filled:
                return False
            slots, spans = slots | filled, spans | dict.fromkeys(filled, piece.span)
        self.commands[action] = Command(action.intent, slots, spans, span=span_of(self.pieces))
        return bool(spans) or not action.takes

    def _filled(self, piece: Piece, slot: str) -> dict[str, Any]:
        """Nothing if the value is out of range, or a change where a setting is needed: "up two degrees"."""
        if piece.role == "duration":
            return _units(piece.value)
        if piece.role in ("color", "speed"):
            return {slot: piece.value}
        earlier = [each.role for each in self.pieces[: self.pieces.index(piece)]]
        lead = next((role for role in reversed(earlier) if role not in ("courtesy", "article")), "")
        is_level = lead == "to" or piece.role == "kelvin" or (slot == "position" and piece.value == 50)
        is_change = lead == "by" or not (is_level or self.senses.isdisjoint({"up", "down", "close"}))
        # Without a unit, "lamp three" may be a name, and "radio four" a station.
        is_last = self.aim is not None and self.rest[-1] is piece and self.senses <= {"set", "put", "dim"}
        is_loose = piece.role == "number" and not (is_level or is_change or self.senses & _ASPECTS)
        if is_loose and (
            piece.value < 10 if slot == "temperature" else slot == "volume_level" or not is_last
        ):
            return {}
        if slot == "brightness" and self.senses & {"temperature", "color"}:
            return {}
        low, high = _RANGES[piece.role]
        if not low <= piece.value <= high or (piece.value % 1 and slot != "temperature"):
            return {}
        if is_change != (slot == "volume_step"):
            return {}
        return {slot: -piece.value if is_change and "down" in self.senses else piece.value}


def _units(seconds: float) -> dict[str, Any]:
    minutes, seconds = divmod(round(seconds), 60)
    parts = {"hours": minutes // 60, "minutes": minutes % 60, "seconds": seconds}
    return {unit: amount for unit, amount in parts.items() if amount}
