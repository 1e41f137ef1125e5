"""Where the names of a home, their parts and the kinds of its devices occur in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from slu_stream.home.records import Area, Entity, Floor, Home
from slu_stream.home.vocabulary import Kind, Phrase, Vocabulary
from slu_stream.languages import readings, tokenise

LONGEST = 10  # tokens in a mention
Named = Entity | Area | Floor


@dataclass(slots=True)
class Mention:
    """All that a stretch of tokens may refer to."""

    start: int
    end: int
    whole: set[Entity] = field(default_factory=set)  # it is just what these are called
    part: set[Entity] = field(default_factory=set)  # it is in their names
    areas: set[str] = field(default_factory=set)
    is_whole_place: bool = False  # it is all of an area's or a floor's name
    kind: Kind | None = None


class Names:
    def __init__(self, home: Home, vocabulary: Vocabulary) -> None:
        self._home, self._vocabulary = home, vocabulary
        self._whole: defaultdict[Phrase, set[Named]] = defaultdict(set)
        self._parts: defaultdict[str, set[Named]] = defaultdict(set)  # by key
        self._places: defaultdict[str, set[Named]] = defaultdict(set)  # whole names, by key
        self.words: defaultdict[Entity, set[str]] = defaultdict(set)  # the tokens of its names
        self.kinds: defaultdict[Entity, set[Kind]] = defaultdict(set)  # those that are in its names
        everything: tuple[Named, ...] = (*home.floors, *home.areas, *home.entities)
        for named in everything:
            for name in (named.name, *named.aliases):
                self._add(named, name)

    def ways(self, written: str) -> set[Phrase]:
        """The tokens of each way in which a name, or a part of one, may be heard."""
        words, lang = written.split(), self._vocabulary.lang
        ways = {tuple(tokenise(written, lang))}
        for at, word in enumerate(words):
            for other in readings(word, lang)[1:]:  # of a number
                ways.add(tuple(tokenise(" ".join([*words[:at], *other, *words[at + 1 :]]), lang)))
        return ways - {()}

    def _add(self, named: Named, name: str) -> None:
        vocabulary, words = self._vocabulary, _words(name)[:LONGEST]
        for way in self.ways(name):
            self._whole[way].add(named)
            self._parts[vocabulary.key(way)].add(named)
            if isinstance(named, Entity):
                self.words[named].update(way)
            else:
                self._places[vocabulary.key(way)].add(named)
        for start, end in combinations(range(len(words) + 1), 2):
            for way in self.ways(" ".join(words[start:end])):
                self._parts[key := vocabulary.key(way)].add(named)
                if isinstance(named, Entity) and key in vocabulary.kinds:
                    self.kinds[named].add(vocabulary.kinds[key])

    def mentions(self, tokens: Sequence[str]) -> Iterator[Mention]:
        """Those that overlap too."""
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + LONGEST, len(tokens)) + 1):
                mention = self._mention(tuple(tokens[start:end]), start, end)
                if mention.part or mention.areas or mention.kind or mention.is_whole_place:
                    yield mention

    def _mention(self, said: Phrase, start: int, end: int) -> Mention:
        key = self._vocabulary.key(said)
        alike = [key, *self._vocabulary.synonyms.get(key, ())]
        holders = {named for each in alike for named in self._parts.get(each, ())}
        places = self._places.get(key) or {named for each in alike for named in self._places.get(each, ())}
        if self._vocabulary.is_plural(said[-1]) and said not in self._whole:  # "the bedrooms"
            places = places | {named for named in holders if places and isinstance(named, Area)}
        return Mention(
            start,
            end,
            {named for named in self._whole.get(said, ()) if isinstance(named, Entity)},
            {named for named in holders if isinstance(named, Entity)},
            self._areas(places or holders),
            bool(places),
            self._vocabulary.kinds.get(key),
        )

    def _areas(self, places: Iterable[Named]) -> set[str]:
        found = set()
        for place in places:
            if not isinstance(place, Entity):
                found |= self._home.areas_on(place.name) if isinstance(place, Floor) else {place.name}
        return found


def _words(name: str) -> list[str]:
    """An elided word is one of its own, but a possessive is not."""
    return [word for word in re.split(r"[\s_()/,-]+|(?<=\b\w['’])", name) if word]
