"""hassil's files as domain files. hassil itself says what each of their sentences means."""

import random
from itertools import islice
from pathlib import Path

import pytest
from hassil import Intents, RangeSlotList, TextSlotList, recognize_best
from hassil.sample import sample_sentence

import slu_stream
from slu_stream import SluError
from slu_stream.domain import is_domain, read_domain, read_sentences
from slu_stream.domain.hassil_files import reading
from slu_stream.formats.saved_frames import frame_of
from slu_stream.labels import Mention
from slu_stream.slots import Context
from slu_stream.streaming.amending import settled
from slu_stream.taggers.prediction import Prediction
from slu_stream.training.preparation import TrainingJob
from slu_stream.training.trainer import train

FOLDER = Path(__file__).parent / "custom_sentences"
NO_NAMES = {"name": TextSlotList.from_strings([])}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hassil") / "bundle"
    corpus = read_domain(FOLDER, size=300, language="en")
    train(TrainingJob(corpus, arch="compact", settings={"epochs": 1}), folder)
    return folder


@pytest.fixture
def model(bundle, asr_model):
    return slu_stream.load(bundle, asr_model=asr_model)


@pytest.fixture(scope="module")
def oracle():
    return Intents.from_files(sorted(FOLDER.glob("en/*.yaml")))


def meaning(frame):
    return frame.status, frame.intent.name, {concept.name: concept.value for concept in frame.concepts}


def sentences(oracle):
    rng = random.Random(0)
    lists = {
        **oracle.slot_lists,
        "name": TextSlotList.from_strings(["pump"]),
        "1..5": RangeSlotList("", 1, 5),
    }
    for block in (block for intent in oracle.intents.values() for block in intent.data):
        rules = {**oracle.expansion_rules, **block.expansion_rules}
        for template in block.sentences:
            said = list(islice(sample_sentence(template, lists | block.slot_lists, rules, "en"), 2000))
            for text in rng.sample(said, min(len(said), 12)):
                text = text.replace("{note}", rng.choice(["Buy 2 Pots", "stop the fans", "don't water"]))
                yield rng.choice(["{}", "{}", "Kindly {}.", "{}, jeeves"]).format(text)


@pytest.mark.parametrize("facts", [{}, {"area": "Potting Shed"}])
def test_what_hassil_matches_has_its_intent_and_slots(model, oracle, facts):
    matched = 0
    for text in sentences(oracle):
        if result := recognize_best(text, oracle, NO_NAMES, intent_context=facts):
            frame, matched = model.understand(text, Context(facts=facts)), matched + 1
            slots = {name: entity.value for name, entity in result.entities.items()}
            assert (text, *meaning(frame)) == (text, "ok", result.intent.name, slots)
            assert frame.intent.response == result.response
    assert matched > 120


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("um stop the fans in the t v corner", "Switch", {"kind": "fan", "state": False, "bay": {"row": 2}}),
        ("um water the tomatoes", "Switch", {"kind": "on", "litres": 2.5, "zones": [1, 2], "bay": 7}),
        ("um dim the lamps to half", "Lamps", {"level": 40}),
        ("um lower the heating by two", "Heat", {"change": -2}),
        ("um set the heating to twenty point five", "Heat", {"degrees": 20.5}),
        ("um open the shades", "Open", {"position": 100, "thing": "cover.shade"}),
        ("um open the roof hatch", "Open", {"thing": "hatch.roof"}),
        ("um add Two Pots to the diary", "Note", {"note": "Two Pots"}),
    ],
)
def test_spoken_forms_that_hassil_misses_mean_the_same(model, oracle, text, intent, slots):
    assert not recognize_best(text, oracle, NO_NAMES)
    assert repr(meaning(model.understand(text))) == repr(("ok", intent, slots))


def tagged(model, monkeypatch, text, label, *mentions, **context):
    """The frame of a paraphrase, were the tagger to read it so."""
    prediction = Prediction(tuple(Mention(*each, 1.0) for each in mentions), label, 1.0, 1.0)
    monkeypatch.setattr(model._understanding.tagger, "read", lambda said: [prediction] * len(said))
    return model.understand(text, Context(**context))


def test_a_paraphrase_has_the_fixed_slots_and_the_reply(model, monkeypatch):
    frame = tagged(
        model, monkeypatch, "blow air on tomatoes", 'Switch (kind: "fan", state: true)', ("bay", 3, 4)
    )
    assert meaning(frame)[1:] == ("Switch", {"kind": "fan", "state": True, "bay": 7})
    assert (frame.concepts[0].text, frame.concepts[0].span) == ("", (0, 0))
    assert (frame.intent.response, frame.intent.reply) == ("started", "Started the {{ slots.kind }}")
    assert frame_of(frame.to_dict(), 1).intent == frame.intent


def test_a_paraphrase_keeps_to_the_lists_and_the_context(model, monkeypatch):
    assert (
        "invalid_value:thing"
        in tagged(model, monkeypatch, "lift side door", "Open (position: 100)", ("thing", 1, 3)).doubts
    )
    assert (
        "invalid_value:degrees"
        in tagged(model, monkeypatch, "heat 20.3", "Heat (no fixed slots)", ("degrees", 1, 4)).doubts
    )
    here = tagged(model, monkeypatch, "more light", "Lamps (area from context)", facts={"area": "Shed"})
    assert meaning(here)[2] == {"area": "Shed"}


@pytest.mark.parametrize("number", ["2", "two"])
def test_a_ranges_whole_number_is_an_integer(model, number):
    assert repr(meaning(model.understand(f"lower the heating by {number}"))[2]) == "{'change': -2}"


def test_a_sentence_without_the_context_that_it_needs_is_not_ok(model):
    frame = model.understand("lights on")
    assert (frame.status, frame.intent.name, frame.doubts) == ("unsure", "Lamps", ("missing:area",))


def test_intents_have_the_files_names(model):
    assert model.intents == ["Heat", "Lamps", "Note", "Open", "Play", "Switch"]
    assert model.understand("stop the fans", Context(intents=["Switch"])).status == "ok"
    assert "unexpected_intent" in model.understand("stop the fans", Context(intents=["Heat"])).doubts


def test_a_homes_names_are_added_later_and_beat_a_wildcard(model):
    assert not model.slots["name"].values
    assert not model.slots["note"].values
    model.add_values({"name": ["Shed Radio"]})
    frame = model.understand("play Blue Train on the shed radio")
    assert meaning(frame) == ("ok", "Play", {"song": "Blue Train", "name": "Shed Radio"})


def test_fixed_slots_come_through_a_listener(model, speech):
    listener = model.listen()
    [frame] = settled(listener.feed(speech(0.3, "stop the fans in the north wing", 2.5)))
    assert meaning(frame) == ("ok", "Switch", {"kind": "fan", "state": False, "bay": "north wing"})


def test_a_folder_with_several_languages_needs_one_named():
    assert is_domain(FOLDER) and is_domain(FOLDER / "en") and is_domain(FOLDER / "fr" / "serre.yaml")
    assert read_sentences(FOLDER, "en")["lists"]["note"] == {"wildcard": True}
    with pytest.raises(SluError, match="files in en and fr; choose with --language"):
        read_domain(FOLDER)


def test_home_assistants_own_rules_are_used_if_they_are_installed(monkeypatch):
    pytest.importorskip("home_assistant_intents")
    assert any(" le " in example.text for example in read_domain(FOLDER / "fr", size=50).train)
    monkeypatch.setattr(reading, "find_spec", lambda name: None)
    with pytest.raises(
        SluError, match=r"serre.yaml:5: unknown rule 'le'.*pip install home-assistant-intents"
    ):
        read_domain(FOLDER / "fr")


def test_yaml_merges_and_stray_keys_are_read_as_hassil_reads_them(write, caplog):
    path = write("""
        intents:
          Go:
            data:
              - &usual {sentences: [go], slots: {fast: on, far: "on", gear: 010}}
              - {<<: *usual, sentences: [run], slot: {x: 1}}
    """)
    blocks = read_domain(path, size=10).hassil["intents"]["Go"]["data"]
    assert [block["slots"] for block in blocks] == [{"fast": True, "far": "on", "gear": 8}] * 2
    assert "domain.yaml:5: 'slot' is ignored; did you mean 'slots'?" in caplog.text


@pytest.mark.parametrize(
    ("sentence", "rest", "message"),
    [
        ("go {plase}", "lists: {place: {values: [home]}}", "3: unknown list 'plase'; did you mean 'place'?"),
        ("go <quikly>", "expansion_rules: {quickly: fast}", "3: unknown rule 'quikly'; did you mean"),
        ("go <a>", "expansion_rules: {a: x <b>, b: y <a>}", "4: <a> uses itself"),
        ("go (home", "", "3: the '(' in '(home' is not closed"),
        ("go {9..1:far}", "", "3: write the range"),
        ("go {far}", "lists: {far: {range: {from: 9, to: 1}}}", "4: 'from' 9 is above 'to' 1"),
        ("go {far}", "lists: {far: {range: {from: 1}}}", "4: 'to:' is missing"),
        ("go {far}", "lists: {far: {range: {from: 1, to: 2, fractions: half}}}", "4: unknown fraction"),
        ("go {far}", "lists: {far: {}}", "4: a list needs"),
        ("go {far}", "lists: {far: {values: [{out: 1}]}}", "4: 'in:' is missing"),
        ("go {far}", "lists: {far: {values: [{in: '[a'}]}}", "4: the '[' in '[a' is not closed"),
        ("go {far}", "lists: {far: {values: ['?']}}", "3: no value of the list 'far' has any words"),
        ("go", "language: de", "4: unknown language 'de'"),
    ],
)
def test_a_mistake_is_reported_with_its_line(write, sentence, rest, message):
    with pytest.raises(SluError) as caught:
        read_domain(write(f'intents:\n  Go:\n    data: [{{sentences: ["{sentence}"]}}]\n{rest}\n'))
    assert f"domain.yaml:{message}" in str(caught.value)
