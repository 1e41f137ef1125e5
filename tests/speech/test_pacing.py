from contextvars import copy_context

import pytest
import vosk

import slu_stream
from slu_stream.asr import engine
from slu_stream.frames import Hypothesis
from slu_stream.pacing import pacer
from slu_stream.slots import Context
from slu_stream.streaming import open_slots

RARE_NAME = "show me flights from boston to zanzibar"
FOREIGN = "put a repeating event on the calendar"


@pytest.fixture(scope="module")
def flights(asr_model):
    return slu_stream.load("flights", asr_model=asr_model)


def events_of(model, samples, **options):
    listener = model.listen(context=Context(None), **options)
    return listener.feed(samples) + listener.flush()


def paced(pace, work):
    return copy_context().run(lambda: (pacer.set(pace), work())[1])


def test_a_second_decoding_gives_way_after_each_step_and_hears_the_same(flights, speech, monkeypatch):
    samples, steps, accept = speech(0.3, RARE_NAME), [0], vosk.KaldiRecognizer.AcceptWaveform

    def counted(recogniser, pcm):
        steps[-1] += len(pcm) // 2
        return accept(recogniser, pcm)

    monkeypatch.setattr(vosk.KaldiRecognizer, "AcceptWaveform", counted)
    sliced = paced(lambda: steps.append(0), lambda: events_of(flights, samples))
    assert max(steps) == 3200 and sliced[-1].text == RARE_NAME
    monkeypatch.setattr(engine, "_STEP", len(samples))
    assert events_of(flights, samples) == sliced


def test_understanding_gives_way_for_each_entry_of_a_list(flights):
    calls, entries = (
        [],
        [Hypothesis.from_text(f"flights to {city}") for city in ("boston", "denver", "dallas")],
    )
    paced(lambda: calls.append(None), lambda: flights.understand_many(entries))
    assert len(calls) >= len(entries)


@pytest.mark.parametrize(
    ("text", "options", "is_decoded_again"),
    [
        (FOREIGN, {}, False),
        (FOREIGN, {"phrases": ["calendar"]}, True),
        (" ".join([FOREIGN] * 5), {"phrases": ["calendar"]}, False),
        ("marrakesh to tallahassee", {}, True),
    ],
)
def test_plainly_foreign_speech_is_decoded_once(
    flights, speech, monkeypatch, text, options, is_decoded_again
):
    asked = []
    monkeypatch.setattr(open_slots.OpenSlotDecoder, "_decode", lambda *span: asked.append(span) or [])
    final = events_of(flights, speech(0.3, text), partials=False, **options)[-1]
    assert (final.status, bool(asked)) == ("no_match", is_decoded_again)
