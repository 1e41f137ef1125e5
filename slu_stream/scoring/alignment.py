"""Minimum-edit alignment of two sequences. Every error count and error view comes from one of these."""

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein


class Edit(Enum):
    HIT = "equal"
    SUBSTITUTION = "replace"
    DELETION = "delete"
    INSERTION = "insert"


class AlignedPair(NamedTuple):
    edit: Edit
    reference: int | None  # a position in the reference; None for an insertion
    hypothesis: int | None  # None for a deletion


class Edits(NamedTuple):
    """How often each edit was needed."""

    hits: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0

    @classmethod
    def of(cls, steps: Iterable[AlignedPair]) -> "Edits":
        edits = [step.edit for step in steps]
        return cls(*map(edits.count, Edit))

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def reference(self) -> int:
        return self.hits + self.substitutions + self.deletions


def align(reference: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> list[AlignedPair]:
    """Each edit costs 1.

    >>> [step.edit.name for step in align(["from", "to"], ["from", "day", "to"])]
    ['HIT', 'INSERTION', 'HIT']
    """
    codes: dict[Hashable, int] = {}  # rapidfuzz compares hashes, which may collide; small numbers cannot
    left, right = ([codes.setdefault(item, len(codes)) for item in side] for side in (reference, hypothesis))
    steps = []
    for block in Levenshtein.opcodes(left, right):
        edit = Edit(block.tag)
        for offset in range(max(block.src_end - block.src_start, block.dest_end - block.dest_start)):
            source = None if edit is Edit.INSERTION else block.src_start + offset
            target = None if edit is Edit.DELETION else block.dest_start + offset
            steps.append(AlignedPair(edit, source, target))
    return steps
