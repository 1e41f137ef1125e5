"""A spoken request as text that any agent reads alike: names as they are spelled, and numbers in digits."""

import re
from collections.abc import Callable
from functools import partial

from slu_stream import values
from slu_stream.frames import Frame
from slu_stream.home.agent import Agent
from slu_stream.home.commands import Outcome
from slu_stream.home.vocabulary import Phrase
from slu_stream.languages import language, tokenise

_AREAS_TRIED = 4


def transcript(agent: Agent, frame: Frame) -> str | None:
    """None unless the words are something to act on, in some area where they may have been said."""
    area, outcome = None, agent.understand(frame.text)
    for area in _likely_areas(agent, outcome) if not outcome.commands else ():
        if (outcome := agent.understand(frame.text, area)).commands:
            break
    if not outcome.commands:
        return None
    words, texts = frame.text.split(), []
    for step in (_spell_names, _write_digits, _join_letters):
        step(agent, outcome.frame, words)
        texts.append(" ".join(filter(None, words)))
    for text in dict.fromkeys(reversed(texts)):
        if text == frame.text or _meaning(agent.understand(text, area)) == _meaning(outcome):
            return text
    return frame.text


def _likely_areas(agent: Agent, outcome: Outcome) -> list[str]:
    slots = {concept.name: concept.value for concept in outcome.frame.concepts if concept.value is not None}
    entities = outcome.question.options if outcome.question else agent.home.matching(slots)
    areas = [entity.area for entity in entities if entity.area]
    alone_first = sorted(dict.fromkeys(areas), key=areas.count)
    return [*alone_first, *(area.name for area in agent.home.areas)][:_AREAS_TRIED]


def _meaning(outcome: Outcome) -> list[object]:
    return [(command.intent, command.slots) for command in outcome.commands]


def _spell_names(agent: Agent, frame: Frame, words: list[str]) -> None:
    """Whole names first. A concept's words may hold more than its name, or only a part of it."""
    home = agent.home
    said = {concept.value for concept in frame.concepts if concept.name in ("name", "area", "floor")}
    said |= {entity.area for entity in home.entities if entity.name in said}
    named = (each for kind in (home.entities, home.areas, home.floors) for each in kind if each.name in said)
    names = sorted((name for each in named for name in (each.name, *each.aliases)), key=len, reverse=True)
    spellings: dict[Phrase, str] = {}
    for name in (*names, *" ".join(names).split()):
        spellings = dict.fromkeys(agent.names.ways(name), name) | spellings

    def spelled(text: str) -> str | None:
        first, *rest = tokens = tokenise(text, agent.language) or [""]
        elided = first.endswith("'") and spellings.get(tuple(rest))
        return spellings.get(tuple(tokens)) or (first + elided if elided else None)

    for concept in (concept for concept in frame.concepts if concept.name in ("name", "area", "floor")):
        _rewrite(words, concept.span, spelled)


def _write_digits(agent: Agent, frame: Frame, words: list[str]) -> None:
    """Only words that are a number, so "percent" and "maximum" stay."""

    def digits(number: float, text: str) -> str | None:
        is_bare = agent.vocabulary.numerals.issuperset(tokenise(text, agent.language)[-1:])
        return f"{number:g}" if is_bare and values.parse("number", text, agent.language) == number else None

    for concept in frame.concepts:
        if isinstance(concept.value, int | float):
            _rewrite(words, concept.span, partial(digits, abs(concept.value)))


def _join_letters(agent: Agent, frame: Frame, words: list[str]) -> None:
    """Those that the templates have as one word, such as TV."""
    small = language(agent.language).cues.only_in_company

    def joined(text: str) -> str | None:
        is_spelled = re.fullmatch(r"[a-z]( [a-z])+", text) and small.isdisjoint(text.split())
        return text.replace(" ", "").upper() if is_spelled else None

    _rewrite(words, (0, len(words)), joined)


def _rewrite(words: list[str], span: tuple[int, int], written: Callable[[str], str | None]) -> None:
    """Replace the longest runs that have a written form. Blanks keep the other words in their places."""
    start, last = span
    while start < last:
        runs = (
            (end, written(" ".join(words[start:end])))
            for end in range(last, start, -1)
            if all(words[start:end])
        )
        end, text = next(((end, text) for end, text in runs if text), (start + 1, words[start]))
        words[start:end] = [text, *[""] * (end - start - 1)]
        start = end
