"""A Vosk model's graph from sounds to words (`HCLr.fst`), cut down to a vocabulary and made ready to compose.

Many of its states differ only in the loop that lets their sound go on, so each is split into a loop and a
core. A state's number here is its core's, and `loops` has the loop at the end of each arc.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slu_stream.asr.fst import Arcs, Costs, Fst, Groups, Numbers

PAIR = 1 << 32
"""Two numbers are kept as one, the first times this plus the second."""

_MIXERS = np.random.default_rng(0).integers(1 << 62, size=5).astype(np.uint64) * np.uint64(2) + np.uint64(1)


class SoundGraph(NamedTuple):
    fst: Fst  # its final states are those between words
    loops: Numbers  # for each arc: the sound that may repeat after it, or 0
    first_loop: int  # the same, at the start
    loop_costs: Costs  # by sound
    routes: tuple[Numbers, Numbers]  # each word, with each state inside it that comes before its label
    is_named: NDArray[np.bool_]  # by state: the word that it is in, if any, has had its label

    @classmethod
    def of(cls, whole: Fst, markers: Numbers, vocabulary: Numbers) -> "SoundGraph":
        """`markers` are the labels that tell homophones apart, and are no sounds."""
        arcs = whole.arcs.at(np.isin(whole.arcs.written, np.append(vocabulary, 0), kind="table"))
        arcs = arcs._replace(heard=np.where(np.isin(arcs.heard, markers), 0, arcs.heard))
        loops, loop_costs = np.zeros(len(whole.finals), np.int32), np.zeros(arcs.heard.max() + 1, np.float32)
        own = arcs.at((arcs.source == arcs.target) & (arcs.written == 0))
        loops[own.source], loop_costs[own.heard] = own.heard, own.cost
        arcs = arcs.at((arcs.source != arcs.target) | (arcs.written > 0) | (arcs.heard != loops[arcs.source]))
        least = whole.finals.copy()  # is moved to the arcs that lead in, so that more cores are equal
        np.minimum.at(least, arcs.source, arcs.cost)
        least[np.isinf(least)] = 0
        arcs, finals = arcs._replace(cost=arcs.cost - least[arcs.source]), whole.finals - least
        _, firsts, cores = np.unique(_fingerprints(arcs, finals), return_index=True, return_inverse=True)
        arcs = arcs.at(firsts[cores[arcs.source]] == arcs.source)
        arcs = arcs._replace(source=cores[arcs.source], cost=arcs.cost + least[arcs.target]).by_source()
        fst = Fst(int(cores[whole.start]), finals[firsts], arcs._replace(target=cores[arcs.target]))
        is_named, routes = _routes(fst)
        is_used = is_named.copy()
        is_used[routes[1]] = True
        kept = is_used[fst.arcs.target]
        fst = fst._replace(arcs=fst.arcs.at(kept))
        return cls(fst, loops[arcs.target[kept]], int(loops[whole.start]), loop_costs, routes, is_named)

    @classmethod
    def read(cls, model: Path, vocabulary: Numbers) -> "SoundGraph":
        markers = np.array((model / "graph" / "disambig_tid.int").read_text().split(), np.int32)
        return cls.of(Fst.read(model / "graph" / "HCLr.fst"), markers, vocabulary)


def closure(seeds: Numbers, onward: Callable[[Numbers], Numbers]) -> Numbers:
    """All that can be reached, in order. `onward` is given each number once."""
    found = new = distinct(seeds)
    while len(new):
        reached = distinct(onward(new))
        places = found.searchsorted(reached)
        is_new = found.take(places, mode="clip") != reached
        found = np.insert(found, places[is_new], new := reached[is_new])
    return found


def distinct(numbers: Numbers) -> Numbers:
    """Many times quicker than `np.unique`, which hashes."""
    ordered = np.sort(numbers)
    return ordered.compress(np.diff(ordered, prepend=-1) != 0)


def _fingerprints(arcs: Arcs, finals: Costs) -> Numbers:
    """A number for each state, which those with the same arcs share."""

    def mixed(*columns: Numbers | Costs) -> Numbers:
        total = np.zeros(len(columns[0]), np.uint64)
        for column, mixer in zip(columns, _MIXERS, strict=False):
            total = (total + column.astype(np.float32).view(np.uint32) + np.uint64(1)) * mixer
            total ^= total >> np.uint64(29)
        return total

    prints = mixed(finals.round(4))
    np.add.at(prints, arcs.source, mixed(arcs.heard, arcs.written, arcs.cost.round(4), arcs.target))
    return prints


def _routes(fst: Fst) -> tuple[NDArray[np.bool_], tuple[Numbers, Numbers]]:
    """Walk back along the unlabelled arcs: from the ends of words, and then from each label."""
    plain, named = fst.arcs.at(fst.arcs.written == 0), fst.arcs.at(fst.arcs.written > 0)

    def back(arcs: Arcs, pairs: Numbers) -> Numbers:
        arcs = arcs.at(np.argsort(arcs.target))
        into = Groups(arcs.target, len(fst.finals))

        def earlier(new: Numbers) -> Numbers:
            owners, rows = into.of(new % PAIR)
            return (new - new % PAIR)[owners] + arcs.source[rows]

        return closure(pairs, earlier)

    is_named = np.zeros(len(fst.finals), bool)
    is_named[back(plain, np.flatnonzero(np.isfinite(fst.finals)))] = True
    named = named.at(~is_named[named.source])
    pairs = back(plain.at(~is_named[plain.source]), named.written.astype(np.int64) * PAIR + named.source)
    return is_named, np.divmod(pairs, PAIR)
