"""From a network's probabilities to predictions, with only legal tag sequences."""

from collections.abc import Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from slu_stream.labels import Labels
from slu_stream.taggers.prediction import Prediction

Floats = NDArray[np.float32]

_CERTAIN = 0.8  # a legal sequence whose every tag is this likely is not searched further
_HOPELESS = 1e-4  # a tag that is nowhere likelier than this is left out of the search


def viterbi(scores: Floats, transitions: Floats) -> list[int]:
    """The best tags under (token, tag) log scores and (previous, tag) log scores, starting after tag 0."""
    arriving = transitions.T
    totals = [transitions[0] + scores[0]]
    for row in scores[1:]:
        totals.append((arriving + totals[-1]).max(axis=1) + row)
    path = [int(totals.pop().argmax())]
    for total in reversed(totals):
        path.append(int((arriving[path[-1]] + total).argmax()))
    return path[::-1]


def _is_legal(tags: Sequence[int]) -> bool:
    previous = 0
    for tag in tags:
        if tag != previous and tag and not tag & 1 and tag != previous + 1:
            return False
        previous = tag
    return True


def _search(probabilities: Floats, transitions: Floats) -> tuple[list[int], list[float]]:
    alive = probabilities.max(axis=0) > _HOPELESS
    alive[0] = True
    alive[1::2] |= alive[2::2]
    kept = alive.nonzero()[0]
    tags = kept[viterbi(np.log(probabilities[:, kept] + 1e-12), transitions[kept][:, kept])]
    return tags.tolist(), probabilities[np.arange(len(tags)), tags].tolist()


def decode(
    labels: Labels, transitions: Floats, tags: Floats, intents: Floats, in_domain: Floats
) -> list[Prediction]:
    """Read a batch of (sentence, token, tag), (sentence, intent) and (sentence,) probabilities."""
    best_tags, best_intents = tags.argmax(axis=2), intents.argmax(axis=1)
    rows = tags.reshape(best_tags.size, -1)
    tag_chances = rows[np.arange(best_tags.size), best_tags.ravel()].reshape(best_tags.shape).tolist()
    names: Sequence[str | None] = labels.intents or [None]
    predictions = []
    for index, (path, chances, intent, belongs) in enumerate(
        zip(best_tags.tolist(), tag_chances, best_intents.tolist(), in_domain.tolist(), strict=True)
    ):
        if min(chances) < _CERTAIN or not _is_legal(path):
            path, chances = _search(tags[index], transitions)
        mentions = labels.mentions(path, chances)
        found = (mentions, names[intent], intents.item(index, intent), prod(chances), belongs)
        predictions.append(Prediction(*found, intent_chances=intents[index].data))
    return predictions
