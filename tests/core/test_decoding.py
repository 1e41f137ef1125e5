from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.labels import Labels, Mention
from slu_stream.taggers.consensus import vote
from slu_stream.taggers.decoding import Decoder, viterbi
from slu_stream.taggers.prediction import Prediction

LABELS = Labels(["a", "b"], ["x", "y"])


def best_by_brute_force(scores, transitions):
    def total(path):
        steps = zip((0, *path), path, strict=False)
        return sum(transitions[step] for step in steps) + scores[range(len(path)), path].sum()

    return list(max(product(range(scores.shape[1]), repeat=len(scores)), key=total))


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_viterbi_finds_the_best_path(seed, length):
    rng = np.random.default_rng(seed)
    scores, transitions = rng.normal(size=(length, 2, 5)), rng.normal(size=(5, 2, 5)) + LABELS.legal[:, None]
    for at, path in enumerate(viterbi(scores, transitions).T.tolist()):
        assert path == best_by_brute_force(scores[:, at], transitions[:, at])


@given(st.integers(0, 10**6), st.integers(1, 9), st.sampled_from([0.2, 1, 3]))
def test_leaving_tags_out_of_the_search_never_changes_its_result(seed, length, spread):
    rng, labels = np.random.default_rng(seed), Labels([f"slot{n}" for n in range(20)], [])
    transitions = np.float32(spread * rng.normal(size=(41, 41))) + labels.legal
    tags = np.float32(2e-4 + 0.7 * rng.dirichlet([rng.choice([0.02, 0.3])] * 41, size=(8, length)))
    readings = Decoder(labels, transitions).decode(tags, np.ones((8, 1), np.float32), np.ones(8, np.float32))
    for reading, row in zip(readings, tags, strict=True):
        path = viterbi(np.log(row + 1e-12)[:, None], transitions[:, None])[:, 0]
        assert labels.numbers(reading.mentions, length) == path.tolist()


@given(st.integers(0, 10**6), st.integers(1, 4), st.sampled_from([1, 3]))
def test_a_batch_is_decoded_to_the_best_legal_tags(seed, length, sharpness):
    tags = np.exp(sharpness * np.random.default_rng(seed).normal(size=(3, length, 5))).astype(np.float32)
    tags /= tags.sum(axis=2, keepdims=True)
    readings = Decoder(LABELS).decode(tags, np.float32([[0.2, 0.8]] * 3), np.ones(3, np.float32))
    for reading, row in zip(readings, tags, strict=True):
        assert LABELS.numbers(reading.mentions, length) == best_by_brute_force(np.log(row), LABELS.legal)
        assert reading.intent == "y"


def test_a_certain_inside_tag_cannot_start_a_concept():
    tags = np.float32([[[1, 0, 0, 0, 0], [0, 1e-5, 1, 0, 0]]])
    [reading] = Decoder(LABELS).decode(tags, np.float32([[1, 0]]), np.ones(1, np.float32))
    assert [mention[:3] for mention in reading.mentions] == [("a", 1, 2)]


def test_a_consensus_follows_the_majority():
    city, day = Mention("city", 0, 2, 0.9), Mention("day", 3, 4, 0.9)
    agreed = vote(
        [
            Prediction([city, day], "x", 0.6, 0.8),
            Prediction([city], "x", 0.6, 0.8),
            Prediction([Mention("city", 1, 2, 0.99)], "y", 0.99, 0.9),
        ]
    )
    assert ([mention[:3] for mention in agreed.mentions], agreed.intent) == ([("city", 0, 2)], "x")
    assert agreed.tags_probability < 0.5
