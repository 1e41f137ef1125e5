"""Turns back into recordings, for a reference that labels each recording as a whole."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from slu_stream.errors import SluError
from slu_stream.frames import Concept, Frame, Hypothesis, Word

Part = TypeVar("Part", Frame, Hypothesis)


def by_reference(parts: Sequence[Part], ids: Collection[str]) -> dict[str, list[Part]]:
    """The parts under the reference id that each answers.

    That is its own id, or the id of the recording that it was cut from: its `source`, as `listen` writes it,
    or what precedes the `#` in the id of a cut CTM recording.
    """
    sources = {part.source for part in parts}
    is_audio = any(isinstance(part, Frame) and part.at is not None for part in parts)
    by_source = not sources.isdisjoint(ids) and (
        len(sources) > 1 or is_audio or not any(part.id in ids for part in parts)
    )
    groups: dict[str, list[Part]] = {}
    for part in parts:
        names = (f"{part.source}/{part.id}", part.id, part.id.rpartition("#")[0])
        id = str(part.source) if by_source else next((name for name in names if name in ids), part.id)
        group = groups.setdefault(id, [])
        if group and ((id == part.id and not by_source) or any(part.id == other.id for other in group)):
            raise SluError(f"the id {id!r} has more than one hypothesis")
        group.append(part)
    return groups


def join_hypotheses(id: str, parts: Sequence[Hypothesis]) -> Hypothesis:
    if len(parts) == 1:
        return replace(parts[0], id=id)
    return Hypothesis(tuple(word for part in parts for word in part.words), id)


def join_frames(id: str, parts: Sequence[Frame]) -> Frame:
    """All their words and concepts, under the intent of the turn with the most concepts."""
    if len(parts) == 1:
        return replace(parts[0], id=id)
    words: list[Word] = []
    concepts: list[Concept] = []
    withdrawn: list[Concept] = []
    for part in parts:
        for joined, own in ((concepts, part.concepts), (withdrawn, part.withdrawn)):
            joined += [replace(c, span=(c.span[0] + len(words), c.span[1] + len(words))) for c in own]
        words += part.words
    main = max(parts, key=lambda part: (len(part.concepts), len(part.words)))
    text = " ".join(word.word for word in words)
    return replace(
        main,
        requests=(),
        id=id,
        text=text,
        words=tuple(words),
        concepts=tuple(concepts),
        withdrawn=tuple(withdrawn),
    )


def relax(frame: Frame, concepts: dict[str, str]) -> Frame:
    """The frame without MEDIA's specifiers. `concepts` gives the concept behind each known full name.

    Any other name is cut to the longest known concept that it starts with.
    """
    longest_first = sorted(set(concepts.values()), key=len, reverse=True)

    def relaxed(name: str) -> str:
        return concepts.get(name) or next((known for known in longest_first if name.startswith(known)), name)

    def renamed(found: Sequence[Concept]) -> tuple[Concept, ...]:
        return tuple(replace(concept, name=relaxed(concept.name)) for concept in found)

    return replace(frame, concepts=renamed(frame.concepts), withdrawn=renamed(frame.withdrawn))
