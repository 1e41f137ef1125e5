"""Calibrated confidences: logistic regressions over what the tagger and the recogniser know."""

from collections.abc import Mapping, Sequence
from math import exp, log
from operator import mul

from slu_stream.meaning import Mention
from slu_stream.tagging.labels import Reading

Confidences = Sequence[float | None] | None


def logit(probability: float) -> float:
    return log((probability + 1e-4) / (1.0001 - probability))


def _doubt(confidences: Sequence[float | None]) -> float:
    """How far the recogniser's least certain word is from certain."""
    return 1 - min([confidence for confidence in confidences if confidence is not None], default=1.0)


def concept_evidence(reading: Reading, mention: Mention, confidences: Confidences) -> list[float]:
    own = [1.0, logit(mention.confidence), logit(reading.in_domain)]
    if confidences is None:
        return own
    return [*own, 1.0, _doubt(confidences[mention.start : mention.end])]


def frame_evidence(reading: Reading, confidences: Confidences, doubted: bool) -> list[float]:
    """`doubted` says that the value rules found fault. The recogniser's evidence comes last, if it has any."""
    own = [1.0, logit(reading.intent_probability * reading.tags_probability), float(doubted)]
    if confidences is None:
        return own
    in_concepts = [confidence for m in reading.mentions for confidence in confidences[m.start : m.end]]
    return [*own, 1.0, _doubt(in_concepts), _doubt(confidences)]


UNCALIBRATED: Mapping[str, Sequence[float]] = {"frame": (0, 1, 0, 0, 0, 0), "concept": (0, 1, 0, 0, 0)}


def probability(weights: Sequence[float], evidence: Sequence[float]) -> float:
    return 1 / (1 + exp(-sum(map(mul, weights, evidence))))
