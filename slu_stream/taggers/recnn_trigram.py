"""A trigram model of tags: written as ARPA, queried through KenLM, searched by Viterbi over pairs."""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log, log10
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from slu_stream.errors import SluError, needs_extra
from slu_stream.labels import Labels

Scores = NDArray[np.floating[Any]]

START, END = "<s>", "</s>"
CANDIDATES = 12
"""How many tags of each word are searched, besides O. The time grows with the cube of this."""


class Weights(NamedTuple):
    lm: float
    prior: float = 1.0  # as published


def estimate_arpa(sequences: Iterable[Sequence[str]], tags: Sequence[str]) -> bytes:
    """Interpolated Witten-Bell estimates. Each of `tags` gets some probability, seen or not."""
    followers: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    followers[()].update([*map(quote, tags), END, "<unk>"])
    for sequence in sequences:
        padded = (START, *map(quote, sequence), END)
        for index in range(1, len(padded)):
            for first in range(max(index - 2, 0), index + 1):
                followers[padded[first:index]][padded[index]] += 1
    backoffs = {
        history: len(seen) / (seen.total() + len(seen)) for history, seen in followers.items() if history
    }
    chances: dict[tuple[str, ...], float] = {(START,): 1e-99}
    for history in sorted(followers, key=len):
        backoff, total = backoffs.get(history, 0.0), followers[history].total()
        for tag, count in followers[history].items():
            lower = chances[(*history[1:], tag)] if history else 0.0
            chances[(*history, tag)] = (1 - backoff) * count / total + backoff * lower
    orders = {order: [gram for gram in chances if len(gram) == order] for order in (1, 2, 3)}
    lines = ["\\data\\", *(f"ngram {order}={len(grams)}" for order, grams in orders.items())]
    for order, grams in orders.items():
        lines += ["", f"\\{order}-grams:"]
        for gram in grams:
            tail = f"\t{log10(backoffs[gram]):.6f}" if gram in backoffs else ""
            lines.append(f"{log10(chances[gram]):.6f}\t{' '.join(gram)}{tail}")
    return "\n".join([*lines, "", "\\end\\", ""]).encode()


def import_kenlm() -> Any:
    try:
        with needs_extra("syntax"):
            import kenlm
    except SluError:
        if sys.version_info < (3, 13):
            raise
        raise SluError(
            "KenLM does not build on this Python; use 3.12, or train with --set viterbi=false"
        ) from None
    return kenlm


class TagTrigram:
    """Every score that KenLM has for the tags, as natural logs. One more index is the edge."""

    def __init__(self, arpa: bytes, labels: Labels) -> None:
        kenlm = import_kenlm()
        config = kenlm.Config()
        config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
        with tempfile.TemporaryDirectory() as folder:  # KenLM reads only files
            (path := Path(folder, "tags.arpa")).write_bytes(arpa)
            model = kenlm.Model(str(path), config)
        words = [quote(tag) for tag in labels.tags]

        def step(state: Any, word: str) -> tuple[float, Any]:
            after = kenlm.State()
            return model.BaseScore(state, word, after) * log(10), after

        empty, start = kenlm.State(), kenlm.State()
        model.NullContextWrite(empty)
        model.BeginSentenceWrite(start)
        self.priors = np.array([step(empty, word)[0] for word in words])
        # KenLM gives equal states for histories that it cannot tell apart, so few rows are needed.
        states = {start: 0}
        self._rows = np.zeros((len(words) + 1, len(words) + 1), np.intp)
        for first, state in enumerate([*(step(empty, word)[1] for word in words), start]):
            self._rows[first, :-1] = [states.setdefault(step(state, word)[1], len(states)) for word in words]
        self._scores = np.array([[step(state, word)[0] for word in (*words, END)] for state in states])
        edged = [*range(len(words)), 0]  # either edge allows what O does
        self._steps = np.where(labels.legal[edged][:, edged] < 0, -np.inf, 0.0)

    def scores(self, first: NDArray[np.intp], second: NDArray[np.intp], third: NDArray[np.intp]) -> Scores:
        """log P(third | first, second), for every choice of the three."""
        return self._scores[self._rows[first[:, None], second][:, :, None], third]

    def viterbi(self, posteriors: Scores, weights: Weights, width: int = CANDIDATES) -> list[int]:
        """The legal tags that maximise `P_LM(tags)^lm * prod(P(tag | words) / P(tag)^prior)`."""
        likelihoods = posteriors - weights.prior * self.priors
        ranked = posteriors.copy()
        ranked[:, 0] = np.inf  # O is always searched, so that there is always a legal path
        edge = np.array([len(self.priors)])
        choices = [edge, edge, *np.argsort(-ranked, axis=1)[:, : width + 1], edge]
        best = np.zeros((1, 1))  # over the last two tags
        pointers = []
        for index in range(len(posteriors) + 1):
            first, second, third = choices[index : index + 3]
            totals = best[:, :, None] + weights.lm * self.scores(first, second, third)
            pointers.append(totals.argmax(0))
            best = totals.max(0) + self._steps[second[:, None], third]
            if index < len(posteriors):
                best += likelihoods[index, third]
        path = [0, int(best.argmax())]  # backwards, from the closing edge
        for pointer in reversed(pointers[2:]):
            path.append(int(pointer[path[-1], path[-2]]))
        return [int(tags[choice]) for tags, choice in zip(choices[2:-1], reversed(path[1:]), strict=True)]
