"""Calibrated confidences: logistic regressions over what the tagger and the recogniser know.

Both regressions take the sentence to be the domain's. Their results are multiplied by the chance that it is.
"""

from collections.abc import Mapping, Sequence
from math import exp, log
from operator import mul

from slu_stream.taggers.features.lexical import Sentence
from slu_stream.understanding.analysis import Analysis, ConceptEvidence, FrameEvidence, Meaning
from slu_stream.understanding.resolver import Resolver

Weights = Mapping[str, Sequence[float]]

UNCALIBRATED: Weights = {"frame": FrameEvidence(0, 1, 0, 0), "concept": ConceptEvidence(0, 1, 0)}


def weigh(analysis: Analysis, resolver: Resolver, weights: Weights) -> None:
    meaning = analysis.meanings[0]
    belongs = meaning.prediction.in_domain
    analysis.evidence, analysis.concept_evidence = evidence(meaning, analysis.sentence, resolver)
    analysis.confidence = _chance(weights["frame"], analysis.evidence, belongs)
    analysis.concept_confidences = [
        _chance(weights["concept"], e, belongs) for e in analysis.concept_evidence
    ]


def evidence(
    meaning: Meaning, sentence: Sentence, resolver: Resolver
) -> tuple[FrameEvidence, list[ConceptEvidence]]:
    """For the frame, and for each mention."""
    prediction, confidences, concepts = meaning.prediction, sentence.confidences, []
    for name, start, end, chance in prediction.mentions:
        unlisted = not (
            resolver.expects(name, sentence.tokens[start:end]) or (name, start, end, None) in sentence.hints
        )
        doubt = _doubt(confidences[start:end]) if confidences else 0.0
        concepts.append(
            ConceptEvidence(1.0, _logit(chance), unlisted, bool(confidences), doubt, doubt * unlisted)
        )
    log_odds = _logit(prediction.intent_probability * prediction.tags_probability)
    frame = FrameEvidence(1.0, log_odds, bool(meaning.doubts), any(c.unlisted for c in concepts))
    if meaning.comparison:
        fit = meaning.comparison.fit
        parts = {
            "likeness": fit.likeness / 2,
            "nearness": 10 * fit.nearness - 7,
            "intent_lead": fit.intent_lead / 2,
            "belonging": meaning.comparison.belonging * meaning.comparison.breadth,
        }
        frame = frame._replace(log_odds=meaning.comparison.log_odds, **parts)
    if confidences:
        frame = frame._replace(
            has_confidences=1.0,
            word_doubt=_doubt(confidences),
            concept_word_doubt=max([c.word_doubt for c in concepts], default=0.0),
            unlisted_word_doubt=max([c.unlisted_word_doubt for c in concepts], default=0.0),
        )
    return frame, concepts


def _chance(weights: Sequence[float], evidence: Sequence[float], belongs: float) -> float:
    """Evidence that a bundle has no weight for counts as 0."""
    return round(1 / (1 + exp(-sum(map(mul, weights, evidence)))) * belongs, 4)


def _logit(probability: float) -> float:
    return log((probability + 1e-4) / (1.0001 - probability))


def _doubt(confidences: Sequence[float | None]) -> float:
    return 1 - min([confidence for confidence in confidences if confidence is not None] or [1.0])
