from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.audio.blocks import BlockResampler
from slu_stream.audio.level import decibels
from slu_stream.errors import SluError

RATES = [8000, 11025, 16000, 22050, 44100, 48000]
NOISE = np.random.default_rng(0).integers(-32768, 32768, 6000, dtype=np.int16).tobytes()


def tone(hertz, rate):
    return (10000 * np.sin(2 * np.pi * hertz * np.arange(rate) / rate)).round().astype(np.int16)


def whole(resampler, *chunks):
    return [block for chunk in chunks for block in resampler.feed(chunk)] + resampler.flush()


@given(st.sampled_from(RATES), st.lists(st.integers(0, len(NOISE))))
def test_chunking_changes_nothing(rate, cuts):
    chunks = [NOISE[start:end] for start, end in pairwise([0, *sorted(cuts), len(NOISE)])]
    blocks = whole(BlockResampler(rate, 480), *chunks)
    assert [block.tobytes() for block in blocks] == [
        b.tobytes() for b in whole(BlockResampler(rate, 480), NOISE)
    ]
    assert {len(block) for block in blocks[:-1]} == {480}


@pytest.mark.parametrize("rate", RATES)
def test_pitch_level_and_length_are_kept(rate):
    samples = np.concatenate(whole(BlockResampler(rate, 480), tone(3000, rate)))
    assert len(samples) == 16000
    assert np.abs(np.fft.rfft(samples)).argmax() == 3000
    assert decibels(samples) == pytest.approx(decibels(tone(3000, rate)), abs=0.1)


def test_sound_too_high_for_16_khz_is_removed_not_folded():
    assert decibels(np.concatenate(whole(BlockResampler(48000, 480), tone(12000, 48000)))[500:-500]) < -80


def test_a_call_is_held_back_by_little():
    resampler, out = BlockResampler(8000, 16), 0
    for packet in range(1, 100):
        out += 16 * len(resampler.feed(bytes(320)))
        assert packet * 0.02 - out / 16000 < 0.035


@pytest.mark.parametrize("rate", [8000, 16000])
def test_a_flush_starts_afresh_even_after_half_a_sample(rate):
    resampler = BlockResampler(rate, 480)
    first = np.concatenate(whole(resampler, NOISE + b"x"))
    assert np.array_equal(np.concatenate(whole(resampler, NOISE)), first)
    assert resampler.flush() == []


@pytest.mark.parametrize("rate", [0, -8000, 16, 10**9, float("nan"), "8000", None, True])
def test_absurd_rates_are_refused(rate):
    with pytest.raises(SluError, match="sample rate"):
        BlockResampler(rate, 480)


@pytest.mark.parametrize(
    "audio",
    [np.zeros(8, np.float32), np.zeros(8), np.zeros(8, ">i2"), np.zeros((8, 2), np.int16), "text", [0, 1]],
)
def test_other_kinds_of_samples_are_refused(audio):
    with pytest.raises(SluError, match="audio must"):
        BlockResampler(16000, 480).feed(audio)


def test_one_channel_of_an_array_is_taken():
    stereo = np.arange(16, dtype=np.int16).reshape(8, 2)
    assert BlockResampler(16000, 8).feed(stereo[:, 1:])[0].tolist() == [1, 3, 5, 7, 9, 11, 13, 15]
