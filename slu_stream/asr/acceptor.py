"""A weighted word graph, and its bytes as OpenFst reads them."""

import math
import struct
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

State = Hashable

_FST_MAGIC, _INPUT_SORTED = 2125659606, 0x10000003


PIECE = "<piece>"
"""What the decoder gives for each word of an alias but the last, which gives the name."""


def written_as(word: str, written: str) -> str:
    """An arc's word that sounds like one of the table, and comes out of the decoder as another."""
    return f"{word}\t{written}"


class Arc(NamedTuple):
    word: str  # empty where nothing is said
    probability: float
    target: State


class Acceptor:
    """Its states have names, and come into being when they are first used."""

    def __init__(self, start: State) -> None:
        self.arcs: defaultdict[State, list[Arc]] = defaultdict(list, {start: []})
        self.finals: dict[State, float] = {}

    def add(self, source: State, word: str, probability: float, target: State) -> None:
        self.arcs[source].append(Arc(word, probability, target))

    def files(self, ids: Mapping[str, int]) -> dict[str, bytes]:
        """The graph and its word table, by their names in a Vosk model."""
        labels, used, spare = {"": (0, 0)}, {"<eps>": 0}, max(ids.values()) + 1
        for word in dict.fromkeys(arc.word for arcs in self.arcs.values() for arc in arcs if arc.word):
            said, written = word.partition("\t")[0], word.rpartition("\t")[2]
            labels[word] = ids[said], used.setdefault(written, ids.get(written, spare + len(used)))
        table = "".join(f"{word} {number}\n" for word, number in used.items())
        return {"graph/Gr.fst": self._fst(labels), "graph/words.txt": table.encode()}

    def _fst(self, labels: Mapping[str, tuple[int, int]]) -> bytes:
        targets = (arc.target for arcs in self.arcs.values() for arc in arcs)
        numbers = {state: number for number, state in enumerate(dict.fromkeys([*self.arcs, *targets]))}
        header = (_FST_MAGIC, 6, b"vector", 8, b"standard", 2, 0, _INPUT_SORTED, 0, len(numbers), 0)
        parts = [struct.pack("<ii6si8siiQqqq", *header)]
        for state in numbers:
            arcs = [(*labels[word], -math.log(p), numbers[to]) for word, p, to in self.arcs[state]]
            final = -math.log(self.finals[state]) if state in self.finals else math.inf
            parts.append(struct.pack("<fq", final, len(arcs)))
            parts += [struct.pack("<iifi", *arc) for arc in sorted(arcs)]
        return b"".join(parts)
