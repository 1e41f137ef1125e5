"""What an application receives from the ready-made bundles."""

import json
import pickle
from dataclasses import replace
from datetime import datetime
from functools import cache

import pytest

import slu_stream
from slu_stream import Context, Hypothesis
from slu_stream.bundle import Bundle
from slu_stream.formats import read_hypotheses
from slu_stream.frames import Doubt
from slu_stream.taggers.loading import load_tagger
from slu_stream.understanding.pipeline import Understanding

NOW = datetime(2027, 1, 5, 9)
load = cache(slu_stream.load)


@pytest.mark.parametrize(
    ("model", "text", "time"),
    [
        ("assistant-en", "set an alarm for six in the morning", "06:00"),
        ("assistant-en", "set an alarm for nine in the evening", "21:00"),
        ("assistant-en", "set an alarm for eight tonight", "20:00"),
        ("assistant-en", "schedule a meeting with anna tomorrow at three", "15:00"),
        ("assistant-fr", "réveille-moi demain matin à six heures", "06:00"),
    ],
)
def test_a_settled_hour_is_ok(model, text, time):
    frame = slu_stream.load(model, threshold=0.3).understand(text, now=NOW)  # so that only a doubt stops it
    assert (frame.status, [c.value for c in frame.concepts if c.name == "time"]) == ("ok", [time])


@pytest.mark.parametrize(
    ("model", "text"),
    [("assistant-en", "wake me up at six"), ("assistant-fr", "réveille-moi à six heures")],
)
def test_a_bare_hour_is_unsure_with_both_readings(model, text):
    frame = load(model).understand(text)
    assert (frame.status, frame.doubts) == ("unsure", ("ambiguous_value:time",))
    assert set(frame.concepts[0].readings) == {"06:00", "18:00"}


def test_a_null_value_is_ok_only_for_want_of_a_clock():
    model = load("assistant-en")
    for now in (NOW, None):
        assert model.understand("will there be fog after sunset", now=now).doubts == ("unknown_value:time",)
    frame = model.understand("will there be fog tomorrow", now=None)
    assert (frame.status, frame.concepts[-1].value) == ("ok", None)


@pytest.mark.parametrize("marker", ["[unk]", "<unk>", "<UNK>", "[inaudible],"])
@pytest.mark.parametrize(
    "text", ["{} flights to boston", "flights {} to boston", "flights from boston to {}"]
)
def test_an_unheard_word_is_never_ok(marker, text):
    frame = load("flights").understand(text.format(marker))
    assert frame.status != "ok"
    assert "unheard_word" in frame.doubts


@pytest.mark.parametrize("marker", ["[noise]", "<sil>", "!SIL"])
def test_a_noise_is_no_word(marker):
    assert load("flights").understand(f"flights {marker} to boston").status == "ok"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "flights <unk> to boston [noise]"),
        ("a.json", json.dumps({"result": [{"word": w} for w in "flights [unk] to boston".split()]})),
        ("a.ctm", "".join(f"a 1 {at} 1 {w}\n" for at, w in enumerate("flights <unk> to boston".split()))),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n[door slams] flights [inaudible] to boston\n"),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<i>flights</i> <unk> to boston\n"),
    ],
)
def test_files_keep_unheard_words(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    [hypothesis] = read_hypotheses(tmp_path / name)
    assert len(hypothesis.words) == 4
    assert load("flights").understand(hypothesis).doubts == ("unheard_word",)


def test_an_answer_that_counts_something_else_goes_to_its_own_slot(hotel):
    for text, slot in (("two nights", "nights"), ("two adults", "guests"), ("two", "guests")):
        assert [(c.name, c.value) for c in load(hotel).understand(text, expect="guests").concepts] == [
            (slot, 2)
        ]


def test_no_value_is_joined_across_an_unheard_word(mean):
    assert mean("[twenty <unk> one](nights)").concepts[0].value is None
    assert not mean("[june](go.month) <unk> [third](go.day)").joined


def test_an_alternative_without_the_unheard_word_does_not_hide_it():
    first, second = (Hypothesis.from_text(text) for text in ("flights to [unk]", "flights to boston"))
    frame = load("flights").understand(replace(first, alternatives=(second.words,) * 3))
    assert frame.status != "ok"


def test_a_concept_that_its_intent_never_has_is_a_doubt():
    def doubts(**changes):
        bundle = Bundle("flights")
        bundle.manifest = replace(bundle.manifest, **changes)
        understanding = Understanding(bundle, load_tagger(bundle))
        return understanding.frames([Hypothesis.from_text("flights to boston on delta")], Context())[0].doubts

    own, foreign = {"toloc.city_name": 9}, ("foreign:airline_name",)
    alike = {"atis_flight": own, "other": {**own, "airline_name": 1}}
    unlike = {"atis_flight": own, "other": {"airline_name": 1}}
    assert doubts(uses=unlike) == foreign
    assert doubts(uses=alike) == ()
    assert doubts(uses=unlike, domains=dict.fromkeys(unlike, "travel")) == ()
    assert doubts(uses=alike, required={"atis_flight": ()}) == foreign  # from templates


@pytest.mark.parametrize(
    ("model", "text", "value"),
    [
        ("flights", "flights to boston on any carrier but delta", "delta"),
        ("assistant-en", "play any genre but jazz", "jazz"),
        ("assistant-en", "turn off all the lights but the kitchen", "kitchen"),
    ],
)
def test_an_exception_is_withdrawn(model, text, value):
    frame = load(model).understand(text)
    assert [(concept.text, concept.reason) for concept in frame.withdrawn] == [(value, "negated")]


def test_long_numeric_values_of_a_caller_are_found(mean):
    numbers = [" ".join(str(1000 + 7 * row + 13 * column) for column in range(8)) for row in range(1000)]
    for said in (numbers[500], " ".join(numbers[500].replace(" ", ""))):
        assert mean(f"[{said}](to.city)", values={"to.city": numbers}).concepts[0].value == numbers[500]


def test_a_doubt_is_a_plain_string_that_says_what_it_rests_on():
    frame = pickle.loads(pickle.dumps(load("flights").understand("flights to boston on february thirtieth")))
    doubt = frame.doubts[0]
    assert (doubt, doubt.kind, doubt.slot) == ("invalid_value:depart_date", "invalid_value", "depart_date")
    assert "february thirtieth" in doubt.because
    assert json.loads(json.dumps(frame.to_dict()))["doubts"][0] == doubt == Doubt(str(doubt))
