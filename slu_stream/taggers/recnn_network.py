"""The recursive network of Guo, Tur, Yih and Zweig (2014), run a level of every tree at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from slu_stream.taggers.syntax.trees import Tree

TYINGS = ("shared", "type", "pair")
EDGE, UNKNOWN = 0, 1  # word ids: beyond either end of the sentence, and never seen
_WORD = "<word>"  # the type of a leaf


@dataclass(frozen=True)
class Shape:
    """Everything that fixes the network's weights. A type or matrix that is not listed has the id 0."""

    words: list[str]
    types: list[str]
    matrices: list[str]
    tying: str
    rank: int
    word_size: int
    tags: int
    intents: int  # one more score follows theirs: that the sentence belongs to the domain


class Forest(NamedTuple):
    """A batch of trees. Nodes are ordered by depth, so that a level's parents are all in the level before."""

    words: Tensor  # each token's id, sentence after sentence
    neighbours: Tensor  # the previous, own and next token, from 1; 0 is the edge
    leaves: Tensor  # the node just above each token
    leaf_matrices: Tensor
    types: Tensor
    matrices: Tensor  # the matrix that takes each node to its parent
    parents: Tensor  # counted from the start of the level before
    places: Tensor  # where each node of each tree went
    levels: list[int]  # how many nodes each level has; the first holds the roots


def matrix_name(tying: str, parent: str, child: str) -> str:
    return {"shared": "", "type": parent, "pair": f"{parent} {child}"}[tying]


def matrix_names(tying: str, tree: Tree, length: int) -> list[str]:
    """The matrix above each node (the root's is never used), and then the one above each word."""
    labels = tree.labels
    above = [matrix_name(tying, labels[parent], labels[node]) for node, parent in enumerate(tree.parents)]
    return above + [matrix_name(tying, label, _WORD) for label in labels[:length]]


def _ids(names: Iterable[str], first: int) -> dict[str, int]:
    return {name: index for index, name in enumerate(names, first)}


class RecNN(nn.Module):
    def __init__(self, shape: Shape, dropout: nn.Module | None = None) -> None:
        super().__init__()
        self.shape = shape
        self._words, self._types = _ids(shape.words, UNKNOWN + 1), _ids(shape.types, 1)
        self._matrices = _ids(shape.matrices, 1)
        size, types, matrices = 3 * shape.word_size, len(shape.types) + 1, len(shape.matrices) + 1
        self.vectors = nn.Parameter(0.1 * torch.randn(len(shape.words) + 2, shape.word_size))
        self.left = nn.Parameter(0.02 * torch.randn(matrices, shape.rank, size))
        self.right = nn.Parameter(0.02 * torch.randn(matrices, shape.rank, size))
        self.diagonal = nn.Parameter(torch.full((matrices, size), 0.5))
        self.bias = nn.Parameter(torch.zeros(types, size))
        self.path_weights = nn.Parameter(torch.full((types, size), 0.1))
        self.leaf_weights = nn.Parameter(torch.ones(size))
        self.dropout = dropout or nn.Identity()
        self.tag_layer = nn.Linear(3 * size, shape.tags)
        self.intent_layer = nn.Linear(size, shape.intents + 1)

    def forest(self, sentences: Sequence[Sequence[str]], trees: Sequence[Tree]) -> Forest:
        words: list[int] = []
        leaves: list[int] = []
        leaf_matrices: list[int] = []
        neighbours: list[tuple[int, int, int]] = []
        nodes: list[tuple[int, int, int, int]] = []  # depth, type, matrix and parent
        for tokens, tree in zip(sentences, trees, strict=True):
            first, count = len(nodes), len(tree.labels)
            places = [EDGE, *range(len(words) + 1, len(words) + len(tokens) + 1), EDGE]
            neighbours += zip(places, places[1:], places[2:], strict=False)
            words += [self._words.get(token, UNKNOWN) for token in tokens]
            matrices = [
                self._matrices.get(name, 0) for name in matrix_names(self.shape.tying, tree, len(tokens))
            ]
            leaves += range(first, first + len(tokens))
            leaf_matrices += matrices[count:]
            depths = [0] * count
            for node in reversed(range(count - 1)):
                depths[node] = depths[tree.parents[node]] + 1
            for label, parent, depth, matrix in zip(
                tree.labels, tree.parents, depths, matrices, strict=False
            ):
                nodes.append((depth, self._types.get(label, 0), matrix, first + max(parent, 0)))
        table = np.array(nodes)
        order = np.argsort(table[:, 0], kind="stable")
        place = np.argsort(order)
        level, types, above, parents = table[order].T
        levels = np.bincount(level)
        parents = place[parents] - (np.cumsum(levels) - levels)[level - 1]
        arrays = (words, neighbours, place[leaves], leaf_matrices, types, above, parents, place)
        return Forest._make(
            [*(torch.from_numpy(np.array(array, np.int64)) for array in arrays), levels.tolist()]
        )

    def _weights(self, matrices: Tensor) -> list[Tensor]:
        return [weight.index_select(0, matrices) for weight in (self.left, self.right, self.diagonal)]

    def _upward(self, forest: Forest) -> tuple[Tensor, list[Tensor]]:
        """The leaves' vectors, and the nodes' by level."""
        vectors = self.vectors.index_select(0, nn.functional.pad(forest.words, (1, 0), value=EDGE))
        leaves = self.dropout(_windows(vectors, forest.neighbours))
        sums = self.bias.index_select(0, forest.types)
        sums = sums.index_add(0, forest.leaves, _times(leaves, *self._weights(forest.leaf_matrices)))
        parents = forest.parents.split(forest.levels)  # type: ignore[no-untyped-call]
        weights = list(
            zip(*(part.split(forest.levels) for part in self._weights(forest.matrices)), strict=True)  # type: ignore[no-untyped-call]
        )

        states = list(sums.split(forest.levels))  # type: ignore[no-untyped-call]
        for depth in reversed(range(1, len(states))):
            states[depth] = torch.tanh(states[depth])
            states[depth - 1] = states[depth - 1].index_add(
                0, parents[depth], _times(states[depth], *weights[depth])
            )
        states[0] = torch.tanh(states[0])
        return leaves, states

    def forward(self, forest: Forest) -> tuple[Tensor, Tensor]:
        """Tag scores for every token of the batch, and intent scores for every sentence."""
        leaves, states = self._upward(forest)
        parents = forest.parents.split(forest.levels)  # type: ignore[no-untyped-call]
        paths = list(
            (self.path_weights.index_select(0, forest.types) * torch.cat(states)).split(forest.levels)  # type: ignore[no-untyped-call]
        )
        for depth in range(1, len(paths)):
            paths[depth] = paths[depth] + paths[depth - 1].index_select(0, parents[depth])
        own = self.dropout(torch.cat(paths).index_select(0, forest.leaves) + self.leaf_weights * leaves)
        tags = self.tag_layer(_windows(nn.functional.pad(own, (0, 0, 1, 0)), forest.neighbours))
        return tags, self.intent_layer(self.dropout(states[0]))

    def phrase_scores(self, tokens: Sequence[str], tree: Tree) -> Tensor:
        """Each node's intent scores, were it the root's only child. Training reads no other node."""
        forest, top = self.forest([tokens], [tree]), tree.labels[-1]
        states = torch.cat(self._upward(forest)[1])[forest.places]
        above = [self._matrices.get(matrix_name(self.shape.tying, top, label), 0) for label in tree.labels]
        lifted = torch.tanh(_times(states, *self._weights(torch.tensor(above))) + self.bias[forest.types[0]])
        scores: Tensor = self.intent_layer(torch.cat((lifted[:-1], states[-1:])))
        return scores


def _windows(rows: Tensor, neighbours: Tensor) -> Tensor:
    """The previous, own and next row of each token, joined."""
    return rows.index_select(0, neighbours.flatten()).view(-1, 3 * rows.shape[1])


def _times(states: Tensor, left: Tensor, right: Tensor, diagonal: Tensor) -> Tensor:
    """`(U V + diag(D)) x` for each row, without ever forming the matrix."""
    return ((right * states[:, None]).sum(2, keepdim=True) * left).sum(1) + diagonal * states
