"""Fitting a bundle's confidences on held-out sentences, clean and misheard."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from slu_stream.frames import Word
from slu_stream.labels import Mention
from slu_stream.taggers.prediction import Prediction
from slu_stream.training.samples import Sample
from slu_stream.training.system import System
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.confidence import UNCALIBRATED, evidence
from slu_stream.understanding.pipeline import interpret
from slu_stream.understanding.resolver import Resolver

_PULL = 2.0  # towards the network's own probabilities, which is all that a tiny dev set can go by


def fit_logistic(
    rows: Sequence[Sequence[float]], right: Sequence[bool], prior: Sequence[float]
) -> list[float]:
    """Newton's method, with halved steps for safety. Evidence that a row lacks is 0."""
    inputs = np.array([[*row, *[0.0] * (len(prior) - len(row))] for row in rows]).reshape(-1, len(prior))
    weights = np.zeros(len(prior))
    for _ in range(60):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (chances - np.array(right)) + _PULL * (weights - np.array(prior))
        curve = (inputs.T * (chances * (1 - chances))) @ inputs + _PULL * np.eye(len(prior))
        weights -= 0.5 * np.linalg.solve(curve, slope)
    return [round(weight, 4) for weight in weights.tolist()]


def calibrate(system: System, pairs: Sequence[tuple[Sample, Sample]]) -> dict[str, list[float]]:
    """`pairs` are sentences as said and as heard. Right means the said intent, concepts and values."""
    lang = system.setup.language
    resolver = Resolver(system.setup.slots, lang)

    def meaning(tokens: Sequence[str], prediction: Prediction) -> Meaning:
        utterance = Utterance(list(map(Word, tokens)), list(tokens), list(range(len(tokens))), lang)
        return interpret(utterance, prediction, resolver)

    def facts(found: Meaning) -> dict[tuple[int, int], tuple[str, Any]]:
        return {f.span: (f.name, f.text if f.value is None else f.value) for f in found.fills}

    system.eval()
    with torch.no_grad():
        predictions = system.read([heard.sentence for _, heard in pairs])
    rows: dict[str, list[tuple[Sequence[float], bool]]] = {"frame": [], "concept": []}
    for (said, heard), prediction in zip(pairs, predictions, strict=True):
        truth = Prediction([Mention(*span[:3], 1.0) for span in said.spans], said.intent, 1.0, 1.0)
        wanted = list(facts(meaning(said.tokens, truth)).values())
        found = meaning(heard.tokens, prediction)
        got = facts(found)
        frame, concepts = evidence(found, heard.sentence, resolver)
        rows["frame"].append((frame, prediction.intent == said.intent and list(got.values()) == wanted))
        for mention, row in zip(prediction.mentions, concepts, strict=True):
            rows["concept"].append((row, got.get((mention.start, mention.end)) in wanted))
    return {
        name: fit_logistic([row for row, _ in seen], [right for _, right in seen], UNCALIBRATED[name])
        for name, seen in rows.items()
    }
