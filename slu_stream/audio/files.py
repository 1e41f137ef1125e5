"""Audio files of any format, width and channel count, read bit by bit as mono 16-bit samples."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
from numpy.typing import NDArray

from slu_stream.audio import RATE
from slu_stream.audio.blocks import Blocker, Samples, check_rate, to_int16
from slu_stream.errors import InputError, SluError

SUFFIXES = frozenset(
    ".wav .wave .flac .ogg .oga .opus .mp3 .aif .aiff .aifc .au .snd .caf .sph .w64 .rf64".split()
)
"""The endings of files that can be read. A file's format is told from its content."""

UNKNOWN_LENGTH = 0x7F000000
"""A header that gives this many bytes or more was written before the length was known."""

_CHUNK_SECONDS = 0.25
# libsndfile reads a cut file as far as it goes, and says so only in its log.
_SIZE_FAULT = re.compile(r"^ *(?:data|SSND|Data Size|riff|Riff size) *: (\d+) \(should be (\d+)\)", re.M)
_OGG_FAULT = "lacks an end-of-stream bit"


@dataclass(frozen=True, slots=True)
class Audio:
    rate: int
    chunks: Iterator[Samples]  # mono; a fault raises InputError after the sound that came before it
    seconds: float | None = None  # None for a stream, which ends when it ends


class _Forward(soundfile.SoundFile):  # type: ignore[misc]
    """soundfile seeks after every read of a seekable file, and each seek garbles some of an MP3."""

    def seekable(self) -> bool:
        return False


@contextmanager
def open_audio(path: str | PathLike[str], channel: int | None = None) -> Iterator[Audio]:
    """A file's sound: the channel with this number, from 0, or else all of them mixed."""
    try:
        file = Path(path).open("rb", buffering=0)  # noqa: SIM115
    except OSError as error:
        raise InputError(path, None, error.strerror or str(error)) from None
    with file, decode(file, str(path), channel) as audio:
        yield audio


@contextmanager
def decode(file: BinaryIO, name: str, channel: int | None) -> Iterator[Audio]:
    """The sound in an open file that can seek."""
    head = file.read(1 << 20)
    file.seek(0)
    try:
        sound = _Forward(file.fileno(), closefd=False)
    except soundfile.LibsndfileError:
        raise InputError(name, None, _why_unreadable(head)) from None
    with sound:
        check_layout(name, sound.samplerate, sound.channels, channel)
        # The length of an MP3 without a Xing or Info tag is a guess.
        exact = sound.format != "MP3" or b"Xing" in head or b"Info" in head
        yield Audio(sound.samplerate, _chunks(sound, name, channel, exact), sound.frames / sound.samplerate)


def read_samples(path: str | PathLike[str], channel: int | None = None) -> Samples:
    """A whole file at 16 kHz."""
    with open_audio(path, channel) as audio:
        blocker = Blocker(audio.rate, RATE)
        blocks = [block for chunk in audio.chunks for block in blocker.feed(chunk)] + blocker.flush()
    return np.concatenate(blocks) if blocks else np.zeros(0, np.int16)


def check_layout(name: str, rate: int, channels: int, channel: int | None) -> None:
    try:
        check_rate(rate)
    except SluError as error:
        raise InputError(name, None, str(error)) from None
    if channel is not None and not 0 <= channel < channels:
        have = "only channel 0" if channels == 1 else f"channels 0 to {channels - 1}"
        raise InputError(name, None, f"there is no channel {channel}: it has {have}")


def mono(frames: NDArray[np.float32], channel: int | None) -> Samples:
    """One channel of `frames`, or their mean, from the scale of -1 to 1."""
    sound = frames.mean(axis=1) if channel is None else frames[:, channel]
    return to_int16(np.nan_to_num(sound).clip(-1, 1) * 32768)


def _why_unreadable(head: bytes) -> str:
    if not head:
        return "the file is empty"
    if head[4:8] == b"ftyp" or head.startswith(b"\x1aE\xdf\xa3"):
        return "MP4, M4A and WebM cannot be read; convert it first, as with: ffmpeg -i FILE out.wav"
    return "not audio that can be read (WAV, FLAC, OGG, MP3), or its header is damaged"


def _chunks(sound: soundfile.SoundFile, name: str, channel: int | None, exact: bool) -> Iterator[Samples]:
    size, done = round(sound.samplerate * _CHUNK_SECONDS), 0
    try:
        while len(frames := sound.read(size, "float32", always_2d=True)):
            done += len(frames)
            yield mono(frames, channel)
    except soundfile.LibsndfileError:
        fault = "damaged or cut short"
    else:
        short = exact and done < sound.frames < 2**62  # libsndfile's "unknown" is its largest number
        if not (short or _logged_as_cut(sound.extra_info)):
            return
        fault = "cut short"
    raise InputError(name, None, f"the audio is {fault} at {done / sound.samplerate:.1f} s")


def _logged_as_cut(log: str) -> bool:
    sizes = [(int(stated), int(found)) for stated, found in _SIZE_FAULT.findall(log)]
    return _OGG_FAULT in log or any(found < stated < UNKNOWN_LENGTH for stated, found in sizes)
