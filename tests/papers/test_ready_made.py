"""The published systems as they are shipped."""

import sys

import pytest
from rich.console import Console

import slu_stream
from slu_stream.batch import steps
from slu_stream.commands.workings_view import show_workings
from slu_stream.frames import Hypothesis

each_bundle = pytest.mark.parametrize("name", ["flights-attention", "flights-recnn"])


@each_bundle
def test_a_spoken_request_gets_its_values(name, speech, asr_model):
    audio = speech(0.3, "show me flights from boston to denver after six p m", 1)
    listener = slu_stream.load(name, asr_model=asr_model).listen()
    [frame] = [frame for step in steps(listener, [audio]) for frame in step.settled]
    assert (frame.status, frame.intent.name) == ("ok", "atis_flight")
    values = {concept.name: concept.value for concept in frame.concepts}
    assert [values[slot] for slot in ("toloc.city_name", "depart_time.time")] == ["denver", "18:00"]


@each_bundle
def test_what_is_no_request_of_theirs_is_not_ok(name):
    model = slu_stream.load(name)
    for text in ("play some jazz in the kitchen", "thank you", "my sister lives in denver"):
        assert model.understand(text).status != "ok", text
    assert "retracted" in model.understand("show me flights to denver oh no forget I asked").doubts


def test_the_recnn_draws_its_tree_without_kenlm(monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    explanation = slu_stream.load("flights-recnn").explain(Hypothesis.from_text("show fares to denver"))
    show_workings(console := Console(record=True, width=100), explanation.workings)
    drawn = console.export_text()
    assert "ROOT show fares to denver → atis_airfare" in drawn and "PP to denver → " in drawn
    assert "└── PROPN denver → B-toloc.city_name" in drawn
