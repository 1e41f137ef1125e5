from functools import cache
from itertools import product
from math import log

import kenlm
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.corpus import spans_of, tags_of
from slu_stream.labels import Labels
from slu_stream.taggers.recnn_network import EDGE, TYINGS, UNKNOWN, RecNN, Shape, matrix_name, matrix_names
from slu_stream.taggers.recnn_trigram import TagTrigram, Weights, estimate_arpa
from slu_stream.taggers.syntax.trees import Tree, project

LABELS = Labels(["city", "day"], [])
SEEN = [["O", "B-city", "I-city"], ["B-day", "O", "B-city"], ["O", "O", "B-city", "I-city", "B-day"], ["O"]]
ARPA = estimate_arpa(SEEN, LABELS.tags)
TRIGRAM = TagTrigram(ARPA, LABELS)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    (path := tmp_path_factory.mktemp("lm") / "tags.arpa").write_bytes(ARPA)
    return kenlm.Model(str(path))


def test_kenlm_reads_a_proper_distribution_after_every_history(model):
    for history in [(), *product(LABELS.tags), *product(LABELS.tags, repeat=2)]:
        start = model.score(" ".join(history), eos=False)
        going_on = [model.score(" ".join([*history, tag]), eos=False) for tag in [*LABELS.tags, "<unk>"]]
        total = sum(10 ** (score - start) for score in [*going_on, model.score(" ".join(history))])
        assert total == pytest.approx(1, abs=1e-4)


def test_what_was_seen_is_likelier(model):
    assert model.score("O B-city I-city") > model.score("O B-day I-day") + 1


@cache
def legal_paths(length):
    paths = product(LABELS.tags, repeat=length)
    return [path for path in paths if tags_of(spans_of(path), length) == list(path)]


@given(
    st.integers(0, 10**6), st.integers(1, 5), st.sampled_from([0, 0.4, 1, 2]), st.sampled_from([0, 0.3, 1])
)
def test_viterbi_finds_what_brute_force_does(model, seed, length, lm, prior):
    posteriors = np.log(np.random.default_rng(seed).dirichlet(np.ones(len(LABELS.tags)), length))

    def objective(path):
        own = sum(posteriors[at, LABELS.tags.index(tag)] for at, tag in enumerate(path))
        priors = sum(model.score(tag, bos=False, eos=False) for tag in path)
        return own + log(10) * (lm * model.score(" ".join(path)) - prior * priors)

    found = tuple(LABELS.tags[tag] for tag in TRIGRAM.viterbi(posteriors, Weights(lm, prior)))
    assert found in legal_paths(length)
    assert objective(found) == pytest.approx(max(map(objective, legal_paths(length))), abs=1e-4)


def test_a_narrow_search_is_still_legal():
    only_inside = np.log([[0.02, 0.01, 0.95, 0.01, 0.01]] * 2)
    assert TRIGRAM.viterbi(only_inside, Weights(1.0), width=1) == [0, 0]


def test_tag_names_may_hold_anything():
    labels = Labels(["ville d'arrivée", "ville"], [])
    trigram = TagTrigram(estimate_arpa([["B-ville d'arrivée"]] * 5, labels.tags), labels)
    assert trigram.viterbi(np.log(np.full((1, 5), 0.2)), Weights(1.0, 0.0)) == [1]


def by_the_book(network, tokens, tree):
    """The paper's equations, a node at a time and with whole matrices."""
    shape, size = network.shape, 3 * network.shape.word_size

    def number(names, name, first=1):
        return names.index(name) + first if name in names else first - 1

    def matrix(parent, child):
        index = number(shape.matrices, matrix_name(shape.tying, parent, child))
        return network.left[index].T @ network.right[index] + torch.diag(network.diagonal[index])

    ids = [EDGE, *(number(shape.words, token, UNKNOWN + 1) for token in tokens), EDGE]
    leaves = [network.vectors[ids[at : at + 3]].flatten() for at in range(len(tokens))]
    states = []
    for node, label in enumerate(tree.labels):
        children = [
            (tree.labels[child], states[child]) for child in range(node) if tree.parents[child] == node
        ]
        children = children or [("<word>", leaves[node])]
        total = sum(matrix(label, kind) @ state for kind, state in children)
        states.append(torch.tanh(total + network.bias[number(shape.types, label)]))
    paths = [torch.zeros(size)]
    for node, leaf in enumerate(leaves):
        paths.append(network.leaf_weights * leaf)
        while node >= 0:
            paths[-1] = (
                paths[-1] + network.path_weights[number(shape.types, tree.labels[node])] * states[node]
            )
            node = tree.parents[node]
    paths.append(torch.zeros(size))
    tags = torch.stack([network.tag_layer(torch.cat(paths[at : at + 3])) for at in range(len(tokens))])
    return tags, network.intent_layer(states[-1])


@pytest.mark.parametrize(("tying", "rank"), [*product(TYINGS, [1]), ("type", 0), ("type", 3)])
def test_batching_by_level_gives_the_papers_equations(treebank, tying, rank):
    sentences = [[row.form for row in treebank[0]], ["hello"], ["to", "boston", "please"]]
    trees = [project(treebank[0]), Tree(("UH", "ROOT"), (1, -1))]
    trees.append(Tree(("ADP", "PROPN", "UH", "PP", "ROOT"), (3, 3, 4, 4, -1)))
    matrices = sorted(set(matrix_names(tying, trees[0], 6)))
    torch.manual_seed(0)
    network = RecNN(Shape(sentences[0], sorted(set(trees[0].labels)), matrices, tying, rank, 4, 5, 2))
    for weight in network.parameters():
        torch.nn.init.normal_(weight, std=0.4)
    tags, roots = network(network.forest(sentences, trees))
    wanted_tags, wanted_roots = zip(*map(by_the_book, [network] * 3, sentences, trees), strict=True)
    torch.testing.assert_close(tags, torch.cat(wanted_tags))
    torch.testing.assert_close(roots, torch.stack(wanted_roots))
