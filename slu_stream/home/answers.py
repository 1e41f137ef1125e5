"""Asking which device was meant, and what the answer comes to."""

from collections.abc import Sequence
from dataclasses import replace
from string import Template

from slu_stream import values
from slu_stream.home.commands import Choice, Command, Question, RefusalError, Step
from slu_stream.home.corrections import corrected
from slu_stream.home.deeds import NO_DEVICE
from slu_stream.home.descriptions import Description, groups_in
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.pieces import LINKS, Piece
from slu_stream.home.records import Entity
from slu_stream.home.strictness import STRICT, is_guarded
from slu_stream.home.vocabulary import Vocabulary
from slu_stream.understanding.outline import padding

_MOST_LISTED = 4
_ANSWERING = LINKS | {"thing", "here", "everywhere", "vague", "pronoun", "courtesy", "and", "comma", "repair"}


def wording(question: Question, vocabulary: Vocabulary) -> str:
    forms, options = vocabulary.questions, question.options
    if question.choice.is_group or (
        len(options) > _MOST_LISTED and len({e.area for e in options}) == len(options)
    ):
        return forms["area"]
    if len(options) > _MOST_LISTED:
        return forms["many"]
    names = [entity.name for entity in options]
    *others, last = (
        f"{e.name}{forms['in']}{e.area}" if e.area and names.count(e.name) > 1 else e.name for e in options
    )
    return Template(forms["name"]).substitute(options=f"{', '.join(others)}{forms['or']}{last}")


def answered(question: Question, pieces: Sequence[Piece], area: str | None, known: Knowledge) -> list[Step]:
    """The question's steps with its choice made or narrowed. Nothing if the words are no answer to it."""
    pieces, choice = corrected(pieces, known), question.choice
    picks = _picks(question, pieces, area, known)
    if not picks:
        return []
    if not all(entities for entities, _, _ in picks):  # as a new request, a bare name would be switched on
        raise RefusalError(NO_DEVICE)
    steps: list[Step] = []
    for entities, is_settled, span in picks:
        narrowed = Choice({entity: _unsaid(choice.commands[entity]) for entity in entities}, choice.is_group)
        if (
            is_settled
            and entities[1:]
            and any(is_guarded(*each, known.names) for each in narrowed.commands.items())
        ):
            raise RefusalError(STRICT)
        steps += known.targets.aimed(narrowed, span) if is_settled else [narrowed]
    earlier = [step if isinstance(step, Choice) else _unsaid(step) for step in question.steps]
    at = question.steps.index(choice)
    return [*earlier[:at], *steps, *earlier[at + 1 :]]


def _picks(
    question: Question, pieces: Sequence[Piece], area: str | None, known: Knowledge
) -> list[tuple[list[Entity], bool, tuple[int, int] | None]]:
    """For each description in the answer: the options that it fits, whether all are meant, and its span."""
    lang, options = known.lang, list(question.options)
    unknown = [p for p in pieces if p.role not in _ANSWERING and not padding(lang).issuperset(p.tokens)]
    groups = groups_in(pieces)
    if len(unknown) == 1 and not groups and not question.choice.is_group and len(options) <= _MOST_LISTED:
        place = values.parse("ordinal", " ".join(unknown[0].tokens), lang)
        return [([options[place - 1]], True, unknown[0].span)] if place in range(1, len(options) + 1) else []
    if unknown or any(group.unwanted for group in groups):
        return []
    if not groups:
        return [(options, True, None)] if Description(tuple(pieces)).has("all") else []
    picks = []
    for said in (each for group in groups for each in group.wanted):
        found = known.targets.find(said, options, [area if said.has("here") else None])
        is_all = said.has("all") or said.has("everywhere") or (bool(said.kinds) and found.is_group)
        is_settled = len(found.entities) == 1 or (found.is_settled and (question.choice.is_group or is_all))
        picks.append((found.entities, is_settled, said.span))
    return picks


def _unsaid(command: Command) -> Command:
    """Its words were an earlier turn's."""
    return replace(command, spans={}, span=(0, 0))
