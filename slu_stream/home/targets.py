"""From the words that describe a device to the entities that they fit, and from entities to slots."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from slu_stream.home.commands import Choice, Command
from slu_stream.home.descriptions import Description, Noun
from slu_stream.home.names import Names
from slu_stream.home.records import Entity, Home
from slu_stream.home.vocabulary import Vocabulary

_ANYTHING = ("switch", "input_boolean")  # domains whose entities are whatever their names say
ROUTINES = ("scene", "script", "automation")  # often named after a device or a room
_BY_THE_ROOM = ("light", "fan", "cover", "media_player")  # domains whose intents take a whole area


class Found(NamedTuple):
    entities: list[Entity]
    is_settled: bool  # they are all meant; otherwise the speaker has to choose
    is_group: bool  # all those of one area would be meant


class Targets:
    def __init__(self, home: Home, names: Names, vocabulary: Vocabulary) -> None:
        self._home, self._names, self._vocabulary = home, names, vocabulary

    def find(self, said: Description, among: Collection[Entity], near: Sequence[str | None]) -> Found:
        """`near` holds the areas to look in when none is named, the satellite's last."""
        here = near[-1]
        costs = self.costs(said, among)
        if said.has("here") and here:
            costs = {entity: cost for entity, cost in costs.items() if entity.area == here}
        own = {word for entity in costs for word in self._names.words[entity]}  # "Sonos" is no plural
        counted = [
            noun.token for noun in said.nouns if noun.kinds or not (noun.is_place or noun.token in own)
        ]
        plurals = set(filter(self._vocabulary.is_plural, counted))
        is_all = said.has("all") or said.has("everywhere")
        is_group = bool(plurals) or is_all or (not said.kinds and said.is_general)
        is_group |= said.is_general and all(kind.together or kind.senses for kind in said.kinds)
        is_local = said.is_general and not said.is_placed and any(entity.area in near for entity in costs)
        if (called := self._called(said, costs)) and not is_all and not is_local:
            costs, is_group = dict.fromkeys(called, 0), False
        best = _cheapest(costs)
        if not is_all and not self._is_wide(said):
            pool = best if said.is_placed else [e for e in costs if e.domain not in ROUTINES or e in best]
            for area in filter(None, near):
                if local := {entity: costs[entity] for entity in pool if entity.area == area}:
                    best, costs = _cheapest(local), local
                    break
        best = self._verbatim(said, best)
        if plurals and len(best) == 1 and said.is_general and plurals.isdisjoint(self._names.words[best[0]]):
            best = [e for e in costs if (e.domain, e.area) == (best[0].domain, best[0].area)]
        if not is_group and len(best) > 1:
            best = self._fullest(said, best)
        areas = {entity.area for entity in best}
        is_away = bool(here) and said.is_general and not said.is_placed and areas.isdisjoint(near)
        is_spread = is_away or len(areas - {None} if said.is_placed else areas) > 1
        is_set = not said.is_general and any(plurals.isdisjoint(self._names.words[e]) for e in best)
        is_whole = is_group and (not is_spread or is_all or is_set or self._is_wide(said))
        return Found(best, len(best) <= 1 or is_whole, is_group)

    def fits(self, said: Description) -> bool:
        return bool(self.costs(said, self._home.entities))

    def costs(self, said: Description, among: Collection[Entity]) -> dict[Entity, int]:
        """The entities that every word fits, each with how many of the words fit it only at a pinch."""
        costs = dict.fromkeys(among, 0)
        nouns = said.nouns
        for noun in nouns:
            cost_of = self._cost(noun)
            costs = {e: total + cost for e, total in costs.items() if (cost := cost_of(e)) is not None}
        domains, named = {domain for kind in said.kinds for domain in kind.domains}, said.named
        return {
            entity: cost + 2 * (entity.domain in ROUTINES and entity.domain not in domains)
            for entity, cost in costs.items()
            if entity in named or not self._is_another_kind(entity, said, domains)
        }

    def _cost(self, noun: Noun) -> Callable[[Entity], int | None]:
        areas, kinds, is_plural = noun.areas, noun.kinds, self._vocabulary.is_plural(noun.token)
        is_place = any(mention.is_whole_place for mention in noun.mentions)
        parts = {entity for mention in noun.mentions for entity in mention.part}
        general = {domain for kind in kinds if kind.fits for domain in kind.domains}

        def cost(entity: Entity) -> int | None:
            if entity.area in areas or any(kind.takes_in(entity) for kind in kinds):
                return 0
            if entity in parts:
                if is_place:
                    return int(entity.area is not None)
                is_stand_in = entity.domain in _ANYTHING and not is_plural
                return int(bool(general) and entity.domain not in general and not is_stand_in)
            for kind in kinds:  # a light that is called a lamp is no ceiling light
                if kind.takes_in(entity, loosely=True):
                    others = (
                        o for o in self._names.kinds[entity] if o.loosely == kind.loosely and not o.fits
                    )
                    return 1 if kind.fits or is_plural or not any(others) else None
            return None

        return cost

    def _is_another_kind(self, entity: Entity, said: Description, domains: set[str]) -> bool:
        """Whether the words are only what it is named after, as "the TV" is of "TV Backlight"."""
        if entity.domain in ROUTINES and said.is_general and not said.is_placed:
            return entity.domain not in domains or all(entity.domain in kind.domains for kind in said.kinds)
        if not domains or entity.domain in domains or entity.domain in _ANYTHING:
            return False
        own = any(entity.domain in kind.domains for kind in self._names.kinds[entity])
        return said.is_general and (own or entity.domain in ROUTINES)

    def _called(self, said: Description, costs: Mapping[Entity, int]) -> list[Entity]:
        """Those whose whole name is said, and no other's longer one."""
        lengths = {e: m.end - m.start for n in said.nouns for m in n.mentions for e in m.whole}
        return _cheapest({entity: -lengths[entity] for entity in costs if entity in lengths})

    def _is_wide(self, said: Description) -> bool:
        """Whether it names several areas at once, as a floor does, or "the bedrooms"."""
        places = [noun for noun in said.nouns if noun.is_place]
        return bool(places) and all(
            len(noun.areas) > 1
            and (any(m.is_whole_place for m in noun.mentions) or self._vocabulary.is_plural(noun.token))
            for noun in places
        )

    def _verbatim(self, said: Description, entities: list[Entity]) -> list[Entity]:
        """Those that have the very words in their names, if any do. A kind's general word is no matter."""
        key = self._vocabulary.key
        own = [
            n for n in said.nouns if not n.is_place and all(kind.senses or not kind.fits for kind in n.kinds)
        ]
        keys = {key([noun.token]) for noun in own}
        return [e for e in entities if keys <= {key([word]) for word in self._names.words[e]}] or entities

    def _fullest(self, said: Description, entities: list[Entity]) -> list[Entity]:
        """Those with nothing in their names that was left unsaid, if there are any."""
        keys = {self._vocabulary.key([noun.token]) for noun in said.nouns}
        full = [e for e in entities if {self._vocabulary.key([w]) for w in self._names.words[e]} <= keys]
        return full or entities

    def aimed(self, choice: Choice, span: tuple[int, int] | None) -> list[Command]:
        """Commands for all of a choice's entities, with slots that make Home Assistant find just those."""
        left, aimed = dict(choice.commands), []
        for scope in self._scopes(list(left)) if choice.is_group else ():
            found = self._home.matching(scope)
            if found and left.keys() >= set(found):
                aimed.append((left[found[0]], scope))
                left = {entity: command for entity, command in left.items() if entity not in found}
        for entity, command in left.items():
            slots = {"name": entity.name, "domain": entity.domain}
            is_shared = len(self._home.matching(slots)) > 1 and entity.area
            aimed.append((command, slots | {"area": entity.area} if is_shared else slots))
        said = (next(iter(slots)) for _, slots in aimed)  # the slot that the words are taken for
        return [
            replace(
                command,
                slots={**slots, **command.slots},
                spans={**command.spans, **({name: span} if span else {})},
            )
            for (command, slots), name in zip(aimed, said, strict=True)
        ]

    def _scopes(self, entities: Sequence[Entity]) -> Iterator[dict[str, Any]]:
        areas = list(dict.fromkeys(entity.area for entity in entities if entity.area))
        places: list[dict[str, str]] = [{"area": area} for area in areas]
        if len(areas) > 1:
            places = [{}, *({"floor": floor.name} for floor in self._home.floors), *places]
        for domain, sort in dict.fromkeys((entity.domain, entity.device_class) for entity in entities):
            if domain in _BY_THE_ROOM and (sort or domain != "cover"):
                kind = {"domain": domain} | ({"device_class": sort} if domain == "cover" else {})
                yield from (place | kind for place in places if place or domain != "media_player")


def _cheapest(costs: Mapping[Entity, int]) -> list[Entity]:
    least = min(costs.values(), default=0)
    return [entity for entity, cost in costs.items() if cost == least]
