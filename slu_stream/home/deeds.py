"""What one description's entities are to do: by the cues if they tell, or else as the encoder hears it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from slu_stream.frames import Doubt
from slu_stream.home.actions import ACTIONS, Action
from slu_stream.home.clauses import Clause
from slu_stream.home.commands import Choice, Command, RefusalError, Step
from slu_stream.home.descriptions import Description
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.pieces import Piece
from slu_stream.home.records import Entity
from slu_stream.home.strictness import STRICT, is_guarded, is_spelled_out
from slu_stream.home.targets import ROUTINES, Found

NO_AREA = Doubt("ambiguous", "area", "the satellite has no area")
NO_DEVICE = Doubt("unknown_value", "name", "no device of the home fits the words and can do this")
_NO_REQUEST = Doubt("out_of_domain", None, "nothing in the words asks for an action")
_ALL = Description((Piece("all", (), (0, 0)),))
_SURELY = 0.98  # the chance of another act at which even the speaker's own words for a cue are refused


class Setting(NamedTuple):
    """What a request may take from its surroundings."""

    area: str | None  # the satellite's
    last: Description | None = None  # what the request before it was aimed at
    asked: Sequence[Piece] = ()  # that request's cues and values
    is_as_said: bool = True  # nothing was corrected, or taken from another request


@dataclass(frozen=True)
class Deed:
    clause: Clause
    said: Description
    unwanted: Sequence[Description]
    setting: Setting
    known: Knowledge

    def steps(self) -> list[Step]:
        if cleaning := self._cleaning():
            return [cleaning]
        found, is_cued = (self.found, True) if self.found.entities else (self._found(self._possible), False)
        if not found.entities:
            raise RefusalError(NO_DEVICE if self.said.span and self.clause.senses else _NO_REQUEST)
        actions = self._asked if is_cued else self._possible
        domains = dict.fromkeys(entity.domain for entity in found.entities)
        by_domain = {domain: self._command(domain, actions[domain], is_cued) for domain in domains}
        choice = Choice({entity: by_domain[entity.domain] for entity in found.entities}, found.is_group)
        self._check_strict(choice)
        return [*self.known.targets.aimed(choice, self.said.span)] if found.is_settled else [choice]

    @cached_property
    def found(self) -> Found:
        """The entities that the description fits, of those that the cues ask something of."""
        return self._found(self._asked)

    @cached_property
    def _asked(self) -> dict[str, list[Action]]:
        """By domain."""
        by_domain: dict[str, list[Action]] = {}
        for action in self.clause.asked(ACTIONS, self.said.senses):
            for domain in action.domains.split():
                if self._may_mean(domain, action):
                    by_domain.setdefault(domain, [action])
        return by_domain

    def _may_mean(self, domain: str, action: Action) -> bool:
        """With only a place, or not even that, the action has to tell the domain."""
        said, clause = self.said, self.clause
        named = {domain for noun in said.nouns for kind in noun.kinds for domain in kind.domains}
        if domain in named or (said.nouns and not said.is_only_place):
            return True
        told = clause.senses.union(piece.role for piece in clause.rest)
        if not said.span and not clause.senses:  # a bare value
            return False
        if "pronoun" in told and not said.span and not clause.values and domain != "media_player":
            return False  # "turn it up", but not "lock it"
        if domain == action.of_a_room and said.is_placed and ("number" not in told or "dim" in told):
            return True  # "21" may be degrees
        return not told.isdisjoint(action.implies.split())

    @cached_property
    def _possible(self) -> dict[str, list[Action]]:
        """By domain, the actions that the encoder may choose among. A name alone asks for none."""
        clause, said, by_domain = self.clause, self.said, dict[str, list[Action]]()
        is_bare = clause.is_plain and not any(
            "set" in each.senses for each in clause.pieces[: clause.aim or 0]
        )
        if said.nouns and not said.is_only_place and not is_bare:
            for action in clause.possible(ACTIONS, said.senses):
                for domain in action.domains.split():
                    by_domain.setdefault(domain, []).append(action)
        return by_domain

    def _found(self, actions: Mapping[str, list[Action]]) -> Found:
        said, targets, near = self.said, self.known.targets, [self.setting.area]
        if self.setting.last and len(areas := self.setting.last.areas) == 1:
            near.insert(0, areas.pop())
        among = [entity for entity in self.known.home.entities if entity.domain in actions]
        found = targets.find(said, among, near)
        is_locking = all(actions[entity.domain][0].name == "lock" for entity in found.entities)
        if found.is_group and not said.is_placed and (is_locking or any(u.is_placed for u in self.unwanted)):
            found = targets.find(said + _ALL, among, near)
        for each in self.unwanted:
            if not targets.fits(each):
                raise RefusalError(NO_DEVICE)
            spared = targets.find(each + _ALL, found.entities, near).entities
            found = found._replace(entities=[entity for entity in found.entities if entity not in spared])
        return found._replace(is_settled=found.is_settled or len(found.entities) == 1)

    def _cleaning(self) -> Command | None:
        """A place that is said with a vacuum is where to clean, unless it only tells which vacuum."""
        said, actions = self.said, self._asked.get("vacuum", ())
        if not actions or actions[0].name != "clean":
            return None
        rest = said.part(places=False)
        vacuums = self.known.targets.find(
            rest, self.known.home.matching({"domain": "vacuum"}), [None]
        ).entities
        if vacuums and said.has("here") and not self.setting.area:
            raise RefusalError(NO_AREA)
        areas = {self.setting.area} if said.has("here") else said.areas
        if not vacuums or len(areas) != 1 or (self.found.entities and "clean" not in self.clause.senses):
            return None
        if any(m.whole.intersection(vacuums) for noun in said.nouns if noun.is_place for m in noun.mentions):
            return None  # the place is in its name
        slots = {"area": areas.pop()} | ({"name": vacuums[0].name} if len(vacuums) == 1 else {})
        spans = {"area": said.part(places=True).span, "name": rest.span}
        command = replace(self._command("vacuum", actions, True), intent="HassVacuumCleanArea", slots=slots)
        return replace(command, spans={name: span for name, span in spans.items() if span})

    def _command(self, domain: str, actions: Sequence[Action], is_cued: bool) -> Command:
        """The encoder knows no home's names, so it hears a plain noun in place of the description."""
        clause, said, known = self.clause, self.said, self.known
        known.likeness.check_act(clause.tokens(), _SURELY if is_cued else 0.5)
        if is_cued and clause.is_plain:
            return clause.commands[actions[0]]
        if domain in ROUTINES and not said.named:  # its words may be anyone's: "have a good evening"
            raise RefusalError(NO_DEVICE)
        sort = "media" if domain == "media_player" and (said.senses or not said.nouns) else domain
        thing = known.vocabulary.stand_ins.get(sort, known.vocabulary.stand_ins["other"])
        signs = is_cued + (is_cued and bool(said.span or self.setting.last))
        action, sureness = known.likeness.likest(clause.tokens(thing), actions, thing, clause.value, signs)
        return replace(clause.commands[action], confidence=sureness)

    def _check_strict(self, choice: Choice) -> None:
        is_sweeping = choice.is_group and len(choice.commands) > 1
        for entity, command in choice.commands.items():
            if is_guarded(entity, command, self.known.names) and not self._is_own_words(entity, is_sweeping):
                [aimed] = self.known.targets.aimed(Choice({entity: command}, False), self.said.span)
                raise RefusalError(STRICT, aimed)

    def _is_own_words(self, entity: Entity, is_sweeping: bool) -> bool:
        return self.setting.is_as_said and not is_sweeping and is_spelled_out(self.clause, self.said, entity)
