"""An utterance as the rules for repairs and negation see it: fills, and the cues in the gaps between them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from slu_stream.languages import language
from slu_stream.slots import Slot
from slu_stream.understanding.analysis import Fill, Meaning, Utterance
from slu_stream.values import resolve

_KINDS = ("repair", "negation", "cancel", "rejection", "afterthought")
_QUANTIFIER_REACH = 20  # tokens
_PAUSE = 0.25  # seconds of silence that may stand for a comma
_PUNCTUATION = tuple(",.;:!?…—")


class Cue(NamedTuple):
    kinds: frozenset[str]  # the lists of `Cues` that hold the phrase
    start: int
    end: int


CueTable = dict[tuple[str, ...], frozenset[str]]


@cache
def _kinds(lang: str) -> CueTable:
    return cue_table({kind: getattr(language(lang).cues, kind) for kind in _KINDS})


def cue_table(lists: Mapping[str, Sequence[tuple[str, ...]]]) -> CueTable:
    """Each phrase's kinds, the shortest phrase first."""
    phrases = sorted((phrase for phrases in lists.values() for phrase in phrases), key=len)
    return {phrase: frozenset(kind for kind in lists if phrase in lists[kind]) for phrase in phrases}


@cache
def triggers(lang: str) -> frozenset[str]:
    """Words of which every cue holds one. Most sentences have none, and need no closer look."""
    cues = language(lang).cues
    common = cues.prepositions | cues.determiners | cues.answering | cues.either | cues.negation_passes
    found = set(cues.but)
    for phrase in _kinds(lang):
        if found.isdisjoint(phrase):
            found.add(max(phrase, key=lambda word: (word not in common, len(word))))
    return frozenset(found)


def scan(tokens: list[str], start: int, end: int, lang: str) -> Iterator[Cue]:
    has_cue = not triggers(lang).isdisjoint(tokens[start:end])
    return scan_for(_kinds(lang), tokens, start, end if has_cue else start)


def scan_for(table: CueTable, tokens: list[str], start: int, end: int) -> Iterator[Cue]:
    """The cues in a stretch of tokens, from left to right, each as long as it can be."""
    longest = len(next(reversed(table)))
    while start < end:
        stops = range(min(start + longest, end), start, -1)
        if stop := next((stop for stop in stops if tuple(tokens[start:stop]) in table), None):
            yield Cue(table[tuple(tokens[start:stop])], start, stop)
        start = stop or start + 1


@cache
def fillers(lang: str) -> frozenset[str]:
    return frozenset(token for phrase in language(lang).cues.fillers for token in phrase)


@cache
def padding(lang: str) -> frozenset[str]:
    """Words that may surround a value and add nothing to it."""
    cues = language(lang).cues
    return cues.answering | cues.prepositions | cues.determiners | fillers(lang)


def is_punctuated(utterance: Utterance, position: int) -> bool:
    """Whether punctuation comes just before the token at `position`."""
    if not 0 < position < len(utterance.tokens):
        return False
    before, after = utterance.owners[position - 1 : position + 1]
    return any(word.word.endswith(_PUNCTUATION) for word in utterance.words[before:after])


class Outline:
    """Gap i lies before fill i, and the last gap follows the last fill. A slot's own words hold no cue."""

    def __init__(self, utterance: Utterance, meaning: Meaning) -> None:
        self._utterance, self.meaning = utterance, meaning
        self.tokens, self.fills, self.cues = utterance.tokens, meaning.fills, language(utterance.lang).cues
        starts, ends = [0, *(f.end for f in self.fills)], [*(f.start for f in self.fills), len(self.tokens)]
        self.gaps = list(zip(starts, ends, strict=True))
        self.found = [self._cues_in(start, end) for start, end in self.gaps]

    def _cues_in(self, start: int, end: int) -> list[Cue]:
        """A "but" is a negation too, after "any" or "all"."""
        found = list(scan(self.tokens, start, end, self._utterance.lang))
        for at in range(start, end):
            is_free = self.tokens[at] in self.cues.but and not any(c.start <= at < c.end for c in found)
            if is_free and self.quantifier(at) is not None:
                found.append(Cue(frozenset({"negation", "exception"}), at, at + 1))
        return sorted(found, key=lambda cue: cue.start)

    def read(self, slot: Slot, text: str) -> Sequence[Any]:
        """The readings that some other words would have in this turn."""
        return resolve(slot, text, self._utterance.lang, self._utterance.now).readings

    def quantifier(self, before: int) -> int | None:
        """Where the nearest "any" or "all" before a position is."""
        places = range(before - 1, max(before - _QUANTIFIER_REACH, 0) - 1, -1)
        words = self.cues.any_of | self.cues.all_of
        return next((at for at in places if self.tokens[at] in words), None)

    def said(self, start: int, end: int | None = None) -> list[str]:
        return [token for token in self.tokens[start:end] if token not in fillers(self._utterance.lang)]

    def quote(self, cue: Cue) -> str:
        return f'"{" ".join(self.tokens[cue.start : cue.end])}"'

    def is_polite(self, start: int, end: int | None = None) -> bool:
        """Whether a stretch holds nothing but words such as "please"."""
        return self.cues.politeness.issuperset(self.said(start, end))

    def is_punctuated(self, position: int) -> bool:
        return is_punctuated(self._utterance, position)

    def is_paused(self, position: int) -> bool:
        """Whether silence does. It is weaker than a comma, since people also pause to think."""
        if not 0 < position < len(self.tokens):
            return False
        before, after = (
            self._utterance.words[at] for at in self._utterance.owners[position - 1 : position + 1]
        )
        return before.end is not None and after.start is not None and after.start - before.end >= _PAUSE

    def preposition(self, fill: Fill) -> str | None:
        for token in reversed(self.tokens[max(fill.start - 2, 0) : fill.start]):
            if token not in self.cues.determiners:
                return token if token in self.cues.prepositions else None
        return None

    def standing(self, before: int) -> list[Fill]:
        """The fills before an index that are not withdrawn, the nearest first."""
        return [fill for fill in reversed(self.fills[:before]) if not fill.reason]

    def repeats(self, index: int) -> list[Fill]:
        """The earlier fills that stand, and that say just what this one does."""
        fill = self.fills[index]
        return [
            other for other in self.standing(index) if other.name == fill.name and other.agrees_with(fill)
        ]

    def replaceable(self, index: int, cue_gap: int) -> Fill | None:
        """The fill before a cue that the one at `index` would replace."""
        fill, standing = self.fills[index], self.standing(cue_gap)
        is_next = index == cue_gap and bool(standing) and standing[0] is self.fills[index - 1]
        if is_next and self._stands_for(standing[0], fill):
            return standing[0]
        return next((earlier for earlier in standing if earlier.name == fill.name), None)

    def _stands_for(self, before: Fill, fill: Fill) -> bool:
        """Whether a fill takes the place of the one just before the cue, whatever it was tagged as."""
        if not are_alike(before, fill):
            return False
        if before.agrees_with(fill) and fill.slot.type != "number":  # "to boston, no, from boston"
            return True
        counts_other = fill.slot.type == "number" and not self.is_polite(fill.end, fill.end + 1)
        return self.preposition(fill) in (None, self.preposition(before)) and not counts_other


def are_alike(one: Fill, other: Fill) -> bool:
    """Whether two slots take one kind of value, as an origin and a destination do."""
    if one.name == other.name:
        return True
    if one.slot.type or other.slot.type:
        return one.slot.type == other.slot.type
    values = one.slot.values
    return bool(values) and (values == other.slot.values or any(each.value == other.value for each in values))
