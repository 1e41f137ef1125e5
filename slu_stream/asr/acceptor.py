"""A weighted word graph, and its bytes as OpenFst reads them."""

import math
import struct
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

State = Hashable

_FST_MAGIC, _SORTED_ACCEPTOR = 2125659606, 0x50010003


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
        used = {arc.word: ids[arc.word] for arcs in self.arcs.values() for arc in arcs if arc.word}
        table = "".join(f"{word} {number}\n" for word, number in {"<eps>": 0, **used}.items())
        return {"graph/Gr.fst": self._fst(ids), "graph/words.txt": table.encode()}

    def _fst(self, ids: Mapping[str, int]) -> bytes:
        targets = (arc.target for arcs in self.arcs.values() for arc in arcs)
        numbers = {state: number for number, state in enumerate(dict.fromkeys([*self.arcs, *targets]))}
        header = (_FST_MAGIC, 6, b"vector", 8, b"standard", 2, 0, _SORTED_ACCEPTOR, 0, len(numbers), 0)
        parts = [struct.pack("<ii6si8siiQqqq", *header)]
        for state in numbers:
            arcs = [(ids[word] if word else 0, -math.log(p), numbers[to]) for word, p, to in self.arcs[state]]
            final = -math.log(self.finals[state]) if state in self.finals else math.inf
            parts.append(struct.pack("<fq", final, len(arcs)))
            parts += [struct.pack("<iifi", label, label, cost, to) for label, cost, to in sorted(arcs)]
        return b"".join(parts)
