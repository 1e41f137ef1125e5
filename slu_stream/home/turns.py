"""A turn in words of the speaker's own choosing, cut into its requests."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

from slu_stream.home.clauses import Clause
from slu_stream.home.commands import Command, RefusalError, Step
from slu_stream.home.corrections import corrected
from slu_stream.home.deeds import Setting
from slu_stream.home.descriptions import groups_in
from slu_stream.home.devices import Reading, device_steps, is_qualified
from slu_stream.home.errands import list_steps, timer_steps
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.pieces import LINKS, VALUES, Piece, span_of

_JOINS = ("and", "comma")
_MOST_CUTS = 8

Template = Callable[[Sequence[str]], Command | None]  # the command of words that a template spells out


class Turn:
    """Either every request of a turn is understood, or the turn is refused."""

    def __init__(self, words: Sequence[str], pieces: Sequence[Piece], known: Knowledge, literal: Template):
        self._words, self._known, self._literal = words, known, literal
        self._pieces = corrected(pieces, known)
        self._is_as_said = len(self._pieces) == len(pieces)
        self._refused: dict[int, RefusalError] = {}  # by the place of the first piece

    def steps(self, area: str | None) -> list[Step]:
        try:
            return self._from(0, Setting(area))
        except RefusalError as refusal:
            if refusal.command or not (reason := self._reason()):
                raise
        self._is_as_said, mentioned = False, [said for group in groups_in(reason) for said in group.wanted]
        return self._from(len(reason), Setting(area, mentioned[-1] if mentioned else None))

    def _reason(self) -> list[Piece]:
        """A statement that a comma sets off before the requests: "it's cold in the den, ..."."""
        pieces, known = self._pieces, self._known
        reason = list(takewhile(lambda piece: piece.role != "comma", pieces))
        if not 3 <= len(reason) < len(pieces) - 1 or not self._starts_with_verb(len(reason)):
            return []
        for at, piece in enumerate(reason):
            is_timed = piece.role in VALUES | {"later"}
            if is_timed or piece.tokens in known.vocabulary.reports or is_qualified(at, reason, known):
                return []
        has_subject = reason[0].tokens in known.vocabulary.subjects and not any(p.is_verb for p in reason[2:])
        return reason if has_subject or known.likeness.is_statement(Clause(reason).tokens()) else []

    def _from(self, start: int, setting: Setting) -> list[Step]:
        """A verb starts a new request if it can. A mere "and" does so only if it has to."""
        size = len(self._pieces)
        if start == size:
            return []
        if start in self._refused:
            raise self._refused[start]
        cuts = [at for at in range(start + 1, size) if self._is_cut(start, at)][:_MOST_CUTS]
        firm = [at for at in cuts if self._starts_with_verb(at)]
        refusals = {}
        for end in (*firm, size, *(at for at in reversed(cuts) if at not in firm)):
            try:
                steps, following = self._request(start, end, setting._replace(is_as_said=self._is_as_said))
                return steps + self._from(end, following)
            except RefusalError as refusal:
                refusals[end] = refusal
        self._refused[start] = next((each for each in refusals.values() if each.command), refusals[size])
        raise self._refused[start]

    def _is_cut(self, start: int, at: int) -> bool:
        head, tail = self._pieces[start:at], self._pieces[at:]
        if head[-1].role in _JOINS or tail[0].role in _JOINS:
            return head[-1].role not in _JOINS and any(p.role not in (*_JOINS, "courtesy") for p in tail)
        following = list(takewhile(lambda piece: piece.role not in _JOINS, tail))
        if head[-1].role in LINKS or not (_may_stand_alone(head) and _may_stand_alone(following)):
            return False
        is_ended = head[-1].role in VALUES or "particle" in head[-1].senses  # "lamp off fan on"
        return tail[0].is_verb or (is_ended and tail[0].role in ("thing", "article"))

    def _starts_with_verb(self, at: int) -> bool:
        return next((p.is_verb for p in self._pieces[at:] if p.role not in (*_JOINS, "courtesy")), False)

    def _request(self, start: int, end: int, setting: Setting) -> Reading:
        pieces = self._pieces[start:end]
        while pieces[1:] and pieces[0].role in _JOINS:
            pieces = pieces[1:]
        try:
            for errand in (timer_steps, list_steps):
                if steps := errand(pieces, self._words, self._known):
                    return Reading(steps, Setting(setting.area))
            return device_steps(pieces, setting, self._known)
        except RefusalError:
            is_set_off = all(
                at in (0, len(self._pieces)) or self._pieces[at].role in _JOINS for at in (start, end)
            )
            if is_set_off and end - start < len(self._pieces) and (command := self._spelled_out(pieces)):
                return Reading([command], Setting(setting.area))
            raise

    def _spelled_out(self, pieces: Sequence[Piece]) -> Command | None:
        """A template takes a bare name as "turn it on", which a part of a turn is not."""
        first, last = span_of(pieces)
        if not self._is_as_said or not any(piece.role in ("cue", "other") for piece in pieces):
            return None
        if not (command := self._literal(self._words[first:last])):
            return None
        spans = {name: (start + first, end + first) for name, (start, end) in command.spans.items()}
        return replace(command, spans=spans, span=(first, last))


def _may_stand_alone(pieces: Sequence[Piece]) -> bool:
    has_aim = any(piece.role == "thing" or piece.senses & {"timer", "volume"} for piece in pieces)
    return has_aim and any(piece.senses or piece.role in VALUES for piece in pieces)
