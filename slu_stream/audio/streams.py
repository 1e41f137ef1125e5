"""Audio from a pipe. Raw PCM and plain WAV are decoded as they arrive, and other formats once they end."""

import io
import logging
import re
import shutil
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.audio.decoding import MP3_FRAME, UNKNOWN_LENGTH, Audio, check_layout, cut_short, decode, mono

log = logging.getLogger("slu_stream")

_READ_BYTES = 8192
_MAX_HEADER_BYTES = 1 << 24
_CONTAINER = re.compile(
    rb"RIF[FX]|RF64|riff|fLaC|OggS|ID3[\2-\4]|FORM|\.snd|caff|NIST|....ftyp|\x1aE\xdf\xa3", re.DOTALL
)
_TAGS = re.compile(rb"\0?(?!RIFF)[A-Za-z_][\w ]{3}")  # the name of a chunk that follows a WAV's sound
_EXTENSIBLE = 0xFFFE
_SUBTYPES = {  # by a WAV's format tag and bytes per sample
    (1, 1): "PCM_U8",
    (1, 2): "PCM_16",
    (1, 3): "PCM_24",
    (1, 4): "PCM_32",
    (3, 4): "FLOAT",
    (3, 8): "DOUBLE",
    (6, 1): "ALAW",
    (7, 1): "ULAW",
}


@dataclass(frozen=True, slots=True)
class _Layout:
    rate: int
    channels: int = 1
    subtype: str = "PCM_16"
    frame_bytes: int = 2
    stated_bytes: int = 0  # how much sound the header promises; 0 if it does not know


@contextmanager
def open_stream(
    stream: io.BufferedIOBase, name: str, channel: int | None = None, rate: int | None = None
) -> Iterator[Audio]:
    """The sound in `stream`. Without a header it is 16-bit little-endian mono, at `rate` or 16 kHz."""
    head = bytearray(stream.read(12))
    if head[:4] == b"RIFF" and head[8:] == b"WAVE":
        layout, sound = _wav_layout(stream, head), b""
    elif _CONTAINER.match(head) or (rate is None and _is_mp3(stream, head)):
        layout, sound = None, b""
    else:
        if rate is None and head:
            log.info("%s has no header: taking it as 16-bit mono at %d Hz (see --rate)", name, RATE)
        layout, sound = _Layout(RATE if rate is None else rate), bytes(head)
    if layout:
        check_layout(name, layout.rate, layout.channels, channel)
        yield Audio(layout.rate, _samples(_sound(stream, name, layout, sound), layout, channel))
        return
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "sound.mp3" if head[:3] == b"ID3" else "sound")).open("wb") as copy:
            copy.write(head)
            shutil.copyfileobj(stream, copy)
        with decode(path, name, channel) as audio:
            yield audio


def _is_mp3(stream: io.BufferedIOBase, head: bytearray) -> bool:
    """An MP3 without tags has only two telling bytes, which raw sound may start with by chance."""
    if not MP3_FRAME.match(head):
        return False
    head += stream.read(_READ_BYTES)
    return head.count(head[:2]) >= len(head) / 1500  # they open every frame, and none is longer than this


def _wav_layout(stream: io.BufferedIOBase, head: bytearray) -> _Layout | None:
    """Read up to the sound, adding to `head`. None if this WAV cannot be decoded piece by piece."""
    form = b""
    while True:
        head += (label := stream.read(8))
        size = int.from_bytes(label[4:], "little")
        if label[:4] == b"data":
            break
        if len(label) < 8 or len(head) + size > _MAX_HEADER_BYTES:
            return None
        head += (body := stream.read(size + size % 2))
        if label[:4] == b"fmt ":
            form = body
    if len(form) < 16:
        return None
    tag, channels, rate, _, frame_bytes = struct.unpack_from("<HHIIH", form)
    if tag == _EXTENSIBLE:
        tag = int.from_bytes(form[24:26], "little")
    if not 0 < channels <= 256 or frame_bytes % channels:
        return None
    subtype = _SUBTYPES.get((tag, frame_bytes // channels))
    stated = size if size < UNKNOWN_LENGTH else 0
    return _Layout(rate, channels, subtype, frame_bytes, stated) if subtype else None


def _sound(stream: io.BufferedIOBase, name: str, layout: _Layout, first: bytes) -> Iterator[bytes]:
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
    data = b""
    for piece in pieces:
        data += piece
        if whole := len(data) - len(data) % layout.frame_bytes:
            yield _decoded(data[:whole], layout, channel)
            data = data[whole:]


def _decoded(data: bytes, layout: _Layout, channel: int | None) -> Samples:
    if (layout.subtype, layout.channels) == ("PCM_16", 1):
        return np.frombuffer(data, "<i2")
    form = {"samplerate": layout.rate, "channels": layout.channels, "subtype": layout.subtype}
    frames, _ = soundfile.read(
        io.BytesIO(data), dtype="float32", always_2d=True, endian="LITTLE", format="RAW", **form
    )
    return mono(frames, channel)
