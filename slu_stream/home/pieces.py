"""A sentence cut into pieces, each with its role: a thing, a value, a cue to the action, or a small word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from slu_stream import values
from slu_stream.home.names import Mention, Names
from slu_stream.home.vocabulary import Phrase, Vocabulary
from slu_stream.languages import speak

VALUES = frozenset({"number", "percent", "degrees", "kelvin", "speed", "color", "duration"})
LINKS = frozenset({"article", "preposition", "to", "by", "all"})  # may stand inside a description
_LONGEST_PHRASE = 9
_SWITCHING = frozenset({"on", "off", "start", "open", "close", "up", "down"})
_NO_VERBS = frozenset("particle fully dock volume brightness color speed position temperature timer".split())


@dataclass(frozen=True, slots=True)
class Piece:
    role: str  # "thing", "cue", one of VALUES, a role of the vocabulary, "comma", or "other" if unknown
    tokens: Phrase
    span: tuple[int, int]  # in words
    value: Any = None  # a cue's senses, a value, or for each token of a thing the mentions that hold it

    @property
    def senses(self) -> frozenset[str]:
        return self.value if self.role == "cue" else frozenset()

    @property
    def is_verb(self) -> bool:
        return bool(self.senses) and self.senses.isdisjoint(_NO_VERBS)


def span_of(pieces: Sequence[Piece]) -> tuple[int, int]:
    return min(piece.span[0] for piece in pieces), max(piece.span[1] for piece in pieces)


class Cutter:
    """Cuts one sentence."""

    def __init__(self, words: Sequence[str], names: Names, vocabulary: Vocabulary) -> None:
        self._words, self._vocabulary = words, vocabulary
        self._tokens, self._owners = speak(words, vocabulary.lang)
        self._mentions = [each for each in names.mentions(self._tokens) if self._is_telling(each)]

    def cuttings(self) -> Iterator[list[Piece]]:
        """With every name taken whole; then, if that differs, with the cues in names taken as cues."""
        yield (first := self._cut(self._mentions))
        plain = [m for m in self._mentions if m.end - m.start == 1 or not self._holds_cue(m)]
        if len(plain) < len(self._mentions) and (second := self._cut(plain)) != first:
            yield second

    def _role(self, at: int) -> str:
        return self._vocabulary.meanings.get((self._tokens[at],), ("other",))[0]

    def _holds_cue(self, mention: Mention) -> bool:
        return any(self._role(at) == "cue" for at in range(mention.start, mention.end))

    def _is_telling(self, mention: Mention) -> bool:
        """A part of a name that begins or ends with a small word, as "of the" does, tells nothing."""
        if mention.whole or mention.is_whole_place or mention.kind or mention.end - mention.start == 1:
            return True
        edges = {self._role(mention.start), self._role(mention.end - 1)}
        is_letters = all(len(token) == 1 for token in self._tokens[mention.start : mention.end])
        return is_letters or edges.isdisjoint({*LINKS, "and", "pronoun"})

    def _cut(self, mentions: Sequence[Mention]) -> list[Piece]:
        pieces: list[Piece] = []
        at = 0
        while at < len(self._tokens):
            starting = [mention for mention in mentions if mention.start == at]
            end, role, value = self._plainly(at)
            longest = max(starting, key=lambda mention: mention.end, default=None)
            if longest and self._is_thing(longest, end, role, pieces, mentions):
                end, role = longest.end, "thing"
                while (more := [m.end for m in mentions if at < m.start < end < m.end]) and not longest.whole:
                    end = max(more)
                inside = [mention for mention in mentions if at <= mention.start and mention.end <= end]
                value = [[m for m in inside if m.start <= place < m.end] for place in range(at, end)]
            first, last = self._owners[at], self._owners[end - 1]
            pieces.append(Piece(role, tuple(self._tokens[at:end]), (first, last + 1), value))
            if self._words[last][-1] in ",;.!?:" and end < len(self._tokens) and self._owners[end] != last:
                pieces.append(Piece("comma", (), (last, last + 1)))
            at = end
        return [_in_context(pieces, at) for at in range(len(pieces))]

    def _is_thing(
        self, mention: Mention, end: int, role: str, before: Sequence[Piece], mentions: Sequence[Mention]
    ) -> bool:
        """Whether to take a mention, or else the words that reach to `end` in their plain role."""
        if role == "other" or mention.end != end:
            return mention.end >= end
        if mention.end - mention.start > 1 and (mention.whole or mention.is_whole_place):
            return True
        previous = before[-1].role if before else ""
        if role == "number":
            return False
        if mention.kind or mention.whole or mention.is_whole_place:  # "the lock", but "lock the door"
            is_verb = end < len(self._tokens) and self._role(end) in ("article", "all")
            return (
                role != "cue"
                or previous in ("article", "preposition")
                or (previous in ("thing", "cue") and not is_verb)
            )
        leads = any(other.start == end and self._role(end) == "other" for other in mentions)
        return role in ("cue", "color", "courtesy") and previous == "article" and leads  # "the back door"

    def _plainly(self, at: int) -> tuple[int, str, Any]:
        """The longest value or phrase of the vocabulary that starts here: its end, role and meaning."""
        found: list[tuple[int, str, Any]] = [(at + 1, "other", None)]
        for end in range(at + 1, min(at + _LONGEST_PHRASE, len(self._tokens)) + 1):
            said = tuple(self._tokens[at:end])
            if (number := self._number(said)) is not None:
                found.append((end, "number", number))
                for unit, role in self._vocabulary.units.items():
                    if tuple(self._tokens[end : end + len(unit)]) == unit:
                        found.append((end + len(unit), role, number))
            if meaning := self._vocabulary.meanings.get(said):
                found.append((end, *meaning))
            elif seconds := self._duration(said, at):
                found.append((end, "duration", seconds))
        return sorted(found, key=itemgetter(0))[-1]

    def _number(self, said: Phrase) -> float | None:
        numerals = self._vocabulary.numerals
        if said[0] not in numerals or not (numerals | self._vocabulary.in_numbers).issuperset(said):
            return None
        number: float | None = values.parse("number", " ".join(said), self._vocabulary.lang)
        return number

    def _duration(self, said: Phrase, at: int) -> float | None:
        vocabulary = self._vocabulary
        if vocabulary.time_units.isdisjoint(said) or self._role(at) in ("preposition", "to", "courtesy"):
            return None
        if self._role(at + len(said) - 1) in LINKS:
            return None
        seconds: float | None = values.parse("duration", " ".join(said), self._vocabulary.lang)
        return seconds


def _in_context(pieces: Sequence[Piece], at: int) -> Piece:
    """Some words have their role from their neighbours."""
    piece = pieces[at]
    before, after = (pieces[at - 1].role if at else ""), [each.role for each in pieces[at + 1 : at + 3]]
    follows_thing = before in ("thing", "vague") or any(
        "on" in p.senses or "off" in p.senses for p in pieces[:at]
    )
    if piece.tokens == ("on",) and piece.role == "cue" and after == ["article", "thing"] and follows_thing:
        verbs = [each.senses for each in pieces[:at] if each.role == "cue"]
        if before in ("thing", "vague") or verbs[-1].isdisjoint({"set", "move"}):
            return replace(piece, role="preposition", value=None)  # "the lamp on the desk"
    if (
        before in ("article", "all")
        and after[:1] == ["thing"]
        and piece.role in ("courtesy", "color", "number")
    ):
        is_count = piece.role == "number" and pieces[at + 1].tokens[-1].endswith(("s", "x"))
        return replace(piece, role="all" if is_count else "other")  # "the two lamps", "the blue lamp"
    if (
        piece.tokens == ("at",)
        and after[:1] == ["number"]
        and any(p.senses & _SWITCHING for p in pieces[:at])
    ):
        return replace(piece, role="later")  # "open the blinds at seven"
    if piece.role == "courtesy" and "preposition" in (
        before,
        pieces[at - 2].role if before == "article" else "",
    ):
        return replace(piece, role="other")  # "in the morning"
    is_fragment = not at and "particle" in piece.senses and after[:1] in (["article"], ["preposition"])
    has_verb = any(each.is_verb for each in pieces[:at])
    if is_fragment or (
        not has_verb and piece.role == "thing" and piece.tokens[-1].endswith("'s") and after[:1] == ["cue"]
    ):
        return replace(piece, role="other", value=None)  # "on the TV", "the coffee's on"
    if piece.tokens == ("but",) and any(each.role == "all" or _is_together(each) for each in pieces[:at]):
        return replace(piece, role="except") if after[:1] != ["cue"] else piece
    return piece


def _is_together(piece: Piece) -> bool:
    return piece.role == "thing" and any(m.kind and m.kind.together for m in piece.value[0])
