"""Audio from a pipe. Raw PCM and plain WAV are decoded as they arrive, and other formats once they end."""

import io
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import soundfile

from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.audio.decoding import UNKNOWN_LENGTH, Audio, check_layout, cut_short, decode
from slu_stream.audio.mixing import Mixer
from slu_stream.errors import InputError

log = logging.getLogger("slu_stream")

_READ_BYTES = 8192
_MAX_HEADER_BYTES = 1 << 24
_CONTAINER = re.compile(
    rb"RIF[FX]|RF64|riff|fLaC|OggS|ID3[\2-\4]|FORM|\.snd|caff|NIST|....ftyp|\x1aE\xdf\xa3|#!AMR|0&\xb2u",
    re.DOTALL,
)
_MPEG_FRAME = re.compile(rb"\xff[\xe2\xe3\xf1\xf2\xf3\xf9\xfa\xfb]")
_TAGS = re.compile(rb"\0?(?!RIFF)[A-Za-z_][\w ]{3}")  # the name of a chunk that follows a WAV's sound
_SAMPLE_BYTES = {"PCM_U8": 1, "PCM_16": 2, "PCM_24": 3, "PCM_32": 4, "FLOAT": 4, "DOUBLE": 8}
_SAMPLE_BYTES |= {"ALAW": 1, "ULAW": 1}


@dataclass(frozen=True, slots=True)
class _Layout:
    rate: int
    channels: int = 1
    subtype: str = "PCM_16"
    stated_bytes: int = 0  # how much sound the header promises; 0 if it does not know

    @property
    def frame_bytes(self) -> int:
        return self.channels * _SAMPLE_BYTES[self.subtype]


@contextmanager
def open_stream(
    stream: io.BufferedIOBase, name: str, channel: int | None = None, rate: int | None = None
) -> Iterator[Audio]:
    """The sound in `stream`. Without a header it is 16-bit little-endian mono, at `rate` or 16 kHz."""
    head = bytearray(stream.read(12))
    if head[:4] == b"RIFF" and head[8:] == b"WAVE":
        layout, sound = _wav_layout(stream, head), b""
    elif _CONTAINER.match(head) or (rate is None and _is_bare_mpeg(stream, head)):
        layout, sound = None, b""
    else:
        if rate is None and head:
            log.info("%s has no header: taking it as 16-bit mono at %d Hz (see --rate)", name, RATE)
        layout, sound = _Layout(RATE if rate is None else rate), bytes(head)
    if layout:
        check_layout(name, layout.rate, layout.channels, channel)
        yield Audio(layout.rate, _samples(_sound_bytes(stream, name, layout, sound), layout, channel))
        return
    with tempfile.TemporaryDirectory() as folder:
        try:
            with (path := Path(folder, "sound")).open("wb") as copy:
                copy.write(head)
                shutil.copyfileobj(stream, copy)
        except OSError as error:
            raise InputError(name, None, f"cannot be copied to {folder}: {error.strerror}") from None
        with decode(path, name, channel) as audio:
            yield audio


def _is_bare_mpeg(stream: io.BufferedIOBase, head: bytearray) -> bool:
    """MP3 or AAC without tags has only two telling bytes, which raw sound may start with by chance."""
    if not _MPEG_FRAME.match(head):
        return False
    head += stream.read(_READ_BYTES)
    return head.count(head[:2]) >= len(head) / 1500  # they open every frame, and none is longer than this


def _wav_layout(stream: io.BufferedIOBase, head: bytearray) -> _Layout | None:
    """Read up to the sound, adding to `head`. None if this WAV cannot be decoded piece by piece."""
    while True:
        head += (label := stream.read(8))
        size = int.from_bytes(label[4:], "little")
        if label[:4] == b"data":
            break
        if len(label) < 8 or len(head) + size > _MAX_HEADER_BYTES:
            return None
        head += stream.read(size + size % 2)
    try:
        header = soundfile.info(io.BytesIO(head))
    except soundfile.LibsndfileError:
        return None
    layout = _Layout(header.samplerate, header.channels, header.subtype, size if size < UNKNOWN_LENGTH else 0)
    return layout if header.subtype in _SAMPLE_BYTES else None


def _sound_bytes(stream: io.BufferedIOBase, name: str, layout: _Layout, first: bytes) -> Iterator[bytes]:
    """The bytes of sound. A writer that cannot seek often states too few, so only tags end them early."""
    yield first
    done = 0
    while done < layout.stated_bytes:
        if not (data := stream.read1(min(_READ_BYTES, layout.stated_bytes - done))):
            raise cut_short(name, done / layout.frame_bytes / layout.rate)
        done += len(data)
        yield data
    if done:
        if len(after := stream.read(5)) < 5 or _TAGS.match(after):
            return
        yield after
    while data := stream.read1(_READ_BYTES):
        yield data


def _samples(pieces: Iterator[bytes], layout: _Layout, channel: int | None) -> Iterator[Samples]:
    mixer, data = Mixer(channel), b""
    for piece in pieces:
        data += piece
        if whole := len(data) - len(data) % layout.frame_bytes:
            yield mixer.mono_of_pcm(data[:whole], layout.channels, layout.subtype)
            data = data[whole:]
