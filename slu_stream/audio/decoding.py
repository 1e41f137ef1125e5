"""Any format, width and channel count that libsndfile knows, decoded bit by bit to mono 16-bit samples."""

import os
import re
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import soundfile
from numpy.typing import NDArray

from slu_stream.audio.blocks import Samples, check_rate, to_int16
from slu_stream.errors import InputError, SluError

CHUNK_SECONDS = 0.25
UNKNOWN_LENGTH = 0x7F000000
"""A header that gives this many bytes or more was written before the length was known."""

MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb]")

_UNKNOWN_FRAMES = 2**62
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
def decode(path: Path, name: str, channel: int | None) -> Iterator[Audio]:
    """The sound in a regular file, which messages call `name`."""
    with path.open("rb") as file, ExitStack() as stack:
        try:
            # soundfile cannot encode a name that is not text.
            sound = stack.enter_context(_Forward(str(path) if os.name == "nt" else os.fsencode(path)))
            seconds = sound.frames / sound.samplerate
            if sound.format == "MP3" and _seek_uncounted_mp3(file):
                sound = stack.enter_context(_through_pipe(file))
        except soundfile.LibsndfileError:
            raise InputError(name, None, _why_unreadable(file.read(12))) from None
        check_layout(name, sound.samplerate, sound.channels, channel)
        yield Audio(sound.samplerate, _chunks(sound, name, channel), seconds)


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


def cut_short(name: str, seconds: float, fault: str = "cut short") -> InputError:
    return InputError(name, None, f"the audio is {fault} at {seconds:.1f} s")


def _seek_uncounted_mp3(file: IO[bytes]) -> bool:
    """Go past tags and padding to an MP3's first frame. True if that frame does not give the length."""
    start = 0
    while (head := file.read(1 << 16)).startswith(b"ID3"):
        start += 10 + sum(byte << shift for byte, shift in zip(head[6:10], (21, 14, 7, 0), strict=False))
        file.seek(start)
    if not (frame := MP3_FRAME.search(head)):
        return False
    file.seek(start + frame.start())
    return not re.search(b"Xing|Info", head[frame.start() :][:48])


@contextmanager
def _through_pipe(file: IO[bytes]) -> Iterator[soundfile.SoundFile]:
    """Given a file, libsndfile guesses such an MP3's length from one frame, and stops at its guess."""
    reader, writer = os.pipe()

    def pour() -> None:
        with suppress(OSError), os.fdopen(writer, "wb") as pipe:
            shutil.copyfileobj(file, pipe)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(pour)
        with _Forward(reader) as sound:
            yield sound


def _why_unreadable(head: bytes) -> str:
    if not head:
        return "the file is empty"
    if head[4:8] == b"ftyp" or head.startswith(b"\x1aE\xdf\xa3"):
        return "MP4, M4A and WebM cannot be read; convert it first, as with: ffmpeg -i FILE out.wav"
    return "not audio that can be read (WAV, FLAC, OGG, MP3), or its header is damaged"


def _chunks(sound: soundfile.SoundFile, name: str, channel: int | None) -> Iterator[Samples]:
    size, done = round(sound.samplerate * CHUNK_SECONDS), 0
    try:
        while len(frames := sound.read(size, "float32", always_2d=True)):
            done += len(frames)
            yield mono(frames, channel)
    except soundfile.LibsndfileError:
        raise cut_short(name, done / sound.samplerate, "damaged or cut short") from None
    if done < sound.frames < _UNKNOWN_FRAMES or _logged_as_cut(sound.extra_info):
        raise cut_short(name, done / sound.samplerate)


def _logged_as_cut(log: str) -> bool:
    sizes = [(int(stated), int(found)) for stated, found in _SIZE_FAULT.findall(log)]
    return _OGG_FAULT in log or any(found < stated < UNKNOWN_LENGTH for stated, found in sizes)
