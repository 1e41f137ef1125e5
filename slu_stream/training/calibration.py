"""Fitting a bundle's confidences on held-out sentences, clean and misheard."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from slu_stream.frames import Word
from slu_stream.labels import Mention
from slu_stream.languages import Spoken
from slu_stream.training.samples import Sample
from slu_stream.training.system import System
from slu_stream.understanding.confidence import UNCALIBRATED, Evidence
from slu_stream.understanding.interpreter import Interpreter
from slu_stream.understanding.mentions import Meaning

_PULL = 2.0  # towards the network's own probabilities, which is all that a tiny dev set can go by


def fit_logistic(
    evidence: Sequence[Sequence[float]], right: Sequence[bool], prior: Sequence[float]
) -> list[float]:
    """Newton's method, with halved steps for safety. Evidence that a row lacks is 0."""
    inputs = np.array([[*row, *[0.0] * (len(prior) - len(row))] for row in evidence]).reshape(-1, len(prior))
    weights = np.zeros(len(prior))
    for _ in range(60):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (chances - np.array(right)) + _PULL * (weights - np.array(prior))
        curve = (inputs.T * (chances * (1 - chances))) @ inputs + _PULL * np.eye(len(prior))
        weights -= 0.5 * np.linalg.solve(curve, slope)
    return [round(weight, 4) for weight in weights.tolist()]


def calibrate(system: System, pairs: Sequence[tuple[Sample, Sample]]) -> dict[str, list[float]]:
    """`pairs` are sentences as said and as heard. Right means the said intent, concepts and values."""
    interpreter = Interpreter(system.setup.slots, system.setup.language)
    evidence = Evidence(system.setup.slots, system.setup.language)

    def meaning(tokens: Sequence[str], mentions: Sequence[Mention]) -> Meaning:
        spoken = Spoken(list(tokens), list(range(len(tokens))))
        return interpreter.interpret([Word(token) for token in tokens], spoken, mentions, None)

    def facts(found: Meaning) -> dict[tuple[int, int], tuple[str, Any]]:
        concepts = sorted(found.concepts + found.withdrawn, key=lambda concept: concept.span)
        return {c.span: (c.name, c.text if c.value is None else c.value) for c in concepts}

    system.eval()
    with torch.no_grad():
        readings = system.read([heard.sentence for _, heard in pairs])
    rows: dict[str, list[tuple[list[float], bool]]] = {"frame": [], "concept": []}
    for (said, heard), reading in zip(pairs, readings, strict=True):
        wanted = list(facts(meaning(said.tokens, [Mention(*span[:3], 1.0) for span in said.spans])).values())
        found = meaning(heard.tokens, reading.mentions)
        got = facts(found)
        right = reading.intent == said.intent and list(got.values()) == wanted
        concepts = evidence.of_concepts(reading, heard.sentence)
        rows["frame"].append(
            (evidence.of_frame(reading, heard.sentence, concepts, bool(found.doubts)), right)
        )
        for mention, row in zip(reading.mentions, concepts, strict=True):
            rows["concept"].append((row, got.get((mention.start, mention.end)) in wanted))
    return {
        name: fit_logistic([row for row, _ in seen], [right for _, right in seen], UNCALIBRATED[name])
        for name, seen in rows.items()
    }
