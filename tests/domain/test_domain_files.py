import unicodedata
from collections import Counter
from pathlib import Path

import pytest

from slu_stream import values
from slu_stream.domain import read_domain, read_examples, read_slots
from slu_stream.slots import ListedValue, Slot

EXAMPLES = Path(__file__).parents[2] / "examples"


def fills(example):
    return [(s.name, " ".join(w.word for w in example.words[s.start : s.end])) for s in example.spans]


def texts(corpus):
    return {example.text for example in corpus.train}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_hotel_examples(language):
    corpus = read_domain(EXAMPLES / f"hotel-{language}.yaml", size=1500)
    assert (corpus.language, corpus.dev) == (language, ())
    assert 1450 < len(corpus.train) < 1550
    assert set(corpus.slots) == {"room", "guests", "arrival", "nights", "name", "extras", "confirm"}
    assert (corpus.required["book_room"], corpus.required["answer"]) == ((), ("confirm",))
    counts = Counter(example.intent for example in corpus.train)
    assert max(counts.values()) < 3.2 * min(counts.values())
    guests = {text for example in corpus.train for name, text in fills(example) if name == "guests"}
    assert {values.parse("number", text, lang=language) for text in guests} == set(range(1, 13))


def test_the_seed_decides_the_sample():
    first, again, other = (read_domain(EXAMPLES / "hotel-en.yaml", seed, 100) for seed in (1, 1, 2))
    assert first == again != other


def test_template_syntax(write):
    path = write("""
        intents:
          a: {templates: ["(x|y) [<b>]", "(p;q)", "night[s] \\\\(late\\\\)", "[please]"]}
        rules: {b: "z"}
    """)
    expected = {"x", "y", "x z", "y z", "p q", "q p", "night (late)", "nights (late)", "please"}
    assert texts(read_domain(path, size=200)) == expected


def test_slots_end_words(write):
    path = write("""
        language: fr-FR
        intents: {a: {templates: ["près d'{ville}, les {ville}s"]}}
        slots: {ville: [Orly Sud]}
    """)
    example = read_domain(path, size=1).train[0]
    assert example.text == "près d' Orly Sud , les Orly Suds"
    assert [span[1:] for span in example.spans] == [(2, 4, "Orly Sud"), (6, 8, "Orly Sud")]


def test_everything_is_seen_in_a_small_sample(write):
    path = write(f"""
        intents:
          a: {{templates: ["go [[[[[[[{{n}}]]]]]]]", "one", "two", "three"]}}
        slots:
          n: {{values: [{{value: k, say: [kay]}}, {", ".join(f"v{n}" for n in range(200))}]}}
    """)
    assert texts(read_domain(path, size=2)) >= {"one", "two", "three", "go kay", "go k"} | {
        f"go v{n}" for n in range(200)
    }


def test_a_vast_template_is_sampled(write):
    path = write(f"intents: {{a: {{templates: ['({';'.join(['(a|b|c|d)'] * 40)})']}}}}")
    assert len(texts(read_domain(path, size=50))) == 50


def test_required_multiple_and_lists(write):
    path = write("""
        intents:
          fly:
            templates: ["[from {city:origin}] to {city:goal} {1..9:row}", "({city:goal}|{port:goal}) <two>"]
          pack:
            examples: ["take [socks](item) and [a hat](item)"]
          either:
            templates: ["({seat}|at {seat})"]
            examples: ["anywhere"]
        rules: {two: "{meal} [{meal}]"}
        slots: {city: [Rome], port: [Dover], meal: [fish], seat: [aisle]}
    """)
    corpus = read_domain(path, size=100)
    assert corpus.required == {"fly": ("goal",), "pack": (), "either": ()}
    assert corpus.slots == {
        "origin": Slot(values=(ListedValue("Rome"),)),
        "goal": Slot(values=(ListedValue("Rome"), ListedValue("Dover"))),
        "row": Slot("number", min=1, max=9),
        "meal": Slot(values=(ListedValue("fish"),), multiple=True),
        "seat": Slot(values=(ListedValue("aisle"),)),
        "item": Slot(values=(ListedValue("socks"), ListedValue("a hat")), open=True, multiple=True),
    }
    assert corpus.train[0].text == "take socks and a hat"
    assert "take a hat and socks" in texts(corpus)


def test_a_range_keeps_its_step(write):
    path = write("""
        intents:
          a: {templates: ["{5..45,10:level}", "fan {0..20,10:speed}", "fan {30..60,15:speed}"]}
    """)
    corpus = read_domain(path, size=200)
    said = {text for example in corpus.train for name, text in fills(example) if name == "level"}
    assert {values.parse("number", text) for text in said} == {5, 15, 25, 35, 45}
    assert values.resolve(corpus.slots["level"], "fifteen").value == 15
    assert values.resolve(corpus.slots["level"], "twenty").impossible
    assert corpus.slots["speed"] == Slot("number", min=0, max=60, step=5)


def test_decomposed_accents_read_as_composed_ones(write):
    text = """
        language: fr
        intents:
          réserver:
            templates: ["<début> à {hôtel}"]
            examples: |
              - près de l'[Étoile](hôtel)
        rules: {début: "réservé[e]"}
        slots: {hôtel: [Étoile]}
    """
    composed = read_domain(write(text), size=9)
    assert read_domain(write(unicodedata.normalize("NFD", text)), size=9) == composed


def test_values_stay_as_written(write):
    path = write("""
        intents: {no: {templates: ["{on}"]}}
        slots: {on: {values: [no, on, 007, 12:30, 1.10, null, {value: off, say: false}]}}
    """)
    corpus = read_domain(path, size=20)
    assert texts(corpus) == {"no", "on", "007", "12:30", "1.10", "null", "off", "false"}
    assert corpus.train[0].intent == "no"
    assert corpus.slots["on"].values[-1] == ListedValue("off", ("false",))


def test_examples_extend_a_list(write, caplog):
    path = write("""
        intents: {a: {examples: ["[Twin](room)", "[two beds](room:twin)", "[suite](room)"]}}
        slots: {room: [twin], spare: [x]}
    """)
    room = Slot(values=(ListedValue("twin", ("two beds",)), ListedValue("suite")))
    assert read_domain(path, size=10).slots == {"room": room}
    assert "'suite' is not listed" in caplog.messages[0]
    assert caplog.messages[1].endswith("left out: spare")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files(tmp_path, encoding):
    path = tmp_path / "domain.yml"
    path.write_text("nlu:\n- intent: a\n  examples: |\n    - un [café](x)\n", encoding, newline="\r\n")
    assert [fills(example) for example in read_examples(path)] == [[("x", "café")]]


RASA = """
    version: "3.1"
    nlu:
    - intent: fly
      examples: |
        - from [NYC]{"entity": "city", "role": "from"} to [paris]{"entity": "city", "role": "to", "group": 1}
        # a comment
        - see [Frisco](city:San Francisco) (soon)
        - [2][{"entity": "seats", "value": 2}, {"entity": "other"}] for [Paris](city)
    - intent: greet
      metadata: {mood: fine}
      examples:
      - text: |
          hello there
        metadata: {}
    - synonym: New York
      examples: |
        - NYC
        - the big apple
    - lookup: city
      examples: |
        - Oslo
    - regex: code
      examples: |
        - \\d[0-9
    responses: {utter_hi: [{text: hi}]}
"""


def test_rasa(write):
    corpus = read_domain(write(RASA), size=100, language="fr")
    assert corpus.language == "fr"
    assert corpus.required == {"fly": (), "greet": ()}
    assert set(corpus.slots) == {"city", "city.from", "city.to", "seats"}
    assert corpus.slots["city.to"].open
    assert {item.value: item.say for item in corpus.slots["city.to"].values} == {
        "San Francisco": ("Frisco",),
        "New York": ("NYC", "the big apple"),
        "paris": (),
        "Oslo": (),
    }
    assert any(("city.from", "Oslo") in fills(example) for example in corpus.train)


def test_read_examples_gives_only_what_is_written(write):
    assert [(e.id, e.intent, e.text, fills(e)) for e in read_examples(write(RASA))] == [
        ("1", "fly", "from NYC to paris", [("city.from", "NYC"), ("city.to", "paris")]),
        ("2", "fly", "see Frisco (soon)", [("city", "Frisco")]),
        ("3", "fly", "2 for Paris", [("seats", "2"), ("city", "Paris")]),
        ("4", "greet", "hello there", []),
    ]


def test_slot_tables(write):
    path = write("""
        slots:
          return.date: {type: date, prefer: past}
          "*.date": {type: date, part_of: when}
    """)
    assert read_slots(path, ["depart.date", "return.date", "city"]) == {
        "depart.date": Slot("date", part_of="when"),
        "return.date": Slot("date", prefer="past"),
    }


def test_barista(shared):
    corpus = read_domain(shared / "barista" / "domain.yaml", size=500)
    assert corpus.required == {"orderDrink": ("coffeeDrink",)}
    assert not any(slot.multiple for slot in corpus.slots.values())
