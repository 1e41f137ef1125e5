"""From a network's probabilities to predictions, with only legal tag sequences."""

from collections.abc import Sequence
from functools import cached_property
from math import prod

import numpy as np
from numpy.typing import NDArray

from slu_stream.labels import Labels
from slu_stream.taggers.prediction import Prediction, equal_lengths

Floats = NDArray[np.float32]
Numbers = NDArray[np.intp]

_CERTAIN = 0.8  # a legal sequence whose every tag is this likely is not searched further
_HOPELESS = 1e-4  # a tag that is nowhere likelier than this is left out of the search
_ROUNDING = 1.001
_FEW = 16  # tags, which cost hardly more to search than one
_MOST_STEPS = 1 << 18  # transitions that a search holds in memory


def viterbi(scores: Floats, transitions: Floats) -> Numbers:
    """The best (token, sentence) tags, starting after tag 0.

    The log scores are by (token, sentence, tag) and by (previous tag, sentence, tag).
    """
    totals = [transitions[0] + scores[0]]
    for row in scores[1:]:
        totals.append(np.maximum.reduce(transitions + totals[-1].T[..., None]) + row)
    arriving = transitions.reshape(len(transitions), -1).T  # by sentence and tag, then by previous tag
    firsts = np.arange(0, len(arriving), len(transitions))
    path = [totals.pop().argmax(1)]
    for total in reversed(totals):
        path.append((arriving[firsts + path[-1]] + total).argmax(1))
    return np.array(path[::-1])


def _is_legal(tags: Sequence[int]) -> bool:
    previous = 0
    for tag in tags:
        if tag != previous and tag and not tag & 1 and tag != previous + 1:
            return False
        previous = tag
    return True


def _chances(tags: Floats, paths: Numbers) -> list[list[float]]:
    places = np.arange(0, tags.size, tags.shape[2]).reshape(paths.shape)
    return list(tags.take(places + paths).tolist())


class Decoder:
    """`transitions` are (previous tag, tag) log scores. By default they only forbid what is not legal."""

    def __init__(self, labels: Labels, transitions: Floats | None = None) -> None:
        self._labels = labels
        self._transitions = labels.legal if transitions is None else transitions
        self._openings = np.flatnonzero(labels.legal[0] == 0)  # O and each B, which may follow any tag

    @cached_property
    def _sway(self) -> Floats:
        """(opening, tag): the most that transitions can favour the tag by, as the last of its concept."""
        into, onward = self._transitions, self._transitions[:, self._openings]
        gains = [
            (into - into[:, tag, None]).max(axis=0) + (onward - onward[tag]).max(axis=1, initial=0)
            for tag in (self._openings.tolist() if onward.any() else [0])
        ]
        return np.broadcast_to(np.exp(gains) * _ROUNDING, onward.T.shape)

    def decode(
        self, tags: Floats, intents: Floats, in_domain: Floats, seams: Floats | None = None
    ) -> list[Prediction]:
        """Read a batch's probabilities. Each is by sentence, `tags` and `seams` then by token."""
        best = tags.argmax(axis=2)
        paths, chances = best.tolist(), _chances(tags, best)
        unclear = [at for at, path in enumerate(paths) if min(chances[at]) < _CERTAIN or not _is_legal(path)]
        if unclear:
            best[unclear] = self._search(tags[unclear])
            paths, chances = best.tolist(), _chances(tags, best)
        names: Sequence[str | None] = self._labels.intents or [None]
        predictions, own = [], [()] * len(paths) if seams is None else seams.tolist()
        for at, (intent, belongs) in enumerate(
            zip(intents.argmax(1).tolist(), in_domain.tolist(), strict=True)
        ):
            mentions, row = self._labels.mentions(paths[at], chances[at]), intents[at].data
            found = (mentions, names[intent], row[intent], prod(chances[at]), belongs)
            predictions.append(Prediction(*found, intent_chances=row, seams=own[at]))
        return predictions

    def _search(self, tags: Floats) -> Numbers:
        """A tag cannot end a concept where the likeliest O or B would beat it under any transitions.

        That leaves few in question, and sentences with about as many are searched together.
        """
        openings = tags.take(self._openings, axis=2)
        may_end = tags * self._sway[openings.argmax(axis=2)] >= openings.max(axis=2, keepdims=True)
        alive = may_end.any(axis=1) & (tags.max(axis=1) > _HOPELESS)
        alive[:, 0] = True
        alive[:, 1::2] |= alive[:, 2::2]
        ranked, counts = (~alive).argsort(axis=1, kind="stable"), alive.sum(axis=1)
        paths = np.empty(tags.shape[:2], np.intp)
        bounds = [_FEW << (count // _FEW).bit_length() for count in counts.tolist()]
        for group in equal_lengths(bounds, lambda bound: _MOST_STEPS // bound**2 + 1):
            rows, kept = np.array(group)[:, None], ranked[group, : counts[group].max()]
            scores = np.where(alive[rows, kept], np.log(tags.swapaxes(0, 1)[:, rows, kept] + 1e-12), -np.inf)
            steps = self._transitions.take(kept.T[..., None] * tags.shape[2] + kept)
            paths[group] = kept[np.arange(len(group))[:, None], viterbi(scores, steps).T]
        return paths
