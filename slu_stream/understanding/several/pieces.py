"""A turn's tokens, and the sentences that are put together from them and understood one by one."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from math import log
from typing import NamedTuple

from slu_stream.bundle import pack_encoder
from slu_stream.encoder import ACTS, Encoder
from slu_stream.frames import Concept, Frame, Word
from slu_stream.languages import language, speak
from slu_stream.languages.schema import Phrase
from slu_stream.slots import Slot

Understand = Callable[[tuple[Word, ...]], Frame]
"""Gives the frame of some words as one request."""

Places = tuple[int, ...]  # of tokens in the turn


@dataclass(frozen=True)
class Knowledge:
    """What the search may know of a domain. Only the language is needed."""

    language: str
    slots: Mapping[str, Slot] = field(default_factory=dict)
    uses: Mapping[str, Collection[str]] = field(default_factory=dict)  # intent -> slots; if absent, any
    with_items: Collection[str] = ()  # intents that a turn has once at most
    checks_words: bool = True  # an ok frame accounts for every word, as one from a corpus does not
    seam: Callable[[str, str], float] = lambda before, after: 1.0  # as `Seams.odds`
    joins: Callable[[str, str, str], bool] = lambda before, link, after: False  # as `Seams.joins`
    is_listed: Callable[[str, Sequence[str]], bool] = lambda slot, tokens: True
    encoder: Encoder | None = None  # tells acts apart; by default the language pack's
    may_be_several: Callable[[Sequence[str]], bool] = lambda tokens: True  # by the sound of the whole turn
    nearness: Callable[[Sequence[str]], float] = lambda tokens: 1.0  # as `Comparer.nearness`


class Found(NamedTuple):
    """A concept, and where it is among its piece's places."""

    concept: Concept
    start: int
    end: int

    @property
    def name(self) -> str:
        return self.concept.name


class Piece(NamedTuple):
    """A sentence made of the turn's tokens, and what it means."""

    places: Places
    frame: Frame  # its spans are over the sentence's words
    words: Sequence[Places]  # the tokens of each of those
    found: Sequence[Found]  # the concepts that stand
    own: range = range(0)  # the stretch of the turn that it is a reading of
    is_elliptical: bool = False  # its verb is an earlier request's

    @property
    def is_ok(self) -> bool:
        return self.frame.status == "ok"

    @property
    def intent(self) -> str | None:
        return self.frame.intent.name if self.frame.intent else None

    @property
    def names(self) -> set[str]:
        return {each.name for each in self.found}

    @property
    def values(self) -> set[tuple[str, str]]:
        return {(c.name, repr(c.text if c.value is None else c.value)) for c in self.frame.concepts}

    @property
    def log_confidence(self) -> float:
        return log((self.frame.confidence or 0) + 1e-3)

    @property
    def is_definite(self) -> bool:
        """Whether it is ok, or is surely a request of the domain with something wrong in a slot."""
        kinds = {doubt.kind for doubt in self.frame.doubts if not doubt.slot or doubt.kind in _NOT_ITS_OWN}
        has_fault = any(doubt.slot for doubt in self.frame.doubts)
        return self.is_ok or (has_fault and kinds <= {"low_confidence"})


_NOT_ITS_OWN = ("conflict", "foreign", "maybe_negated", "unfinished_repair")  # signs of a cut gone wrong


class Exhausted(Exception):
    """The search has understood as many sentences as it may."""


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{source})(?!\S)")


@cache
def _by_first_token(phrases: tuple[Phrase, ...]) -> dict[str, list[Phrase]]:
    """The longest first."""
    table: dict[str, list[Phrase]] = {}
    for phrase in sorted(phrases, key=len, reverse=True):
        table.setdefault(phrase[0], []).append(phrase)
    return table


class Turn:
    def __init__(
        self,
        whole: Frame,
        understand: Understand,
        opening: Understand,
        known: Knowledge,
        budget: int,
        seams: Sequence[float] = (),
    ) -> None:
        self.seams = seams  # as in a `Prediction`
        self.whole, self.known, self._understand, self._opening = whole, known, understand, opening
        words = language(known.language)
        self.links, self.cues, self.phrases = words.links, words.cues, words.phrases
        self.determiners = self.cues.determiners | self.links.determiners
        self.small_words = self.determiners | self.cues.prepositions
        self.tokens, self.owners = speak([word.word for word in whole.words], known.language)
        self.size = len(self.tokens)
        self._of_word: list[Places] = [()] * len(whole.words)
        for owner, places in groupby(range(self.size), self.owners.__getitem__):
            self._of_word[owner] = tuple(places)
        self.inside = (self.size,)  # the place of one more token, which nobody said
        self.tokens = [*self.tokens, self.links.inside]
        self.as_one = _piece(whole, self._of_word)._replace(own=range(self.size))
        self.tagged = _found(whole.tagged, self._of_word)  # withdrawn or not
        self._pieces, self._budget = {self.as_one.places: self.as_one}, budget

    def read(self, places: Iterable[int]) -> Piece:
        """The piece of these tokens. A word that is all there keeps its spelling."""
        if (places := tuple(places)) not in self._pieces:
            if len(self._pieces) > self._budget:
                raise Exhausted
            groups = [tuple(group) for _, group in groupby(places, lambda at: self.owners[at : at + 1])]
            understand = self._opening if places == tuple(range(len(places))) else self._understand
            self._pieces[places] = _piece(understand(tuple(map(self._word, groups))), groups)
        return self._pieces[places]

    def together(self, one: Piece, following: Piece) -> Piece:
        """Two neighbours as one sentence."""
        end = one.own.stop
        return self.read((*(at for at in one.places if at < end), *range(end, following.own.stop)))

    def _word(self, places: Places) -> Word:
        if places == self.inside:
            return Word(self.links.inside)
        owner = self.owners[places[0]]
        word = self.whole.words[owner]
        return (
            word
            if places == self._of_word[owner]
            else replace(word, word="-".join(self.said(places)).replace("'-", "'"))
        )

    def said(self, places: Iterable[int]) -> list[str]:
        return [self.tokens[at] for at in places]

    def phrase_at(self, at: int, phrases: tuple[Phrase, ...]) -> int:
        """The length of the longest of the phrases that starts here, or 0."""
        for each in _by_first_token(phrases).get(self.tokens[at], ()):
            if tuple(self.tokens[at : at + len(each)]) == each:
                return len(each)
        return 0

    def stretches(self, pattern: str, places: Sequence[int]) -> list[tuple[int, int]]:
        """Where among the places a pattern matches whole tokens."""
        text = " ".join(self.said(places))
        found = _pattern(pattern).finditer(text)
        return [(text.count(" ", 0, m.start()), text.count(" ", 0, m.end()) + 1) for m in found]

    def opens_with(self, pattern: str, places: Sequence[int]) -> bool:
        return any(start == 0 for start, _ in self.stretches(pattern, places))

    def acts(self, tokens: Iterable[str]) -> dict[str, float]:
        encoder = self.known.encoder or pack_encoder(self.known.language)
        return dict(zip(ACTS, encoder.encode(tuple(tokens)).acts.tolist(), strict=True))

    def slot(self, name: str) -> Slot:
        return self.known.slots.get(name) or Slot()

    def is_value(self, piece: Piece, found: Found) -> bool:
        """An open slot takes any words, and so may have taken two things, or the next request."""
        said = self.said(piece.places[found.start : found.end])
        is_open = self.slot(found.name).open and not self.known.is_listed(found.name, said)
        return found.concept.value is not None and not is_open

    def wording(self, piece: Piece) -> list[str]:
        """The piece's own tokens outside its concepts, but for the small words."""
        inside = {at for each in piece.found for at in piece.places[each.start : each.end]}
        own = [at for at in piece.places if at not in inside and (at in piece.own or not piece.own)]
        return [token for token in self.said(own) if token not in self.small_words]

    def opens_as_part(self, at: int) -> bool:
        """Whether a thing or a circumstance starts here, and so perhaps no verb follows."""
        return self.tokens[at] in self.small_words or any(each.start == at for each in self.tagged)

    def lacks(self, piece: Piece, name: str) -> bool:
        """Whether the piece's intent has room for this slot."""
        return name not in piece.names and name in self.known.uses.get(piece.intent or "", (name,))

    def request(self, piece: Piece) -> Frame:
        """The piece's frame, with spans that point into the turn's words."""
        frame, words = piece.frame, self.whole.words

        def span_of(span: tuple[int, int]) -> tuple[int, int]:
            places = [at for word in piece.words[slice(*span)] for at in word if at < self.size]
            if not places:
                return 0, 0
            if places != list(range(places[0], places[-1] + 1)):  # as in "the kitchen and bedroom blinds"
                places = [at for at in places if at in piece.own] or places
            return self.owners[min(places)], self.owners[max(places)] + 1

        def moved(concepts: Iterable[Concept]) -> tuple[Concept, ...]:
            return tuple(
                replace(each, span=span_of(each.span), replaces=each.replaces and span_of(each.replaces))
                for each in concepts
            )

        first, last = self.owners[piece.own[0]], self.owners[piece.own[-1]]
        return replace(
            frame,
            id=self.whole.id,
            source=self.whole.source,
            text=" ".join([word.word for word in words[first : last + 1]]),
            start=words[first].start,
            end=words[last].end,
            words=words,
            span=(first, last + 1),
            sentence=frame.text,
            concepts=moved(frame.concepts),
            withdrawn=moved(frame.withdrawn),
            joined=moved(frame.joined),
        )


def _piece(frame: Frame, words: Sequence[Places]) -> Piece:
    return Piece(tuple(at for word in words for at in word), frame, words, _found(frame.concepts, words))


def _found(concepts: Iterable[Concept], words: Sequence[Places]) -> list[Found]:
    found = [Found(each, *(sum(map(len, words[:edge])) for edge in each.span)) for each in concepts]
    return [each for each in found if each.start < each.end]
