"""Phrase trees over spoken tokens, projected from dependencies or read from brackets."""

from collections.abc import Sequence
from typing import NamedTuple

from slu_stream.taggers.syntax.rows import ROOT, Row, depths

_PHRASES = {
    "NOUN": "NP", "PROPN": "NP", "PRON": "NP", "NUM": "NP", "DET": "NP", "SYM": "NP",
    "VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "INTJ": "INTJ",
}  # fmt: skip
# Dependents that stand outside their head's own phrase, from the inside out, and the phrase that they make.
_OUTER = (({"nsubj", "csubj", "expl"}, "S"), ({"case"}, "PP"), ({"mark"}, "SBAR"))
TOP = "ROOT"


class Tree(NamedTuple):
    """Nodes by number. Node `i` is the part of speech of token `i`, and phrases follow the tokens.

    Every node comes before its parent, so the last one is the root.
    """

    labels: tuple[str, ...]
    parents: tuple[int, ...]


class Builder:
    """Grows a tree from its leaves."""

    def __init__(self, leaves: Sequence[str]) -> None:
        self._labels = list(leaves)
        self._parents = [ROOT] * len(leaves)

    def join(self, label: str, children: Sequence[int]) -> int:
        """Add a phrase over `children`, and give its number."""
        for child in children:
            self._parents[child] = len(self._labels)
        self._labels.append(label)
        self._parents.append(ROOT)
        return len(self._labels) - 1

    def finish(self) -> Tree:
        """Put one root over every node that has no parent yet."""
        self.join(TOP, [node for node, parent in enumerate(self._parents) if parent == ROOT])
        return Tree(tuple(self._labels), tuple(self._parents))


def project(rows: Sequence[Row]) -> Tree:
    """The phrases that dependencies imply: a head and its dependents, then subject, preposition, conjunction.

    >>> rows = [Row("to", "to", "ADP", 1, "case"), Row("boston", "boston", "PROPN", -1, "root")]
    >>> project(rows)
    Tree(labels=('ADP', 'PROPN', 'NP', 'PP', 'ROOT'), parents=(3, 2, 3, 4, -1))
    """
    builder = Builder([row.pos for row in rows])
    depth = depths([row.head for row in rows])
    below: list[list[tuple[str, int]]] = [[] for _ in rows]  # each dependent's relation and whole phrase
    for index in sorted(range(len(rows)), key=lambda index: -depth[index]):
        row, node, dependents = rows[index], index, below[index]
        relation = row.relation.partition(":")[0]
        inner = [child for kind, child in dependents if not any(kind in kinds for kinds, _ in _OUTER)]
        label = _PHRASES.get(row.pos.partition("+")[0], "X")
        if inner or (label in ("NP", "VP") and relation not in ("det", "aux", "cop", "compound", "flat")):
            node = builder.join(label, [node, *inner])
        for kinds, label in _OUTER:
            if outer := [child for kind, child in dependents if kind in kinds]:
                node = builder.join(label, [node, *outer])
        if row.head != ROOT:
            below[row.head].append((relation, node))
    return builder.finish()
