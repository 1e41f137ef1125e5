import io
import os
import sys
from contextlib import suppress

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from slu_stream.audio.files import open_audio, read_samples
from slu_stream.audio.level import decibels
from slu_stream.audio.streams import open_stream
from slu_stream.errors import InputError

TIME = np.arange(6 * 16000) / 16000
SWEEP = 0.4 * np.sin(2 * np.pi * (200 + 150 * TIME) * TIME)
PCM = (SWEEP * 32768).round().astype(np.int16)
ID3 = b"ID3\3\0\0\0\4\0\0" + bytes(1 << 16)
KINDS = [
    *[("WAV", subtype) for subtype in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE")],
    *[("WAV", subtype) for subtype in ("ULAW", "ALAW", "IMA_ADPCM")],
    ("WAVEX", "PCM_24"),
    ("FLAC", "PCM_24"),
    ("OGG", "VORBIS"),
    ("OGG", "OPUS"),
    ("MP3", "MPEG_LAYER_III"),
    ("AIFF", "PCM_16"),
    ("AU", "ULAW"),
]


def encoded(sound=PCM, format="WAV", subtype=None, rate=16000):
    soundfile.write(file := io.BytesIO(), sound, rate, subtype, format=format)
    return file.getvalue()


def muxed(folder, suffix, codec, sound=SWEEP, rate=16000, **options):
    """As FFmpeg writes it."""
    channels = np.atleast_2d(sound).astype(np.float32)
    layout = "mono" if len(channels) == 1 else "stereo"
    frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
    frame.rate, frame.pts = 16000, 0
    with av.open(path := folder / f"muxed{suffix}", "w", options=options) as file:
        track = file.add_stream(codec, rate, layout=layout, bit_rate=48000)
        file.mux([*track.encode(frame), *track.encode()])
    return path


class Trickle(io.RawIOBase):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, data, size):
        self.data, self.size = io.BytesIO(data), size

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[: self.size])


def piped(data, size=4097, **options):
    with open_stream(io.BufferedReader(Trickle(data, size)), "stdin", **options) as audio:
        return audio.rate, np.concatenate([PCM[:0], *audio.chunks])


@pytest.fixture
def saved(tmp_path):
    def saved(data, name="sound.wav"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return saved


@pytest.mark.parametrize(("format", "subtype"), KINDS)
def test_a_file_and_a_pipe_give_the_sound_that_was_saved(saved, format, subtype):
    data = encoded(SWEEP, format, subtype)
    samples = read_samples(saved(data))
    expected = soundfile.read(io.BytesIO(data))[0]
    assert 0 <= len(samples) - len(expected) <= 576 * (format == "MP3")
    assert np.abs(samples[: len(expected)] / 32768 - expected).max() < 1e-4
    assert np.corrcoef(samples[: len(SWEEP)], SWEEP)[0, 1] > 0.99
    assert np.array_equal(piped(data)[1], samples)


@pytest.mark.parametrize(
    ("suffix", "codec", "rate"),
    [
        (".m4a", "aac", 44100),
        (".m4a", "alac", 16000),
        (".mp4", "aac", 48000),
        (".aac", "aac", 16000),
        (".webm", "libopus", 48000),
        (".wma", "wmav2", 16000),
    ],
)
def test_what_phones_and_browsers_record(tmp_path, suffix, codec, rate):
    samples = read_samples(path := muxed(tmp_path, suffix, codec, rate=rate))
    assert len(samples) == pytest.approx(len(SWEEP), abs=2100)
    pitch = np.abs(np.fft.rfft(samples[46000:50000], 16000)).argmax()
    assert pitch == pytest.approx(200 + 300 * 3, abs=60)
    assert decibels(samples) == pytest.approx(decibels(PCM), abs=3)
    piped_rate, piped_samples = piped(path.read_bytes())
    assert len(piped_samples) / piped_rate == pytest.approx(len(samples) / 16000, abs=0.01)


def test_amr(saved):
    data = b"#!AMR\n" + (b"\x3c" + bytes(31)) * 50  # frames of 20 ms
    assert len(read_samples(saved(data, "call.amr"))) == 16000
    assert piped(data)[0] == 8000


def test_one_side_of_an_m4a(tmp_path):
    path = muxed(tmp_path, ".m4a", "alac", np.stack([0 * SWEEP, SWEEP]))
    assert not read_samples(path, 0).any()
    assert np.abs(read_samples(path, 1) - PCM).max() <= 1


@pytest.mark.parametrize(
    ("suffix", "codec", "options", "cause"),
    [
        (".m4a", "aac", {"movflags": "faststart"}, "cut short at 2"),
        (".m4a", "aac", {}, "header is damaged"),
        (".webm", "libopus", {}, "cut short at 2"),
    ],
)
def test_a_cut_container_says_so(tmp_path, suffix, codec, options, cause):
    path = muxed(tmp_path, suffix, codec, **options)
    os.truncate(path, int(path.stat().st_size * 0.45))
    with pytest.raises(InputError, match=cause):
        read_samples(path)


def test_a_video_is_heard_if_it_has_sound(tmp_path):
    for name in ("talk.mp4", "mute.mp4"):
        with av.open(muxed(tmp_path, ".m4a", "aac")) as sound, av.open(tmp_path / name, "w") as file:
            video = file.add_stream("mpeg4", 1, width=16, height=16)
            track = file.add_stream("aac", 16000, layout="mono") if name == "talk.mp4" else None
            for picture in [*(av.VideoFrame(16, 16, "yuv420p") for _ in range(9)), None]:
                file.mux(video.encode(picture))
            for frame in [*sound.decode(), None] if track else []:
                file.mux(track.encode(frame))
    assert len(read_samples(tmp_path / "talk.mp4")) == pytest.approx(len(SWEEP), abs=2100)
    with pytest.raises(InputError, match="no sound track"):
        read_samples(tmp_path / "mute.mp4")


def test_a_playlist_is_not_followed(saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(encoded(), "other.wav")
    with pytest.raises(InputError, match="not audio"):
        read_samples(saved(b"ffconcat version 1.0\nfile other.wav\n", "list.m4a"))


def test_mp3s_that_were_joined_with_their_tags(saved):
    one = b"ID3\3\0\0\0\0\0\x20" + bytes(32) + encoded(SWEEP, "MP3") + b"TAG" + bytes(125)
    assert len(read_samples(saved(one, "a.mp3"))) == pytest.approx(len(SWEEP), abs=1200)
    assert len(read_samples(saved(one * 2, "a.mp3"))) == pytest.approx(2 * len(SWEEP), abs=3000)


def test_tags_that_are_not_utf_8(saved):
    tags = b"ID3\3\0\0\0\0\0\x0f" + b"TIT2\0\0\0\5\0\0\3caf\xe9"
    assert len(read_samples(saved(tags + encoded(SWEEP, "MP3"), "a.mp3"))) >= len(SWEEP)


def test_an_inverted_channel_cancels_nothing(saved):
    data = encoded(np.stack([PCM, -PCM], axis=1))
    assert np.array_equal(read_samples(saved(data)), PCM)
    assert np.array_equal(piped(data)[1], PCM)


@pytest.mark.parametrize("bits", [16, 24, 32])
def test_floats_at_the_scale_of_integers(saved, bits):
    faint_start = np.concatenate([PCM[:8000] // 2000, PCM])
    assert np.array_equal(
        read_samples(saved(encoded(faint_start * 2.0 ** (bits - 16), subtype="FLOAT"))), faint_start
    )
    assert np.array_equal(piped(encoded(PCM * 2.0 ** (bits - 16), subtype="FLOAT"))[1], PCM)


def test_a_click_among_floats_leaves_their_scale_alone(saved):
    sound = np.concatenate([[30000.0], PCM / 32768])
    assert np.array_equal(read_samples(saved(encoded(sound, subtype="FLOAT")))[1:], PCM)


def test_channels_are_mixed_or_picked(saved):
    data = encoded(np.stack([PCM, np.zeros_like(PCM)], axis=1))
    path = saved(data)
    assert np.abs(read_samples(path) - PCM / 2).max() <= 0.5
    assert np.array_equal(read_samples(path, 0), PCM)
    assert np.array_equal(piped(data, channel=0)[1], PCM)
    assert not read_samples(path, 1).any()
    with pytest.raises(InputError, match="no channel 2: it has channels 0 to 1"):
        read_samples(path, 2)


def test_floats_out_of_range_are_clipped(saved):
    data = encoded(np.array([2.0, -np.inf, np.nan, 0.5]), subtype="FLOAT")
    assert read_samples(saved(data)).tolist() == [32767, -32768, 0, 16384]


@pytest.mark.parametrize("format", ["WAV", "FLAC", "OGG", "MP3", "AIFF", "AU", "W64", "RF64"])
def test_a_cut_file_gives_its_sound_and_then_says_so(saved, format):
    data = encoded(np.tile(PCM, 4), format)
    heard = []
    with open_audio(saved(data[: len(data) * 3 // 4])) as audio, pytest.raises(InputError, match="cut short"):
        heard.extend(audio.chunks)
    assert sum(map(len, heard)) > 2 * len(PCM)


def test_a_cut_pipe_says_so():
    with pytest.raises(InputError, match=r"stdin: the audio is cut short at 1\.0 s"):
        piped(encoded()[:32044])


@pytest.mark.parametrize("stated", [0, 0x7FFFF000, 0x80000000, 0xFFFFFFFF])
def test_a_header_written_before_the_length_was_known(saved, stated):
    data = bytearray(encoded())
    data[4:8], data[40:44] = min(stated + 36, 2**32 - 1).to_bytes(4, "little"), stated.to_bytes(4, "little")
    assert np.array_equal(read_samples(saved(data)), PCM)
    assert np.array_equal(piped(data)[1], PCM)


@pytest.mark.parametrize("tags", [b"", ID3, ID3 + bytes(100)], ids=["bare", "tagged", "padded"])
def test_an_mp3_without_a_length_is_read_to_its_end(saved, tags):
    """Its first frame is the largest, so a guess from that frame would be far too short."""
    loud = np.random.default_rng(0).uniform(-0.5, 0.5, 8000)
    data = encoded(np.concatenate([loud, SWEEP]), "MP3")
    data = tags + data[data.index(data[:2], data.index(b"Xing") + 150) :]
    assert len(read_samples(saved(data, "a.mp3"))) == len(piped(data)[1]) >= len(loud) + len(SWEEP)
    with open_audio(saved(data + data[len(tags) :] * 20, "a.mp3")) as audio:  # closed early, it does not hang
        assert len(next(audio.chunks))


def test_tags_after_piped_sound_are_not_sound_but_more_sound_is():
    assert np.array_equal(piped(encoded() + b"LIST\4\0\0\0INFO")[1], PCM)
    assert len(piped(encoded() + encoded())[1]) >= 2 * len(PCM)


@given(st.integers(1, 50), st.binary(max_size=60))
def test_raw_sound_is_kept_however_it_arrives(size, data):
    data = b"\0\0" + data
    rate, samples = piped(data, size, rate=8000)
    assert (rate, samples.tobytes()) == (8000, data[: len(data) // 2 * 2])


def test_raw_sound_that_starts_like_an_mp3_is_raw():
    assert np.array_equal(piped(b"\xff\xfb" + PCM.tobytes())[1][1:], PCM)


def test_a_piped_header_outranks_the_given_rate():
    assert piped(encoded(rate=8000), rate=44100)[0] == 8000


def test_a_raw_file_takes_the_given_rate(saved):
    with open_audio(saved(PCM.tobytes(), "call.raw"), rate=8000) as audio:
        assert audio.rate == 8000
        assert np.array_equal(np.concatenate(list(audio.chunks)), PCM)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only text in names")
def test_a_name_need_not_be_text(saved):
    assert np.array_equal(read_samples(saved(encoded(), os.fsdecode(b"caf\xe9.wav"))), PCM)


def test_a_file_with_no_sound_is_no_fault(saved):
    assert len(read_samples(saved(encoded(PCM[:0])))) == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"flights to boston\n", "not audio"),
        (encoded()[:20], "header is damaged"),
        (b"\0\0\0\x20ftypM4A " + bytes(99), "header is damaged"),
        (encoded(rate=100), "sample rate"),
    ],
    ids=["empty", "text", "header", "m4a", "rate"],
)
def test_what_cannot_be_read_is_named_with_its_cause(saved, data, cause):
    with pytest.raises(InputError, match=rf"sound\.wav: .*{cause}"):
        read_samples(saved(data))


@given(st.dictionaries(st.integers(0, 43), st.integers(0, 255), max_size=4), st.integers(0, 400))
def test_a_damaged_header_gives_sound_or_a_clear_error(damage, length):
    data = bytearray(encoded(PCM[:150]))
    for place, byte in damage.items():
        data[place] = byte
    with suppress(InputError):
        assert piped(bytes(data[:length]), rate=16000)[1].dtype == np.int16
