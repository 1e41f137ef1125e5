"""A weighted transducer as arrays, and its bytes in OpenFst's `const` form."""

import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slu_stream.errors import SluError

Numbers = NDArray[np.integer]
Costs = NDArray[np.floating]

_MAGIC, _KIND, _HEADER = 2125659606, b"\x05\0\0\0const\x08\0\0\0standard", struct.Struct("<iiQqqq")
_STATE = np.dtype([("final", "<f4"), ("first", "<i4"), ("arcs", "<i4"), ("silent", "<i4"), ("mute", "<i4")])
_ARC = np.dtype([("heard", "<i4"), ("written", "<i4"), ("cost", "<f4"), ("target", "<i4")])


class Arcs(NamedTuple):
    """In parallel. Label 0 is nothing, and a cost is minus the log of a chance."""

    source: Numbers
    heard: Numbers
    written: Numbers
    cost: Costs
    target: Numbers

    def at(self, rows: Numbers | NDArray[np.bool_]) -> "Arcs":
        return Arcs._make(column[rows] for column in self)

    def by_source(self) -> "Arcs":
        return self.at(np.argsort(self.source, kind="stable"))

    @classmethod
    def joined(cls, *parts: "Arcs") -> "Arcs":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))


class Fst(NamedTuple):
    start: int
    finals: Costs  # of ending at each state
    arcs: Arcs  # in the order of their sources

    @classmethod
    def read(cls, path: Path) -> "Fst":
        """The one that a file is, or wraps, as one for looking ahead does."""
        data = path.read_bytes()
        try:
            at = data.index(_KIND, 0, 200) + len(_KIND)
            version, _, _, start, size, count = _HEADER.unpack_from(data, at)
            alignment = 16 if version == 1 else 1
            at += _HEADER.size + -(at + _HEADER.size) % alignment
            states = np.frombuffer(data, _STATE, size, at)
            arcs = np.frombuffer(data, _ARC, count, at + states.nbytes + -states.nbytes % alignment)
        except (struct.error, ValueError) as error:
            raise SluError(f"{path}: this file of the Vosk model is damaged") from error
        source = np.repeat(np.arange(size, dtype=np.int32), states["arcs"])
        return cls(start, states["final"], Arcs(source, *(arcs[name].copy() for name in Arcs._fields[1:])))

    def to_bytes(self) -> bytes:
        size, source = len(self.finals), self.arcs.source
        states, arcs = np.empty(size, _STATE), np.empty(len(source), _ARC)
        states["final"], states["arcs"] = self.finals, np.bincount(source, minlength=size)
        states["first"] = states["arcs"].cumsum() - states["arcs"]
        states["silent"] = np.bincount(source[self.arcs.heard == 0], minlength=size)
        states["mute"] = np.bincount(source[self.arcs.written == 0], minlength=size)
        for name in Arcs._fields[1:]:
            arcs[name] = getattr(self.arcs, name)
        header = _HEADER.pack(2, 0, 1, self.start, size, len(arcs))
        return b"".join([struct.pack("<i", _MAGIC), _KIND, header, states.data, arcs.data])


class Groups:
    """The rows of a sorted column of small numbers, by number."""

    def __init__(self, column: Numbers, size: int) -> None:
        self.counts = np.bincount(column, minlength=size)
        self._firsts = self.counts.cumsum() - self.counts

    def of(self, wanted: Numbers) -> tuple[Numbers, Numbers]:
        """For each row that holds a wanted number, that number's place in `wanted`, and the row."""
        return spread(self._firsts[wanted], self.counts[wanted])


def spread(firsts: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    """Ranges, laid end to end: which range each number is from, and the numbers.

    >>> [each.tolist() for each in spread(np.array([5, 9, 2]), np.array([2, 0, 1]))]
    [[0, 0, 2], [5, 6, 2]]
    """
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (firsts - counts.cumsum() + counts)[owners]
