"""Fitting a bundle's confidences on held-out sentences, clean and misheard."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from slu_stream.frames import Hypothesis, Word
from slu_stream.labels import Mention
from slu_stream.slots import Context
from slu_stream.taggers.prediction import Prediction
from slu_stream.training.fitting import fit_logistic
from slu_stream.training.samples import Sample
from slu_stream.understanding.analysis import Analysis, ConceptEvidence, FrameEvidence, Meaning, Utterance
from slu_stream.understanding.confidence import Weights
from slu_stream.understanding.pipeline import Understanding, interpret
from slu_stream.understanding.resolver import Resolver
from slu_stream.values import SAID_AT

USUAL: Weights = {
    "frame": list(FrameEvidence(0, 1, -1, 0, 0, -0.5, -1, -0.5, belonging=1.3)),
    "concept": list(ConceptEvidence(0.5, 0.6, -1.5, -0.5, -2, -0.7)),
}
"""Where a domain file's weights start: near to those that simulated errors give, when sentences are many."""

_BATCH = 200


class Outcome(NamedTuple):
    analysis: Analysis
    right: bool  # it has the intent, concepts and values that were said
    right_mentions: list[bool]


def outcomes(understanding: Understanding, pairs: Sequence[tuple[Sample, Sample]]) -> list[Outcome]:
    """`pairs` are sentences as said and as heard. Nothing is right for one that is not the domain's."""
    lang = understanding.language
    resolver = Resolver(understanding.slots, lang)

    def facts(found: Meaning) -> dict[tuple[int, ...], tuple[str, Any]]:
        return {f.mentions: (f.name, f.text if f.value is None else f.value) for f in found.fills}

    def outcome(said: Sample, analysis: Analysis) -> Outcome:
        tokens = list(said.tokens)
        utterance = Utterance(list(map(Word, tokens)), tokens, list(range(len(tokens))), lang, SAID_AT)
        truth = Prediction([Mention(*span[:3], 1.0) for span in said.spans], said.intent, 1.0, 1.0)
        catalogue = understanding.catalogues.get(said.intent or "")
        wanted = list(facts(interpret(utterance, truth, resolver, (), catalogue)).values())
        prediction, got = analysis.meanings[0].prediction, facts(analysis.meanings[0])
        right = said.in_domain and prediction.intent == said.intent and list(got.values()) == wanted
        return Outcome(analysis, right, [got.get((at,)) in wanted for at in range(len(prediction.mentions))])

    found: list[Outcome] = []
    for start in range(0, len(pairs), _BATCH):
        said, heard = zip(*pairs[start : start + _BATCH], strict=True)
        analyses = understanding.analyse(list(map(_hypothesis, heard)), Context(SAID_AT))
        found += map(outcome, said, analyses)
    return found


def _hypothesis(sample: Sample) -> Hypothesis:
    blank = [None] * len(sample.tokens)
    words = zip(sample.tokens, sample.capitals or blank, sample.confidences or blank, strict=True)
    return Hypothesis(tuple(Word(t.title() if capital else t, confidence=sure) for t, capital, sure in words))


def calibrate(found: Sequence[Outcome], counts: Sequence[float], prior: Weights, pull: float) -> Weights:
    """`counts` says how much each outcome weighs, and `pull` how many of them the prior is worth."""
    frames = [(o.analysis.evidence or (), o.right, count) for o, count in zip(found, counts, strict=True)]
    concepts = [
        (evidence, right, count)
        for o, count in zip(found, counts, strict=True)
        for evidence, right in zip(o.analysis.concept_evidence, o.right_mentions, strict=True)
    ]
    return {
        "frame": fit_logistic(frames, prior["frame"], pull),
        "concept": fit_logistic(concepts, prior["concept"], pull),
    }
