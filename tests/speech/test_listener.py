"""Synthetic speech through real Vosk."""

from datetime import datetime
from random import Random

import numpy as np
import pytest

import slu_stream
from recipes.speech import telephone
from slu_stream import Context, Frame, Pauses, settled
from slu_stream.batch import merged
from slu_stream.streaming import listener

REQUEST = "show me flights from boston to denver"
ROUTE = [("fromloc.city_name", "boston"), ("toloc.city_name", "denver")]


@pytest.fixture(scope="module")
def flights(asr_model):
    return slu_stream.load("flights", asr_model=asr_model)


def hear(model, samples, rate=16000, **options):
    stream = model.listen(rate, context=Context(now=None), **options)
    return stream.feed(samples.tobytes()) + stream.flush()


def finals(events):
    return [event for event in events if event.type == "final"]


def values(frame):
    return [(concept.name, concept.value) for concept in frame.concepts]


def test_partials_then_a_quick_final(flights, speech):
    samples = speech(0.5, REQUEST, 2.0)
    events = hear(flights, samples)
    [final], partials = finals(events), [event for event in events if event.type == "partial"]
    assert events[0].type == "speech_start" and events[-1] is final
    assert (final.status, values(final)) == ("ok", ROUTE)
    assert len({partial.text for partial in partials}) == len(partials) > 2
    assert final.start == pytest.approx(0.5, abs=0.15)
    assert final.end == pytest.approx(len(samples) / 16000 - 2, abs=0.15)
    assert final.at - final.end < 0.6


@pytest.mark.parametrize("rate", [16000, 8000])
def test_chunk_size_never_changes_the_events(flights, speech, rate):
    samples = speech(0.3, REQUEST, 0.9, "on friday", 0.3)
    samples = samples if rate == 16000 else telephone(samples)
    pcm, rng, stream, events, at = (
        samples.tobytes(),
        Random(0),
        flights.listen(rate, context=Context(now=None)),
        [],
        0,
    )
    while at < len(pcm):
        size = rng.choice((1, 7, 333, 4001))
        events += stream.feed(pcm[at : at + size])
        at += size
    assert events + stream.flush() == hear(flights, samples, rate)
    assert finals(events)


def test_a_hesitation_where_more_is_promised_stays_one_turn(flights, speech):
    [final] = finals(hear(flights, speech(0.3, "show me flights from boston to", 1.0, "denver", 2.0)))
    assert values(final) == ROUTE


def test_speech_after_an_early_close_amends_the_frame(flights, speech):
    events = hear(flights, speech(0.3, REQUEST, 0.9, "on friday", 2.0))
    first, second = finals(events)
    assert (first.amends, second.amends, second.start) == (
        None,
        first.id,
        pytest.approx(first.start, abs=0.1),
    )
    assert values(second) == [*ROUTE, ("depart_date.day_name", "friday")]
    assert list(settled(events)) == [second]


def test_an_amending_frame_covers_the_whole_turn_under_stock_vosk(asr_model, speech):
    model = slu_stream.load(asr_model=asr_model, graph=False)
    first, second = finals(hear(model, speech(0.3, REQUEST, 0.9, "show me flights to dallas", 2.0)))
    assert second.amends == first.id
    assert second.text.startswith(first.text) and second.text.endswith("dallas")


def test_the_caller_sets_the_pauses(flights, speech):
    [final] = finals(hear(flights, speech(0.3, REQUEST, 0.9, "on friday", 2.5), pauses=Pauses(short=1.6)))
    assert len(final.concepts) == 3 and final.at - final.end > 1.4


def test_turns_far_apart_keep_their_times_across_new_decoders(flights, speech, monkeypatch):
    monkeypatch.setattr(listener, "_DECODER_LIFE", 3)
    turn = speech(0.5, REQUEST, 3.0)
    frames = finals(hear(flights, np.tile(turn, 3)))
    assert [(frame.id, frame.amends, values(frame)) for frame in frames] == [
        (id, None, ROUTE) for id in "123"
    ]
    assert np.diff([frame.end for frame in frames]) == pytest.approx(len(turn) / 16000, abs=0.1)


@pytest.mark.parametrize("cap", [3.1, 3.5, 4])
def test_a_turn_is_capped_without_losing_words(flights, speech, cap):
    text = " ".join(["show me flights from boston to philadelphia"] * 4)
    frames = finals(hear(flights, speech(0.3, text, 2.0), pauses=Pauses(max_turn=cap)))
    assert len(frames) >= 3 and all(frame.end - frame.start <= cap + 0.7 for frame in frames)
    assert " ".join(frame.text for frame in frames) == text
    assert all(frame.status != "ok" and "cut_off" in frame.doubts for frame in frames)


def test_a_turn_that_is_cut_off_is_given_but_not_trusted(flights, speech):
    stream, samples = flights.listen(), speech(0.3, REQUEST, 0.1)
    [cut] = finals(stream.feed(samples) + stream.cut_off())
    assert (cut.status, cut.doubts, cut.audio_lost, values(cut)) == ("unsure", ("cut_off",), False, ROUTE)
    assert stream.cut_off() == []
    assert [frame.status for frame in finals(stream.feed(samples) + stream.flush())] == ["ok"]


def test_merged_turns_keep_their_doubts_and_their_context(flights, speech):
    context = Context(datetime(2027, 1, 4, 9))
    stream = flights.listen(context=context)
    stream.mark_lost()
    frames = finals(stream.feed(speech(0.3, REQUEST, 3.0, "on friday", 2.0)))
    whole = merged(flights, frames, "call", context)
    assert (len(frames), whole.text, whole.now) == (2, f"{REQUEST} on friday", context.now)
    assert (whole.status, whole.doubts, whole.audio_lost) == ("unsure", ("audio_lost",), True)


def test_phrases_are_favoured_under_the_general_graph(asr_model, speech):
    model, samples = slu_stream.load(asr_model=asr_model, graph=False), speech(0.3, "flower", 2.0)
    heard = [finals(hear(model, samples, phrases=[word]))[0].text for word in ("flour", "flower")]
    assert heard == ["flour", "flower"]


@pytest.mark.parametrize("loudness", [0, 300, 4000])
def test_silence_and_noise_give_only_no_input(flights, loudness):
    noise = np.random.default_rng(0).normal(0, loudness, 16000 * 7).astype(np.int16)
    assert [(event.type, round(event.at)) for event in hear(flights, noise)] == [("no_input", 5)]


def test_lost_audio_is_flagged_and_not_trusted(flights, speech):
    stream, samples = flights.listen(), speech(0.3, REQUEST, 2.0)
    stream.feed(samples[:16000])
    stream.mark_lost()
    [hurt], [whole] = finals(stream.feed(samples[16000:])), finals(stream.feed(samples))
    assert (hurt.audio_lost, hurt.status, whole.audio_lost, whole.status) == (True, "unsure", False, "ok")


def test_feeding_goes_on_after_a_flush(flights, speech):
    stream, samples = flights.listen(), speech(0.3, REQUEST, 0.1)
    first, second = (finals(stream.feed(samples) + stream.flush())[0] for _ in range(2))
    assert (second.id, second.amends, values(second)) == ("2", None, ROUTE)
    assert second.start - first.start == pytest.approx(len(samples) / 16000, abs=0.05)


def test_a_city_that_training_never_saw_is_heard(flights, speech):
    [frame] = settled(hear(flights, speech(0.3, "show me flights from boston to amsterdam", 2.0)))
    assert values(frame) == [ROUTE[0], ("toloc.city_name", "amsterdam")]


@pytest.mark.parametrize("voice", ["slt", "rms", "awb"])
def test_an_unlisted_city_is_not_bent_into_one_that_sounds_like_it(flights, speech, voice):
    [frame] = settled(hear(flights, speech(0.3, "flights from denver to austin", 2.0, voice=voice)))
    assert frame.status != "ok" or values(frame)[1] == ("toloc.city_name", "austin")


def test_stock_vosk_takes_the_same_path(asr_model, speech):
    events = hear(slu_stream.load(asr_model=asr_model, graph=False), speech(0.3, REQUEST, 2.0))
    assert [values(frame) for frame in settled(events)] == [ROUTE]
    assert isinstance(events[1], Frame)
