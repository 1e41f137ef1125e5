"""A request that is aimed at devices: which ones, and what each is to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from slu_stream.frames import Doubt
from slu_stream.home.actions import ACTIONS, Action
from slu_stream.home.clauses import Clause
from slu_stream.home.commands import Choice, Command, RefusalError, Step
from slu_stream.home.descriptions import Description, Group, groups_in
from slu_stream.home.likeness import Likeness
from slu_stream.home.names import Names
from slu_stream.home.pieces import VALUES, Piece
from slu_stream.home.records import Entity, Home
from slu_stream.home.strictness import STRICT, is_guarded, is_spelled_out
from slu_stream.home.targets import Found, Targets
from slu_stream.home.vocabulary import Vocabulary
from slu_stream.languages import tokenise

_ALL = Description((Piece("all", (), (0, 0)),))
_NO_DEVICE = Doubt("unknown_value", "name", "no device of the home fits the words and can do this")
NO_AREA = Doubt("ambiguous", "area", "the satellite has no area")
_NO_REQUEST = Doubt("out_of_domain", None, "nothing in the words asks for an action")
_SURELY = 0.98  # the chance of another act at which even plain words are refused


class Setting(NamedTuple):
    """What a request may take from its surroundings."""

    area: str | None  # the satellite's
    last: Description | None = None  # what the request before it was aimed at
    asked: Sequence[Piece] = ()  # that request's cues and values
    is_as_said: bool = True  # nothing in the turn was corrected


class Reading(NamedTuple):
    steps: list[Step]
    setting: Setting  # for the next request


@dataclass(frozen=True)
class Devices:
    home: Home
    vocabulary: Vocabulary
    names: Names
    targets: Targets
    likeness: Likeness

    def read(self, pieces: Sequence[Piece], setting: Setting) -> Reading:
        """Each group of descriptions is tried as the aim, and then none. The first refusal is given."""
        groups = groups_in(pieces)
        refusals = []
        for main in (*sorted(groups, key=lambda group: group.is_only_place), None):
            try:
                return self._read(pieces, main, [group for group in groups if group is not main], setting)
            except RefusalError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _read(
        self, pieces: Sequence[Piece], main: Group | None, others: list[Group], setting: Setting
    ) -> Reading:
        wanted, unwanted = (self._completed(main.wanted), main.unwanted) if main else ([Description()], [])
        described = set(range(main.start, main.end) if main else ())
        for group in others:
            if joined := self._joined(wanted, group, pieces):
                wanted, unwanted = joined, unwanted + group.unwanted
                described.update(range(group.start, group.end))
            elif not _is_aside(group, pieces):
                raise RefusalError(_NO_DEVICE)
        if not wanted or (main and _is_qualified(main, pieces)):
            raise RefusalError(_NO_DEVICE)
        clause = Clause(pieces, described)
        clause.check(self.vocabulary.lang)
        if (
            setting.last and main and clause.is_plain and not clause.senses and not clause.values
        ):  # "and the fan too"
            wanted = self._completed([setting.last, *wanted])[1:]
            clause, setting = Clause([*pieces, *setting.asked], described), setting._replace(is_as_said=False)
        elif (
            setting.last
            and not main
            and self.targets.costs(setting.last, self._options(clause, setting.last))
        ):
            wanted, setting = [setting.last], setting._replace(is_as_said=False)  # "and make it blue"
        steps = [step for said in wanted for step in self._steps(clause, main, said, unwanted, setting)]
        asked = [piece for piece in clause.rest if piece.senses or piece.role in VALUES | {"to", "by"}]
        return Reading(steps, setting._replace(last=wanted[-1], asked=asked))

    def fits(self, said: Description) -> bool:
        return bool(self.targets.costs(said, self.home.entities))

    def _completed(self, wanted: Sequence[Description]) -> list[Description]:
        """Each with what it leaves to the others. A place is shared forward, and back from the end."""
        completed: list[Description] = []
        for said in wanted:
            last = wanted[-1]
            ends_in_place = bool(last.nouns) and last.nouns[-1].is_place and not last.named
            donors = [(each, True) for each in completed[-1:]] + [(last, ends_in_place)] * (last is not said)
            fuller = (each for donor, shares in donors for each in said.completions(donor, shares))
            completed.append(next(filter(self.fits, fuller), said))
        return completed

    def _joined(self, wanted: list[Description], group: Group, pieces: Sequence[Piece]) -> list[Description]:
        """With a group that stands apart and tells more of them, as in "lights off in the hall"."""
        if not group.wanted:
            return wanted
        joined = [said + more for said in wanted for more in group.wanted]
        if group.is_only_place and not any(said.is_placed for said in wanted):
            return joined if all(said.is_general for said in wanted) or all(map(self.fits, joined)) else []
        is_linked = pieces[group.start].role in ("preposition", "by", "to") or any(s.senses for s in joined)
        return joined if is_linked and wanted[0].span and len(joined) == 1 and self.fits(joined[0]) else []

    def _options(self, clause: Clause, said: Description) -> dict[Entity, Action]:
        """The action that the cues ask of each entity that the description may be about."""
        by_domain: dict[str, Action] = {}
        told = clause.senses | {piece.role for piece in clause.rest}
        for action in clause.asked(ACTIONS, said.senses):
            is_implied = not told.isdisjoint(action.implies.split()) or (action.of_a_room and said.is_placed)
            domains = action.domains.split()
            if not said.nouns or said.is_only_place:
                named = {domain for noun in said.nouns for kind in noun.kinds for domain in kind.domains}
                domains = [d for d in domains if d in named or (is_implied and d == (action.of_a_room or d))]
            by_domain = dict.fromkeys(domains, action) | by_domain
        return {e: by_domain[e.domain] for e in self.home.entities if e.domain in by_domain}

    def _steps(
        self,
        clause: Clause,
        main: Group | None,
        said: Description,
        unwanted: list[Description],
        setting: Setting,
    ) -> Iterator[Step]:
        options = self._options(clause, said)
        found = self._found(said, options, unwanted, setting)
        if cleaning := self._cleaning(clause, said, options, found, setting):
            sureness = self._checked(clause, main, said, cleaning[0], [options[cleaning[0]]])[1]
            yield replace(cleaning[1], confidence=sureness)
            return
        if found.entities:
            kinds = {(options[entity], entity.domain): entity for entity in found.entities}
            sureness = min(
                self._checked(clause, main, said, e, [action])[1] for (action, _), e in kinds.items()
            )
        else:
            options, found, sureness = self._paraphrased(clause, main, said, unwanted, setting)
        commands = {
            e: replace(clause.command(options[e]) or Command("", {}), confidence=sureness)
            for e in found.entities
        }
        for entity, command in commands.items():
            if is_guarded(entity, command, self.names) and not (
                setting.is_as_said
                and not (found.is_group and len(commands) > 1)
                and is_spelled_out(clause, said, entity)
            ):
                raise RefusalError(STRICT, self.targets.aimed(Choice({entity: command}, False), said.span)[0])
        choice = Choice(commands, found.is_group)
        yield from self.targets.aimed(choice, said.span) if found.is_settled else [choice]

    def _found(
        self,
        said: Description,
        options: dict[Entity, Action],
        unwanted: Sequence[Description],
        setting: Setting,
    ) -> Found:
        near = [setting.area]
        if setting.last and len(areas := {a for n in setting.last.nouns if n.is_place for a in n.areas}) == 1:
            near.insert(0, areas.pop())
        found = self.targets.find(said, options, near)
        is_locking = found.is_group and all(options[entity].name == "lock" for entity in found.entities)
        if (is_locking or any(each.is_placed for each in unwanted)) and not said.is_placed and found.is_group:
            found = self.targets.find(said + _ALL, options, near)
        for each in unwanted:
            if not self.fits(each):
                raise RefusalError(_NO_DEVICE)
            spared = self.targets.find(each + _ALL, found.entities, near).entities
            found = found._replace(entities=[entity for entity in found.entities if entity not in spared])
        return found._replace(is_settled=found.is_settled or len(found.entities) == 1)

    def _cleaning(
        self, clause: Clause, said: Description, options: dict[Entity, Action], found: Found, setting: Setting
    ) -> tuple[Entity, Command] | None:
        """A place that is said with a vacuum is where to clean, and not where it stands."""
        vacuums = [entity for entity, action in options.items() if action.name == "clean"]
        areas = {area for noun in said.nouns if noun.is_place for area in noun.areas}
        areas |= {setting.area} if said.has("here") and setting.area else set()
        if vacuums and said.has("here") and not setting.area:
            raise RefusalError(NO_AREA)
        if len(areas) != 1 or (found.entities and not (said.is_only_place and "clean" in clause.senses)):
            return None
        rest = said.part(places=False)
        if not (fitting := self.targets.find(rest, vacuums, [None]).entities) or not (
            command := clause.command(options[fitting[0]])
        ):
            return None
        slots = {"area": areas.pop()} | ({"name": fitting[0].name} if len(fitting) == 1 else {})
        spans = {"area": said.part(places=True).span or command.span} | (
            {"name": rest.span} if rest.span else {}
        )
        return fitting[0], replace(command, intent="HassVacuumCleanArea", slots=slots, spans=spans)

    def _paraphrased(
        self,
        clause: Clause,
        main: Group | None,
        said: Description,
        unwanted: list[Description],
        setting: Setting,
    ) -> tuple[dict[Entity, Action], Found, float]:
        """No cue asks for anything that a fitting entity can do, so the encoder chooses the action."""
        possible = list(clause.possible(ACTIONS))
        is_bare = clause.is_plain and not any(
            piece.senses for piece in clause.pieces[: main.start if main else 0]
        )
        if said.is_only_place or not said.nouns or is_bare:
            raise RefusalError(_NO_DEVICE if said.span and clause.senses else _NO_REQUEST)
        by_domain = {domain: action for action in possible for domain in action.domains.split()}
        options = {e: by_domain[e.domain] for e in self.home.entities if e.domain in by_domain}
        if not (found := self._found(said, options, unwanted, setting)).entities:
            raise RefusalError(_NO_DEVICE)
        chosen = {
            domain: self._checked(
                clause, main, said, entity, [a for a in possible if domain in a.domains.split()], False
            )
            for domain, entity in {entity.domain: entity for entity in found.entities}.items()
        }
        return (
            {e: chosen[e.domain][0] for e in found.entities},
            found,
            min(sure for _, sure in chosen.values()),
        )

    def _checked(
        self,
        clause: Clause,
        main: Group | None,
        said: Description,
        entity: Entity,
        actions: Sequence[Action],
        is_cued: bool = True,
    ) -> tuple[Action, float]:
        """The encoder knows no home's names, so it hears a plain noun in place of the description."""
        stand_ins = self.vocabulary.stand_ins
        is_media = entity.domain == "media_player" and (said.senses or not said.nouns)
        thing = stand_ins["media"] if is_media else stand_ins.get(entity.domain, stand_ins["other"])
        tokens: list[str] = []
        for at, piece in enumerate(clause.pieces):
            if main and at == main.start:
                tokens += piece.tokens if piece.role in ("preposition", "to") else ()
                tokens += tokenise(thing, self.vocabulary.lang)
            tokens += () if at in clause.described else piece.tokens
        self.likeness.check_act(
            [t for piece in clause.pieces for t in piece.tokens], _SURELY if is_cued else 0.5
        )
        if is_cued and clause.is_plain:
            return actions[0], 1.0
        value = " ".join(token for piece in clause.values for token in piece.tokens)
        return self.likeness.likest(tokens, actions, thing, value, is_cued)


def _is_aside(group: Group, pieces: Sequence[Piece]) -> bool:
    """Whether a description is among unknown words, as in "I'm watching TV", and so may be no aim."""
    beside = [*pieces[max(group.start - 1, 0) : group.start], *pieces[group.end : group.end + 1]]
    is_asked = group.start > 0 and pieces[group.start - 1].role in ("and", "cue")
    is_slight = not any(said.kinds or said.named or said.is_placed for said in group.wanted)
    return any(piece.role == "other" for piece in beside) and (is_slight or not is_asked)


def _is_qualified(group: Group, pieces: Sequence[Piece]) -> bool:
    """Whether it goes on to a place or a device that the home lacks: "the light in the shed"."""
    roles = [piece.role for piece in pieces[group.end : group.end + 4]]
    return roles[:3] in (["and", "article", "other"], ["except", "article", "other"]) and len(roles) == 3
