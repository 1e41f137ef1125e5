"""One frame from those of an n-best list."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from slu_stream.frames import Doubt, Frame

_UNLIKELY_FRAME = 0.05  # keeps the recogniser's word in a choice between poor frames


def plausibility(frame: Frame) -> float:
    """How well the words make sense. People do say impossible values, which must not be explained away."""
    if frame.status != "no_match" and any(doubt.kind == "invalid_value" for doubt in frame.doubts):
        return 1.0
    return frame.confidence or 0.0


def best_supported(frames: Sequence[Frame], weights: Sequence[float], threshold: float) -> Frame:
    """The frame whose meaning has most weight. Rival meanings cap its confidence."""
    support: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
    for rank, (frame, weight) in enumerate(zip(frames, weights, strict=True)):
        meaning = repr((frame.intent and frame.intent.name, [(c.name, c.value) for c in frame.concepts]))
        support[meaning].append((weight * (plausibility(frame) + _UNLIKELY_FRAME), -rank))
    totals = {meaning: sum(weight for weight, _ in votes) for meaning, votes in support.items()}
    winner = max(totals, key=totals.__getitem__)
    rank = -max(support[winner])[1]
    frame, share = frames[rank], totals[winner] / sum(totals.values())
    if frame.confidence is None or share >= frame.confidence:
        return frame
    if frame.status == "ok" and share < threshold:
        because = f"the recogniser's other hypotheses leave this meaning a share of {share:.2f}"
        frame = frame.doubted(Doubt("low_confidence", None, because))
    return replace(frame, confidence=round(share, 4))
