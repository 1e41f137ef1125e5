"""Names that Vosk lacks, with its real dictionary and decoder."""

import random

import pytest

import slu_stream
from slu_stream.asr.aliases import Aliases
from slu_stream.asr.engine import Engine
from slu_stream.asr.letter_sounds import LetterSounds
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.pronunciations import read_pronunciations
from slu_stream.asr.spelling import Spelling
from slu_stream.labels import Span
from slu_stream.slots import Context, ListedValue, Slot
from slu_stream.streaming.amending import settled

DEVICES = ["Roborock", "Zigbee hub", "SwitchBot", "WLED strip", "Kettlix", "Sonos", "lamp"]


@pytest.fixture(scope="module")
def aliases(asr_model):
    return Aliases(asr_model)


@pytest.fixture(scope="module")
def spelling(aliases):
    return Spelling(aliases.general.ids, "en", aliases)


@pytest.fixture(scope="module")
def engine(asr_model, aliases):
    ngrams = Ngrams.count([("start the lamp now".split(), [Span("device", 2, 3)], 30)], {})
    slots = {"device": Slot(values=tuple(map(ListedValue, DEVICES)))}
    return Engine.for_domain(asr_model, ngrams, slots, "en", aliases)


def slot(*values):
    return {"device": Slot(values=values)}


def test_the_dictionary_is_read_off_the_graph(asr_model, aliases):
    sounds = dict(read_pronunciations(asr_model, aliases.general.ids))
    assert sounds["knight"] == sounds["night"] != sounds["knit"]
    assert sounds["sunshine"] == sounds["sun"] + sounds["shine"]
    assert len(sounds) > 0.99 * len(aliases.general.ids)


def test_a_model_of_another_make_gives_no_dictionary(tmp_path):
    assert read_pronunciations(tmp_path, {"a": 1}) == []


def test_letter_sounds_are_learned_for_any_language():
    """French-like rules: two letters for one sound, a letter that depends on the next, and a silent end."""
    onsets = {"ch": b"S", "p": b"p", "r": b"R", "l": b"l", "t": b"t", "ph": b"f", "m": b"m"}
    vowels = {"ou": b"u", "é": b"e", "a": b"a", "i": b"i", "eau": b"o"}
    syllables = {o + v: a + b for o, a in onsets.items() for v, b in vowels.items()}
    syllables |= {"ca": b"ka", "cou": b"ku", "ci": b"si", "cé": b"se"}
    rng, words = random.Random(0), {}
    while len(words) < 2100:
        parts = rng.choices(list(syllables), k=3)
        words["".join(parts) + rng.choice(["", "", "s"])] = b"".join(map(syllables.get, parts))
    entries = list(words.items())
    guesses = LetterSounds(entries[100:]).guess([word for word, _ in entries[:100]])
    assert sum(each[0].sound == sound for each, (_, sound) in zip(guesses, entries, strict=False)) >= 97


@pytest.mark.parametrize(
    ("name", "way"),
    [
        ("SwitchBot", "switch bot"),
        ("ESPHome", "e s p home"),
        ("WLED", "w led"),
        ("ZHA", "z h a"),
        ("LED", "l e d"),
        ("LED", "led"),
        ("lightstrip", "light strip"),
    ],
)
def test_capitals_and_compounds_show_how_a_name_is_said(aliases, name, way):
    assert tuple(way.split()) in aliases.of([name])[name.lower()].ways


def test_any_name_in_the_alphabet_is_said_in_the_tables_words(aliases):
    rng = random.Random(0)
    names = {
        "".join(rng.choices("abcdefghijklmnopqrstuvwxyzaeioué", k=rng.randint(2, 12))) for _ in range(200)
    }
    found = aliases.of(names)
    assert len(found) >= 0.98 * len(names)
    assert {word for alias in found.values() for way in alias.ways for word in way} <= set(
        aliases.general.ids
    )


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("robo rock", "roborock"),
        ("zigbee hub", "zigbee hub"),
        ("switch bot", "switchbot"),
        ("double you led strip", "wled strip"),
    ],
)
def test_the_decoder_writes_the_name_itself(engine, speech, said, heard):
    words = engine.decoder().transcribe(speech(0.3, f"start the {said} now", 0.3))
    assert " ".join(word.word for word in words) == f"start the {heard} now"
    assert words[2].start == pytest.approx(words[1].end, abs=0.1)


@pytest.mark.parametrize(
    "text",
    ["where is the light switch", "start the kettle now", "start the robot now", "start the sauna now"],
)
def test_ordinary_words_are_not_taken_for_a_name(engine, speech, text):
    words = engine.decoder().transcribe(speech(0.3, text, 0.3))
    assert not {word.word for word in words} & {"switchbot", "kettlix", "roborock", "sonos"}


def test_a_say_that_sounds_like_the_name_replaces_its_alias_and_a_synonym_does_not(spelling):
    assert "kyriad" not in spelling.aliases(["kyriad"], slot(ListedValue("Kyriad", ("key ree add",))))
    assert "kyriad" in spelling.aliases([], slot(ListedValue("Kyriad", ("the cheap one",))))


def test_only_what_has_no_alias_is_reported(spelling):
    notice = spelling.notice(["unmutable"], slot(ListedValue("Zorblatt"), ListedValue("Лампа")))
    assert "cannot say: лампа." in notice


def test_added_names_and_a_callers_own_are_heard(hotel, asr_model, speech, caplog):
    model = slu_stream.load(hotel, asr_model=asr_model)
    model.add_values({"extras": ["Roborock", "Лампа"], "name": ["Jennair"]})

    def heard(text, **values):
        listener = model.listen(context=Context(values=values))
        [frame] = settled(listener.feed(speech(0.3, f"book a double room with {text}", 3.0)))
        return frame.status, frame.words[-1].word, frame.concepts[-1].value

    assert heard("robo rock") == ("ok", "roborock", "Roborock")
    assert heard("nano leaf", extras=["Nanoleaf"]) == ("ok", "nanoleaf", "Nanoleaf")
    assert heard("parking under the name jen air") == ("ok", "jennair", "Jennair")  # in an open slot
    assert "cannot say: лампа." in caplog.text
    assert model.understand("book a double room with a robot rock").status != "ok"
