"""A weighted word graph, as it is built."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import chain
from operator import itemgetter

import numpy as np

from slu_stream.asr.fst import Arcs, Fst

State = Hashable

PIECE = "<piece>"
"""What the decoder gives for each word of an alias but the last, which gives the name."""


def written_as(word: str, written: str) -> str:
    """An arc's word that sounds like one of the table, and comes out of the decoder as another."""
    return f"{word}\t{written}"


Arc = tuple[str, float, State]
"""A word, which is empty where nothing is said, its chance, and where it leads."""


class Acceptor:
    """Its states have names, and come into being when they are first used."""

    def __init__(self, start: State) -> None:
        self.arcs: defaultdict[State, list[Arc]] = defaultdict(list, {start: []})
        self.finals: dict[State, float] = {}

    def add(self, source: State, word: str, probability: float, target: State) -> None:
        self.arcs[source].append((word, probability, target))

    def numbered(self, ids: Mapping[str, int]) -> tuple[Fst, dict[str, int]]:
        """The graph, which hears the words of a model's table, and the table of the words that it writes."""
        numbers = {state: number for number, state in enumerate(self.arcs)}
        every = list(chain(*self.arcs.values()))
        words, chances, targets = (list(map(itemgetter(field), every)) for field in range(3))
        labels, used, spare = {"": (0, 0)}, {"<eps>": 0}, max(ids.values()) + 1
        for word in filter(None, dict.fromkeys(words)):
            said, written = word.partition("\t")[0], word.rpartition("\t")[2]
            labels[word] = ids[said], used.setdefault(written, ids.get(written, spare + len(used)))
        both = np.fromiter(chain(*map(labels.__getitem__, words)), np.int32)
        arcs = Arcs(
            np.repeat(np.arange(len(numbers)), list(map(len, self.arcs.values()))),
            both[0::2],
            both[1::2],
            -np.log(np.array(chances, float)).astype(np.float32),
            np.array([numbers.setdefault(target, len(numbers)) for target in targets], np.int64),
        )
        finals = [-math.log(self.finals[state]) if state in self.finals else math.inf for state in numbers]
        return Fst(0, np.array(finals, np.float32), arcs), used
