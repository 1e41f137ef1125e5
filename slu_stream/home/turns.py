"""A turn in words of the speaker's own choosing, cut into its requests."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from slu_stream.home.commands import Command, RefusalError, Step
from slu_stream.home.corrections import corrected
from slu_stream.home.devices import Devices, Reading, Setting
from slu_stream.home.errands import list_steps, timer_steps
from slu_stream.home.pieces import VALUES, Piece, span_of

_JOINS = ("and", "comma")
_NOT_VERBS = frozenset(
    "on off up down back fully dock volume brightness color speed position temperature".split()
)
_MOST_CUTS = 8

Literal = Callable[[Sequence[str]], Command | None]


class Turn:
    """Either every request of a turn is understood, or the turn is refused."""

    def __init__(
        self, words: Sequence[str], pieces: Sequence[Piece], devices: Devices, literal: Literal
    ) -> None:
        self._words, self._devices, self._literal = words, devices, literal
        self._pieces = corrected(pieces, devices.vocabulary.lang, devices.fits)
        self._is_as_said = len(self._pieces) == len(pieces)
        self._refused: dict[int, RefusalError] = {}  # by the place of the first piece

    def steps(self, area: str | None) -> list[Step]:
        return self._from(0, Setting(area, is_as_said=self._is_as_said))

    def _from(self, start: int, setting: Setting) -> list[Step]:
        """A verb starts a new request if it can. A mere "and" does so only if it has to."""
        if start in self._refused:
            raise self._refused[start]
        size = len(self._pieces)
        cuts = [at for at in range(start + 1, size) if self._is_cut(start, at)][:_MOST_CUTS]
        firm = [at for at in cuts if self._starts_with_verb(at)]
        refusals = {}
        for end in (*firm, size, *(at for at in reversed(cuts) if at not in firm)):
            try:
                steps, following = self._request(start, end, setting)
                return steps + (
                    self._from(end, following._replace(is_as_said=self._is_as_said)) if end < size else []
                )
            except RefusalError as refusal:
                refusals[end] = refusal
        self._refused[start] = next((each for each in refusals.values() if each.command), refusals[size])
        raise self._refused[start]

    def _is_cut(self, start: int, at: int) -> bool:
        piece, before = self._pieces[at], self._pieces[at - 1]
        if before.role in _JOINS or piece.role in _JOINS:
            return before.role not in _JOINS and any(
                p.role not in (*_JOINS, "courtesy") for p in self._pieces[at:]
            )
        is_begun = any(each.senses or each.role in VALUES for each in self._pieces[start:at])
        has_aim = all(
            any(p.role == "thing" for p in part) for part in (self._pieces[start:at], self._pieces[at:])
        )
        if piece.role in ("thing", "article"):  # "lamp off fan on"
            is_ended = before.role in VALUES or (before.senses and before.senses <= _NOT_VERBS)
            return has_aim and bool(is_ended) and any(p.senses or p.role in VALUES for p in self._pieces[at:])
        return is_begun and has_aim and bool(piece.senses) and self._starts_with_verb(at)

    def _starts_with_verb(self, at: int) -> bool:
        first = next((p for p in self._pieces[at:] if p.role not in (*_JOINS, "courtesy")), None)
        after = self._pieces[self._pieces.index(first) + 1 :][:1] if first else []
        leads = bool(after) and after[0].role == "article" and self._pieces[at].role in _JOINS
        return first is not None and bool(first.senses) and (leads or not first.senses <= _NOT_VERBS)

    def _request(self, start: int, end: int, setting: Setting) -> Reading:
        pieces = self._pieces[start:end]
        while pieces[1:] and pieces[0].role in _JOINS:
            pieces = pieces[1:]
        try:
            for errand in (timer_steps, list_steps):
                if steps := errand(pieces, self._words, self._devices):
                    return Reading(steps, Setting(setting.area))
            return self._devices.read(pieces, setting)
        except RefusalError:
            is_part = self._is_as_said and end - start < len(self._pieces)
            if is_part and any(piece.role in ("cue", "other") for piece in pieces):
                first, last = span_of(pieces)
                with suppress(RefusalError):
                    if command := self._literal(self._words[first:last]):
                        spans = {name: (a + first, b + first) for name, (a, b) in command.spans.items()}
                        return Reading(
                            [replace(command, spans=spans, span=(first, last))], Setting(setting.area)
                        )
            raise
