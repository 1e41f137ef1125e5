"""French graphs, against a word table shaped like that of Vosk's French model."""

import pytest

from slu_stream.asr.general import GeneralModel
from slu_stream.asr.graph import domain_graph
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.spelling import Spelling
from slu_stream.labels import Span
from slu_stream.languages import tokenise
from slu_stream.slots import ListedValue, Slot

TABLE = """j'ai ai un rendez-vous à l'hôtel hôtel jusqu'à demain pars je d'avignon avignon orgon
d'orange aix-en-provence l'isle-adam avez-vous des œufs pour vingt-deux deux personnes
m'avez-vous appelé""".split()
SLOTS = {
    "town": Slot(values=tuple(map(ListedValue, ["Avignon", "Orgon", "Aix-en-Provence", "L'Isle-Adam"]))),
    "guests": Slot("number", min=1, max=30),
}


def example(before, slot=None, value="", after=""):
    head, middle, tail = (tokenise(text, "fr") for text in (before, value, after))
    return head + middle + tail, [Span(slot, len(head), len(head + middle))] if slot else [], 5


NGRAMS = Ngrams.count(
    [
        example("j'ai un rendez-vous à l'hôtel jusqu'à demain"),
        example("je pars d'", "town", "Avignon"),
        example("je pars à", "town", "Avignon", "demain"),
        example("avez-vous des œufs pour", "guests", "2", "personnes"),
        example("m'avez-vous appelé"),
    ],
    {},
)


def chance(graph, words):
    """Of the likeliest path that says these words."""

    def onward(state, rest):
        ways = [graph.finals.get(state, 0) * (not rest)]
        for word, probability, target in graph.arcs.get(state, ()):
            if not word or rest[:1] == [word]:
                ways.append(probability * onward(target, rest[bool(word) :]))
        return max(ways)

    return onward(next(iter(graph.arcs)), words)


@pytest.fixture(scope="module")
def graph():
    table = GeneralModel.of_table({word: number for number, word in enumerate(TABLE, 1)})
    return domain_graph(NGRAMS, SLOTS, "fr", table)


@pytest.mark.parametrize(
    "text",
    [
        "j'ai un rendez-vous à l'hôtel jusqu'à demain",
        "je pars d'avignon",
        "je pars à aix-en-provence demain",
        "je pars à l'isle-adam demain",
        "avez-vous des œufs pour vingt-deux personnes",
        "m'avez-vous appelé",
        "je pars orgon",  # the table has no "d'orgon"
    ],
)
def test_sentences_are_spelled_as_the_table_does(graph, text):
    assert chance(graph, text.split()) > 1e-4


def test_the_graph_holds_only_the_tables_words(graph):
    assert {word for arcs in graph.arcs.values() for word, _, _ in arcs} <= {"", *TABLE}


def test_an_elided_word_is_not_reported_as_unsayable():
    notice = Spelling(TABLE, "fr").notice(tokenise("j'ai un rendez-vous à Zorbec", "fr"), {})
    assert "cannot say: zorbec." in notice
