"""The second hearing of a first turn, and what noise takes from a confidence."""

from dataclasses import replace

import numpy as np
import pytest

import slu_stream
from slu_stream import Context, Frame, settled
from slu_stream.asr.engine import Decoder
from slu_stream.audio.suppression import suppressed
from slu_stream.frames import Heard
from slu_stream.streaming import rehearing
from slu_stream.streaming.drowning import discounted, masking_by

REQUEST = "show me flights from boston to denver"


@pytest.fixture(scope="module")
def flights(asr_model):
    return slu_stream.load("flights", asr_model=asr_model)


def finals(model, samples):
    listener = model.listen(context=Context(None), partials=False)
    return list(settled(e for e in listener.feed(samples) + listener.flush() if isinstance(e, Frame)))


@pytest.mark.parametrize("parts", [(0.5, REQUEST, 2.5, REQUEST, 1.0), (0.5, REQUEST)])
def test_only_a_first_turn_is_heard_again_and_the_clock_is_kept(flights, speech, monkeypatch, parts):
    samples, again, starts = speech(*parts), Decoder.again, []
    monkeypatch.setattr(rehearing, "_SURE", 0)
    once = finals(flights, samples)
    monkeypatch.setattr(rehearing, "_SURE", 2)
    monkeypatch.setattr(Decoder, "again", lambda *given: starts.append(given[1]) or again(*given))
    twice = finals(flights, samples)
    assert len(starts) == 1
    assert [frame.text for frame in twice] == [REQUEST] * parts.count(REQUEST)
    times = [[(frame.start, frame.end) for frame in frames] for frames in (once, twice)]
    assert np.allclose(*times, atol=0.1)


def test_noise_lowers_the_confidence_of_what_could_go_on_or_is_disputed(flights):
    frame = replace(flights.understand(REQUEST), confidence=0.99)
    agreed, disputed = (replace(frame, n_best=(Heard(frame.words, share),)) for share in (1.0, 0.3))
    assert discounted(disputed, masking_by(0.01), 0.0, 0.5) == disputed
    assert discounted(agreed, 1, 0.9, 0.5) == agreed
    assert discounted(agreed, 1, 0.1, 0.5).confidence < 0.9
    assert discounted(disputed, 1, 0.9, 0.5).confidence < 0.9
    weak = discounted(replace(disputed, confidence=0.6), 1, 0.0, 0.5)
    assert (weak.status, [doubt.kind for doubt in weak.doubts]) == ("unsure", ["low_confidence"])


def test_in_noise_every_doubtful_turn_is_heard_again_with_less_of_it(flights, speech, monkeypatch):
    clean = speech(2.0, REQUEST, 2.5, REQUEST, 1.5)
    noise, again, heard = (
        np.random.default_rng(0).normal(0, 0.35 * clean.std(), len(clean)),
        Decoder.again,
        [],
    )
    monkeypatch.setattr(rehearing, "_SURE", 2)
    monkeypatch.setattr(Decoder, "again", lambda *given: heard.append(given[2]) or again(*given))
    assert len(finals(flights, (clean + noise).astype(np.int16))) == len(heard) == 2
    assert all(samples[:4000].std() < 0.6 * noise.std() for samples in heard)


@pytest.mark.parametrize("length", [0, 1, 127, 16_001])
def test_suppression_leaves_sound_without_noise_as_it_was(length):
    burst = (8000 * np.sin(np.arange(length) / 3) * (np.arange(length) < 3000)).astype(np.int16)
    assert len(suppressed(burst)) == length
    assert length < 3000 or np.abs(suppressed(burst) - burst).max() <= 1
