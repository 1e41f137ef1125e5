"""Lists of items, read from a domain file's kinds with no tagger to help."""
# ruff: noqa: E501

from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.domain import read_domain
from slu_stream.frames import Hypothesis
from slu_stream.slots import Context
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.items import Catalogue
from slu_stream.understanding.pipeline import interpret
from slu_stream.understanding.resolver import Resolver
from slu_stream.understanding.words import begin

HERE = Path(__file__).parent
DOMAINS = {
    "noodles": HERE.parents[1] / "examples" / "takeaway-en.yaml",
    "pizzas": HERE / "items" / "pizzas.yaml",
    "crêpes": HERE / "items" / "crepes.yaml",
    "parts": HERE / "items" / "parts.yaml",
    "rasa": HERE / "items" / "nlu.yml",
}


@cache
def reader(domain):
    corpus = read_domain(DOMAINS[domain], size=50)
    slots = {span.name for example in corpus.train if example.intent == "order" for span in example.spans}
    words = corpus.wordings.words("order")
    catalogue = Catalogue("order", corpus.items["order"], sorted(slots), words, corpus.language)
    return catalogue, Resolver(corpus.slots, corpus.language)


def read(domain, text):
    catalogue, resolver = reader(domain)
    utterance = begin(Hypothesis.from_text(text), Context(), None, catalogue.lang, False).utterance
    return interpret(utterance, Prediction([], "order", 1.0, 1.0), resolver, (), catalogue)


def written(meaning):
    """Each item's values in the order spoken, with a sign for negated and extra ones, and then the rest."""
    items = {}
    for fill in meaning.fills:
        if not fill.reason or (fill.reason == "negated" and fill.item):
            sign = "-" * bool(fill.reason) + {"extra": "+", "without": "!"}.get(fill.name, "")
            items.setdefault(fill.item or 99, []).append(f"{sign}{fill.value}")
    return " | ".join(", ".join(values) for _, values in sorted(items.items()))


def table(text):
    rows = [line.strip() for line in text.strip().splitlines()]
    return [tuple(part.strip() for part in row.split("=")) for row in rows if row]


UNDERSTOOD = {
    "pizzas": """
        two large pizzas with ham and a small coke = 2, large, ham | small, coke
        a pizza and a coke = 1 | coke
        a large pepperoni a small ham three cokes and a sprite = large, pepperoni | small, ham | 3, coke | sprite
        i'll take a pizza with ham olives onions and extra cheese = ham, olives, onions, +cheese
        a ham and olive pizza with lots of cheese = ham, olives, +cheese
        a pizza that is large with more cheese on it = large, +cheese
        two pizzas a medium size = 2, medium
        a ham pizza sorry a large pizza and add olives = ham, large, olives
        a pizza with ham large coke and small sprite = ham | large, coke | small, sprite
        a large pizza and a coke and make it thin crust = large, thin crust | coke
        a veggie pizza and make it thin crust = veggie, thin crust
        a pizza with ham and a thin crust = ham, thin crust
        a ham pizza and a pepperoni = ham | pepperoni
        a ham pizza and an olive pizza both large = ham, large | olives, large
        a ham pizza and an olive pizza and make them large = ham, large | olives, large
        a ham pizza and two olive pizzas and make them large = ham | 2, olives, large
        a small pizza and a large pizza and put ham on both = small, ham | large, ham
        a small pizza and a large pizza and add ham and olives to the small one = small, ham, olives | large
        a ham pizza and an olive pizza and no onions on the first one = ham, -onions | olives
        a pizza and a coke and for the pizza i want ham = ham | coke
        a large coke and a small one = large, coke | coke, small
        one small and two large cokes = 1, small, coke | 2, large, coke
        two large pizzas one with ham and one with olives = large, 1, ham | large, 1, olives
        three cokes two large and one small = coke, 2, large | coke, 1, small
        two pizzas with ham and one with olives = 2, ham | 1, olives
        a couple of cokes and another pizza with ham = 2, coke | ham
        two more cokes please = 2, coke
        a pizza with ham and no olives or onions and a coke = ham, -olives, -onions | coke
        a pizza without ham and olives and a pizza with ham = 1, -ham, -olives | ham
        a pizza without ham and with olives = -ham, olives
        a pizza hold the onions extra cheese = -onions, +cheese
        a pizza but i don't want any ham on it and a coke = 1, -ham | coke
        a large pizza and a coke but no onions = large, -onions | coke
        a ham pizza and no coke = ham
        a small coke and a large pepperoni, actually make the coke a medium = coke, medium | large, pepperoni
        a small coke and a large pepperoni actually make the pepperoni a medium = small, coke | pepperoni, medium
        a small coke and a large pizza actually make the drink large = coke, large | large
        a small coke and a large pizza actually make it medium = small, coke | medium
        a small no a large coke and a pizza with ham = large, coke | ham
        two no three pizzas = 3
        two large cokes no sprites = 2, large, sprite
        two cokes and a ham pizza sorry make that three cokes = 3, coke | ham
        two cokes actually make that one = coke, 1
        a coke no a ham pizza = ham
        a ham pizza and a small coke change the coke to a sprite = ham | small, sprite
        a pizza with ham and olives no wait onions = ham, onions
        a pizza with ham and olives and a coke change the ham to onions = olives, onions | coke
        a pizza with ham actually add olives = ham, olives
        a pizza with ham oh wait and a coke = ham | coke
        a thin crust veggie pizza actually make it thick crust = veggie, thick crust
        a large ham pizza no a small olive pizza = small, olives
        a ham pizza and an olive pizza actually no ham = 1, -ham | olives
        a ham pizza and a coke actually forget the coke = ham
        a coke and a ham pizza and a sprite no not the pizza = coke | sprite
        two ham pizzas and two olive pizzas make the second one large = 2, ham | 2, olives, large
        a coke never mind a sprite = sprite
        a coke or rather a sprite = sprite
        a ham pizza and a coke that's everything = ham | coke
    """,
    "noodles": """
        two large spicy ramen with egg and tofu and some dumplings = 2, large, hot, ramen, egg, tofu | dumplings
        a sweet and sour chicken and two portions of spring rolls = sweet and sour chicken | 2, spring rolls
        a ramen bowl with no spring onions for delivery and a cola = ramen, -spring onions | cola | delivery
        a ramen and a cola for pickup no delivery = ramen | cola | delivery
        a pad thai and a green tea and make it mild = pad thai, mild | green tea
    """,
    "crêpes": """
        deux grandes crêpes au jambon et un petit cidre = 2, grande, jambon | 1, petite, cidre
        une crêpe avec du jambon des champignons et du fromage = 1, jambon, champignons, fromage
        une crêpe au fromage sans jambon ni champignons et deux cafés = 1, fromage, !jambon, !champignons | 2, café
        un petit cidre non un grand cidre = 1, grande, cidre
        une crêpe au jambon et un café et enlevez le café = 1, jambon
        un cidre et une crêpe et pas de jambon sur la crêpe = 1, cidre | 1, !jambon
    """,
    "parts": """
        three boxes of brass screws and twenty bolts = 3, brass, screws | 20, bolts
        two tickets to york from leeds and a ticket from york to bath = 2, York, Leeds | 1, York, Bath
        two adult and three child tickets from leeds to york = 2, adult, Leeds, York | 3, child, Leeds, York
    """,
    "rasa": """
        a large pizza with ham and olives a small pizza and a coke = large, ham, olives | small | coke
        a small coke and a large ham pizza actually make the coke large = coke, large | large, ham
    """,
}

DOUBTED = """
    a pizza with ham and kangaroo = unexplained_words
    a pizza with kangaroo and a coke = unexplained_words
    a milkshake and a pizza = unexplained_words
    a pizza and i'd like a milkshake = unexplained_words
    a pizza and two milkshakes = unexplained_words
    a gluten free pizza = unexplained_words
    a pizza with ham on half = unexplained_words
    a pizza half ham half olives = unexplained_words
    a pizza and a drink = unexplained_words
    a pizza and another = unexplained_words
    a pizza and an extra coke = unexplained_words
    a pizza and do you have a coke = unexplained_words
    a pizza and i'm allergic to onions = unexplained_words
    a pizza and take the ham off = unexplained_words
    a pizza and a coke no wait = unexplained_words
    a pizza with ham or olives = ambiguous_item
    a ham pizza and a veggie = ambiguous_item
    two pizzas and a coke each = unexplained_words
    a pizza we have coke = unexplained_words
    a pizza please no kangaroo = unexplained_words
    you have a large pizza = unexplained_words
    a pizza or a coke = ambiguous_item
    a pizza with no ham and olives = maybe_negated
    three large pizzas one without olives = ambiguous_item
    a small and a large ham pizza = ambiguous_item
    two large pizzas with ham and one with olives = ambiguous_item
    a ham pizza an olive pizza and a coke and make it thin crust = ambiguous_item
    a ham pizza and an olive pizza make the pizza large = ambiguous_item
    a ham pizza make the coke large = ambiguous_item
    a ham pizza and a coke change the coke = unfinished_repair
    a pizza and a coke with ham = foreign
    a coke with ham = incomplete_item
    extra cheese please = incomplete_item
    a large coke small = conflict
    i want to large pizzas = missing
    i want to large coke = missing
    i'd like to a large coke = missing
    fifty pizzas = invalid_value
    i don't want a pizza = negated_request
    a pizza and = unfinished
"""


@pytest.mark.parametrize(
    ("domain", "text", "expected"), [(name, *row) for name, rows in UNDERSTOOD.items() for row in table(rows)]
)
def test_each_value_finds_its_item(domain, text, expected):
    meaning = read(domain, text)
    assert (written(meaning), [doubt.because for doubt in meaning.doubts]) == (expected, [])


@pytest.mark.parametrize(("text", "kind"), table(DOUBTED))
def test_what_cannot_be_placed_is_doubted(text, kind):
    assert kind in [doubt.kind for doubt in read("pizzas", text).doubts]


def test_what_is_corrected_keeps_its_item():
    meaning = read("pizzas", "a small coke and a large pepperoni actually make the coke a medium")
    assert [(f.value, f.reason, f.item) for f in meaning.withdrawn] == [
        ("small", "corrected", 1),
        ("coke", "repeated", 1),
    ]
    assert meaning.concepts[-1].replaces == (1, 2) and meaning.items == ["drink", "pizza"]


def test_never_mind_at_the_end_cancels_all():
    meaning = read("pizzas", "a ham pizza and a coke oh never mind")
    assert meaning.cancelled and not meaning.concepts and not meaning.items


PIZZA = st.tuples(
    st.sampled_from([("two", "2"), ("three", "3"), ("a", None)]),
    st.sampled_from(["small", "large"]),
    st.lists(st.sampled_from(["ham", "olives", "onions", "cheese"]), unique=True),
).map(
    lambda drawn: (
        f"{drawn[0][0]} {drawn[1]} pizzas {'with ' * bool(drawn[2])}{' and '.join(drawn[2])}",
        ", ".join(filter(None, [drawn[0][1], drawn[1], *drawn[2]])),
    )
)
DRINK = st.sampled_from([("a coke", "coke"), ("small sprite", "small, sprite"), ("two cokes", "2, coke")])


@given(st.lists(st.tuples(st.sampled_from(["", "and", "plus", "and i'd like"]), PIZZA | DRINK), min_size=1))
def test_lists_have_any_length(drawn):
    meaning = read("pizzas", " ".join(f"{link} {text}" for link, (text, _) in drawn))
    assert (written(meaning), meaning.doubts) == (" | ".join(values for _, (_, values) in drawn), [])


WORDS = (
    "a the two one no not and or with without pizza pizzas coke large small ham olives thin crust extra make "
    "it actually on both first instead change to never mind forget uh, please kangaroo them of for drink"
)


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14))
def test_any_words_give_items_that_are_numbered_from_one(words):
    meaning = read("pizzas", " ".join(words))
    if meaning.gist is not None:
        assert {fill.item for fill in meaning.concepts} <= set(range(1, len(meaning.items) + 1))
        assert "kangaroo" not in words or meaning.doubts or words.index("kangaroo") in meaning.gist
