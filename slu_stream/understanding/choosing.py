"""One frame from those of an n-best list."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import prod

from slu_stream.frames import Concept, Doubt, Frame, Rival

_UNLIKELY_FRAME = 0.05  # keeps the recogniser's word in a choice between poor frames
_MOST_RIVALS, _LEAST_CHANCE = 5, 0.01


def plausibility(frame: Frame) -> float:
    """How well the words make sense. People do say impossible values, which must not be explained away."""
    if frame.requests:
        return prod(map(plausibility, frame.requests))
    if frame.status != "no_match" and any(
        doubt.kind in ("invalid_value", "incomplete_value") for doubt in frame.doubts
    ):
        return 1.0
    return frame.confidence or 0.0


def sense(frame: Frame) -> float:
    """What an entry's weight is multiplied by."""
    return plausibility(frame) + _UNLIKELY_FRAME


def best_supported(frames: Sequence[Frame], weights: Sequence[float], threshold: float) -> Frame:
    """The frame whose meaning has most weight. Rival meanings cap its confidence."""
    support: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
    for rank, (frame, weight) in enumerate(zip(frames, weights, strict=True)):
        meaning = repr(list(map(_meaning, frame.requests or [frame])))
        support[meaning].append((weight * sense(frame), -rank))
    totals = {meaning: sum(weight for weight, _ in votes) for meaning, votes in support.items()}
    winner = max(totals, key=totals.__getitem__)
    rank = -max(support[winner])[1]
    chances = [
        (frames[-at], weight / sum(totals.values())) for votes in support.values() for weight, at in votes
    ]
    if not (frame := frames[rank]).requests:
        return _capped(frame, chances, totals[winner] / sum(totals.values()), threshold)

    def supported(request: Frame) -> Frame:
        """What the list doubts in one request takes nothing from the others."""
        place, count, meaning = frame.requests.index(request), len(frame.requests), _meaning(request)
        alike = [(other.requests[place], chance) for other, chance in chances if len(other.requests) == count]
        share = sum(
            chance for other, chance in chances if meaning in map(_meaning, other.requests or [other])
        )
        return _capped(request, alike, share, threshold)

    return frame.with_each_request(supported)


def _meaning(frame: Frame) -> object:
    """What an item must not have is part of it."""
    held = [*frame.concepts, *(c for c in frame.withdrawn if c.item and c.reason == "negated")]
    return frame.intent and frame.intent.name, [(c.name, c.value, c.item, c.reason) for c in held]


def _capped(frame: Frame, chances: Sequence[tuple[Frame, float]], share: float, threshold: float) -> Frame:
    """With its concepts' rivals, and no more confidence than its meaning's share of the list."""
    if any(_meaning(other) != _meaning(frame) for other, _ in chances):
        frame = replace(
            frame, concepts=tuple([_with_rivals(each, frame, chances) for each in frame.concepts])
        )
    if frame.confidence is None or share >= frame.confidence:
        return frame
    if frame.status == "ok" and share < threshold:
        because = f"the recogniser's other hypotheses leave this meaning a share of {share:.2f}"
        frame = frame.doubted(Doubt("low_confidence", None, because))
    return replace(frame, confidence=round(share, 4))


def _with_rivals(concept: Concept, frame: Frame, chances: Sequence[tuple[Frame, float]]) -> Concept:
    """The other values that the list has in the concept's place. What they take, its confidence lacks."""
    place = [each for each in frame.concepts if each.name == concept.name].index(concept)
    rivals: dict[str, Rival] = {}
    for other, chance in chances:
        for value in [each.value for each in other.concepts if each.name == concept.name][place : place + 1]:
            if value not in (None, concept.value):
                rivals[repr(value)] = Rival(
                    value, chance + rivals.get(repr(value), Rival(value, 0)).confidence
                )
    ranked = sorted(rivals.values(), key=lambda rival: -rival.confidence)
    left = round(1 - sum(rival.confidence for rival in ranked), 4)
    shown = [
        Rival(value, round(chance, 4)) for value, chance in ranked[:_MOST_RIVALS] if chance >= _LEAST_CHANCE
    ]
    return replace(
        concept, confidence=concept.confidence and min(concept.confidence, left), rivals=tuple(shown)
    )
