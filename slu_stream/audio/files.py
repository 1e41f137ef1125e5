"""Open a recording, whatever its format, and read it bit by bit or whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import numpy as np

from slu_stream.audio import RATE
from slu_stream.audio.blocks import BlockResampler, Samples
from slu_stream.audio.decoding import Audio, decode
from slu_stream.audio.streams import open_stream
from slu_stream.errors import InputError

RAW_SUFFIXES = frozenset({".raw", ".pcm"})
SUFFIXES = frozenset(
    {".wav", ".wave", ".w64", ".rf64", ".flac", ".ogg", ".oga", ".opus", ".mp3"}
    | {".aif", ".aiff", ".aifc", ".au", ".snd", ".caf", ".sph"}
    | {".m4a", ".m4b", ".mp4", ".mov", ".3gp", ".aac", ".webm", ".mka", ".mkv", ".amr", ".wma"}
)
"""The endings of files that can be read. A file's format is told from its content."""


@contextmanager
def open_audio(
    path: str | PathLike[str], channel: int | None = None, rate: int | None = None
) -> Iterator[Audio]:
    """A file's sound: the channel with this number, from 0, or else all of them mixed.

    `rate` is that of a .raw or .pcm file, or of a named pipe, without a header.
    """
    path, name = Path(path), str(path)
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(name, None, error.strerror or str(error)) from None
    with file:
        if path.is_file() and path.suffix.lower() not in RAW_SUFFIXES:
            with decode(path, name, channel) as audio:
                if audio.seconds or not file.peek().startswith(b"RIFF"):
                    yield audio
                    return
        # A WAV that promises no sound is read as a stream too: its recorder may have been killed.
        with open_stream(file, name, channel, rate) as audio:
            yield audio


def read_samples(path: str | PathLike[str], channel: int | None = None) -> Samples:
    """A whole file at 16 kHz."""
    with open_audio(path, channel) as audio:
        resampler = BlockResampler(audio.rate, RATE)
        blocks = [block for chunk in audio.chunks for block in resampler.feed(chunk)] + resampler.flush()
    return np.concatenate(blocks) if blocks else np.zeros(0, np.int16)
