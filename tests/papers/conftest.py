"""A made-up treebank and corpus, and real Stanza models trained on them in seconds."""

from itertools import permutations

import pytest

from slu_stream.corpus import Corpus, Example
from slu_stream.frames import Word
from slu_stream.labels import Span
from slu_stream.taggers.syntax.rows import Row

CITIES = ("boston", "denver", "dallas", "atlanta", "seattle", "miami")
OPENINGS = {"find": ("flights", "flight"), "check": ("fares", "airfare")}


def sentence(verb, origin, goal, swapped):
    """The dependency rows, concepts and intent of a sentence like "find flights from boston to denver"."""
    noun, intent = OPENINGS[verb]
    legs = [("from", origin, "origin"), ("to", goal, "goal")][:: -1 if swapped else 1]
    rows = [Row(verb, verb, "VERB", -1, "root"), Row(noun, noun[:-1], "NOUN", 0, "obj")]
    spans = []
    for preposition, city, slot in legs:
        rows.append(Row(preposition, preposition, "ADP", len(rows) + 1, "case"))
        spans.append(Span(slot, len(rows), len(rows) + 1))
        rows.append(Row(city, city, "PROPN", 1, "nmod"))
    return tuple(rows), tuple(spans), intent


SENTENCES = [
    sentence(verb, origin, goal, swapped)
    for origin, goal in permutations(CITIES, 2)
    for verb in OPENINGS
    for swapped in (False, True)
]


@pytest.fixture(scope="session")
def treebank():
    return [rows for rows, _, _ in SENTENCES]


@pytest.fixture(scope="session")
def corpus():
    examples = [
        Example(str(number), tuple(Word(row.form) for row in rows), spans, intent, f"{intent}s")
        for number, (rows, spans, intent) in enumerate(SENTENCES)
    ]
    return Corpus([example for example in examples if int(example.id) % 7], examples[::7])


@pytest.fixture(scope="session")
def parser(treebank, tmp_path_factory):
    """A folder of small English models."""
    from recipes.parsers import train

    folder = tmp_path_factory.mktemp("parsers") / "en"
    train(treebank, treebank[::9], "en", folder, steps=100, width=32)
    return folder


@pytest.fixture(autouse=True)
def no_ambient_parser(monkeypatch):
    monkeypatch.delenv("SLU_STREAM_PARSER", raising=False)
