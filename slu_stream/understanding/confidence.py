"""Calibrated confidences: logistic regressions over what the tagger and the recogniser know.

Both regressions take the sentence to be the domain's. Their results are multiplied by the chance that it is.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log
from operator import mul

from slu_stream.asr.graph import listed_phrases
from slu_stream.slots import Slot
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction

UNCALIBRATED: Mapping[str, Sequence[float]] = {
    "frame": (0, 1, 0, 0, 0, 0, 0, 0),
    "concept": (0, 1, 0, 0, 0, 0),
}


def probability(weights: Sequence[float], evidence: Sequence[float]) -> float:
    """Evidence that is left off the end counts as 0."""
    return 1 / (1 + exp(-sum(map(mul, weights, evidence))))


def _logit(probability: float) -> float:
    return log((probability + 1e-4) / (1.0001 - probability))


def _doubt(confidences: Sequence[float | None]) -> float:
    """How far the recogniser's least certain word is from certain."""
    return 1 - min([confidence for confidence in confidences if confidence is not None], default=1.0)


class Evidence:
    """The inputs of the regressions. The recogniser's come last, where it gave confidences."""

    def __init__(self, slots: Mapping[str, Slot], lang: str) -> None:
        self._typed = {name for name, slot in slots.items() if slot.type}
        self._listed = cache(lambda name: frozenset(listed_phrases(slots[name], lang)))

    def of_concepts(self, reading: Prediction, sentence: Sentence) -> list[list[float]]:
        """For each mention: 1, the tagger's log odds, and whether no list has its words; then 1, the doubt
        of its words, and that doubt again if they are unlisted."""
        rows = []
        for name, start, end, confidence in reading.mentions:
            known = name in self._typed or " ".join(sentence.tokens[start:end]) in self._listed(name)
            novel = not known and (name, start, end, None) not in sentence.hints
            row = [1.0, _logit(confidence), novel]
            if sentence.confidences:
                doubt = _doubt(sentence.confidences[start:end])
                row += (1.0, doubt, doubt * novel)
            rows.append(row)
        return rows

    @staticmethod
    def of_frame(
        reading: Prediction, sentence: Sentence, concepts: list[list[float]], doubted: bool
    ) -> list[float]:
        """`concepts` is their evidence, of which the worst counts. `doubted` is the value rules' verdict."""
        worst = [max(column) for column in zip(*concepts, strict=True)] or [0.0] * 6
        row = [1.0, _logit(reading.intent_probability * reading.tags_probability), doubted, worst[2]]
        if sentence.confidences:
            row += (1.0, _doubt(sentence.confidences), worst[4], worst[5])
        return row
