"""Prints the weights for `understanding.several.evidence`: whether a cut is real, in a bundle from a corpus.

    python -m recipes.cuts --data DIR

False cuts come from ATIS and MASSIVE train and dev sentences, and real ones from pairs of dev sentences.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from unittest.mock import patch

import slu_stream
from recipes.common import Data, run
from slu_stream.formats import read_corpus
from slu_stream.languages import language
from slu_stream.training.fitting import fit_logistic
from slu_stream.understanding.several import independence
from slu_stream.understanding.several.cuts import Cut
from slu_stream.understanding.several.evidence import Evidence, evidence
from slu_stream.understanding.several.pieces import Piece, Turn

_CORPORA = {"flights": "atis", "assistant-en": "massive/en-US.jsonl", "assistant-fr": "massive/fr-FR.jsonl"}
_PAIRS = 360
_FALSE_CUT = 4.5  # what one costs, beside a real cut that is missed


def cuts_in(model: slu_stream.Model, text: str) -> list[tuple[int, Evidence]]:
    """Each cut in two that is weighed, after the number of words before it."""
    found = []

    def note(turn: Turn, one: Piece, cut: Cut, other: Piece) -> float:
        if one.own.start == 0 and other.own.stop == turn.size:
            found.append((turn.owners[cut.end - 1] + 1, evidence(turn, one, cut, other)))
        return -1.0

    with patch.object(independence, "log_odds", note):
        model.understand(text)
    return found


def rows(name: str, path: Path) -> Iterator[tuple[Evidence, bool, float]]:
    model, corpus, rng = slu_stream.load(name), read_corpus(path), Random(0)
    for example in (*corpus.dev, *corpus.train[::3]):
        yield from ((each, False, _FALSE_CUT) for _, each in cuts_in(model, example.text))
    clear = [e for e in corpus.dev if len(e.words) < 13 and model.understand(e.text).status == "ok"]
    links = [*language(model.language).links.joining[:2], ()]
    for _ in range(_PAIRS):
        first, second = rng.sample(clear, 2)
        found = cuts_in(model, " ".join([first.text, *rng.choice(links), second.text]))
        yield from ((each, True, 1.0) for place, each in found if place == len(first.words))


def main(data: Data) -> None:
    found = [row for name, corpus in _CORPORA.items() for row in rows(name, data / corpus)]
    print(Evidence(*(round(weight, 1) for weight in fit_logistic(found, [0] * len(Evidence._fields), 0.3))))


if __name__ == "__main__":
    run(main)
