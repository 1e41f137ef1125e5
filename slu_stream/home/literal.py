"""What a template's match is worth in this home.

Most matches stand as they are. Some find no entity or too many, and a wildcard takes any words at all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from home_assistant_intents import get_intent_info

from slu_stream.frames import Doubt
from slu_stream.home.commands import Choice, Command, RefusalError, Step
from slu_stream.home.deeds import NO_AREA
from slu_stream.home.descriptions import Description, groups_in
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.pieces import VALUES, Piece
from slu_stream.home.records import Entity
from slu_stream.home.templates import Match, Templates
from slu_stream.languages import language, tokenise

READ_ONLY = frozenset(
    "HassGetState HassClimateGetTemperature HassGetWeather HassGetCurrentDate HassGetCurrentTime "
    "HassTimerStatus HassRespond HassNevermind".split()
)
_SEARCH, _LATER = "search_query", "conversation_command"
_CATCH_ALL = Doubt("unexplained_words", None, "only a template that takes any words at all has these")
_UNKNOWN_LATER = Doubt("deferred", None, "it is for later, and no template has its command")


@cache
def _domains() -> dict[str, str]:
    """Of the intents that are for one domain's entities."""
    own = ("light", "fan", "climate", "media_player", "vacuum")
    return {name: info["domain"] for name, info in (get_intent_info() or {}).items() if info["domain"] in own}


def _starts_wild(match: Match) -> bool:
    return any(match.command.spans.get(slot, (1,))[0] == 0 for slot in match.wildcards)


@dataclass(frozen=True)
class Literal:
    templates: Templates
    known: Knowledge

    def entities(self, match: Match) -> list[Entity] | None:
        """None if the match is aimed at no entity, or changes none."""
        intent, slots = match.command.intent, dict(match.command.slots)
        if intent in _domains():
            slots.setdefault("domain", _domains()[intent])
        if intent in READ_ONLY or match.is_custom or intent == "HassVacuumCleanArea" or "domain" not in slots:
            return None
        return self.known.home.matching(slots)

    def stands(self, match: Match, words: Sequence[str]) -> bool:
        """Whether nothing else need be tried."""
        command, entities = match.command, self.entities(match)
        if match.is_custom:
            return not match.lacks_area
        if self._may_misread(match, words):
            return False
        if entities is None:
            return not match.lacks_area
        return len(entities) == 1 or not (match.lacks_area or "name" in command.slots or not entities)

    def _may_misread(self, match: Match, words: Sequence[str]) -> bool:
        """Whether a wildcard may hold more than a title or an item, or a word have another sense."""
        command, lang = match.command, self.known.lang
        if match.wildcards & {_SEARCH, _LATER} or _starts_wild(match) or "ShoppingList" in command.intent:
            return True
        item = f" {' '.join(tokenise(str(command.slots.get('item', '')), lang)[1:-1])} "
        is_corrected = any(f" {' '.join(cue)} " in item for cue in language(lang).cues.repair)
        # French "ouvre" is also "switch on", but "ouvre le garage" is meant for its door.
        is_opened = any(self._senses(word) & {"open", "close"} for word in words)
        return is_corrected or (is_opened and command.slots.get("domain") == "light")

    def better(self, match: Match, steps: list[Step], pieces: Sequence[Piece]) -> list[Step]:
        """A match that does not stand mostly gives way to the steps of another reading.

        One that finds nothing does so only for devices that are called what was said, and are either in its
        area or the home's only one, as "the garage door" is. Otherwise Home Assistant says there is none.
        """
        if match.lacks_area or match.wildcards or self.entities(match) != []:
            return steps
        slots, home = match.command.slots, self.known.home
        found = [e for s in steps for e in (s.commands if isinstance(s, Choice) else home.matching(s.slots))]
        local = home.matching({key: slots[key] for key in ("area", "floor") if key in slots})
        kinds = {kind for noun in Description(tuple(pieces)).nouns for kind in noun.kinds if not kind.senses}
        classed = home.matching({"device_class": slots.get("device_class", [])})
        is_called = all(entity in classed or kinds & self.known.names.kinds[entity] for entity in found)
        if "name" in slots or not is_called or not (len(found) == 1 or set(found) <= set(local)):
            return [match.command]
        anywhere = replace(match.command, slots={key: value for key, value in slots.items() if key != "area"})
        is_same = (
            "area" not in match.command.spans and self.entities(match._replace(command=anywhere)) == found
        )
        return [anywhere] if is_same else steps

    def _is_open(self, match: Match, entities: Sequence[Entity]) -> bool:
        if "name" in match.command.slots:
            return len(entities) > 1
        return match.lacks_area and len({entity.area for entity in entities}) > 1

    def steps(
        self, match: Match, words: Sequence[str], pieces: Sequence[Piece], area: str | None
    ) -> list[Step]:
        """What a match comes to when nothing better was found."""
        command = match.command
        if not match.is_custom:
            self._check_wildcards(match, words, pieces, area)
        if match.lacks_area and (match.is_custom or command.intent == "HassVacuumCleanArea"):
            raise RefusalError(NO_AREA, command)
        entities = self.entities(match) or []
        if not self._is_open(match, entities):
            return [command]
        local = [entity for entity in entities if area and entity.area == area]
        is_group = "name" not in command.slots and _SEARCH not in command.slots
        choice = Choice(dict.fromkeys(local or entities, command), is_group)
        return [*self.known.targets.aimed(choice, command.spans.get("name"))] if len(local) == 1 else [choice]

    def _check_wildcards(
        self, match: Match, words: Sequence[str], pieces: Sequence[Piece], area: str | None
    ) -> None:
        spans = match.command.spans
        if _LATER in match.wildcards:  # Home Assistant's own agent will be given these words
            later = self.templates.match(words[slice(*spans[_LATER])], area)
            if (
                not later
                or _LATER in later.wildcards
                or _starts_wild(later)
                or later.command.intent in READ_ONLY
            ):
                raise RefusalError(_UNKNOWN_LATER)
        elif _SEARCH in match.wildcards:
            start = spans[_SEARCH][0]
            verbs = {sense for piece in pieces if piece.span[0] < start for sense in piece.senses}
            if "play" not in verbs and not (verbs and self._is_title(match, words, pieces)):
                raise RefusalError(_CATCH_ALL)
        elif _starts_wild(match) and match.command.intent not in READ_ONLY:
            self.known.likeness.check_act(" ".join(words))

    def _is_title(self, match: Match, words: Sequence[str], pieces: Sequence[Piece]) -> bool:
        """After a verb of many uses, such as "mets": whether the words are something to play."""
        start, end = match.command.spans[_SEARCH]
        own = [piece for piece in pieces if start <= piece.span[0] < end]
        if "media_class" in match.command.slots:
            return True
        said = [each for group in groups_in(own) for each in group.wanted]
        if any(
            p.role in {*VALUES, "later", "except", "cancel"} - {"number", "color"} or p.senses for p in own
        ):
            return False
        if any((each.kinds and not each.senses) or each.named for each in said):
            return False
        is_media = any(each.senses for each in said) or any(word[0].isupper() for word in words[start:end])
        return is_media or (bool(own) and own[0].role not in ("article", "courtesy", "to", "pronoun"))

    def renamed(self, words: Sequence[str], pieces: Sequence[Piece], area: str | None) -> Iterator[Match]:
        """Matches once a description that only one entity fits is replaced by that entity's name."""
        home, targets = self.known.home, self.known.targets
        for said in (each for group in groups_in(pieces) for each in group.wanted):
            if not said.span or not said.nouns or said.is_only_place or said.senses:
                continue
            start, end = said.span
            if len(found := targets.find(said, home.entities, [area]).entities) != 1:
                continue
            match = self.templates.match([*words[:start], found[0].name, *words[end:]], area)
            if match and match.command.slots.get("name") == found[0].name and "name" not in match.wildcards:
                more = end - start - 1
                spans = {
                    name: (a + more * (a > start), b + more * (b > start))
                    for name, (a, b) in match.command.spans.items()
                }
                yield match._replace(command=replace(match.command, spans=spans, span=(0, len(words))))

    def part(self, words: Sequence[str], area: str | None) -> Command | None:
        """One of a turn's several requests, if a template has it."""
        match = self.templates.match(words, area)
        if not match or match.command.intent in ("HassRespond", "HassNevermind"):
            return None
        is_played = _SEARCH in match.wildcards and not match.lacks_area and "play" in self._senses(words[0])
        return match.command if is_played or self.stands(match, words) else None

    def _senses(self, word: str) -> frozenset[str]:
        role, senses = self.known.vocabulary.meanings.get((word.lower(),), ("other", ()))
        return frozenset(senses if role == "cue" else ())
