"""A regular file, decoded bit by bit to mono 16-bit samples: by libsndfile if it can, or else by FFmpeg."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import soundfile

from slu_stream.audio.blocks import Samples, check_rate
from slu_stream.audio.mixing import Mixer
from slu_stream.errors import InputError, SluError

UNKNOWN_LENGTH = 0x7F000000
"""A header that gives this many bytes or more was written before the length was known."""

_CHUNK_SECONDS = 0.25
_UNKNOWN_FRAMES = 2**62
# libsndfile reads a cut file as far as it goes, and says so only in its log.
_SIZE_FAULT = re.compile(r"^ *(?:data|SSND|Data Size|riff|Riff size) *: (\d+) \(should be (\d+)\)", re.M)
_OGG_FAULT = "lacks an end-of-stream bit"
_FFMPEG_OPTIONS = {"format_whitelist": "mp3,mov,matroska,aac,amr,asf"}  # a playlist could name other hosts
_CODEC_PADDING = 0.2  # seconds by which a stated length may pass the sound's


@dataclass(frozen=True, slots=True)
class Audio:
    rate: int
    chunks: Iterator[Samples]  # mono; a fault raises InputError after the sound that came before it
    seconds: float | None = None  # None if it ends when it ends


def decode(path: Path, name: str, channel: int | None) -> AbstractContextManager[Audio]:
    """The sound in a regular file, which messages call `name`."""
    with suppress(soundfile.LibsndfileError):
        # soundfile cannot encode a name that is not text.
        sound = soundfile.SoundFile(str(path) if os.name == "nt" else os.fsencode(path))
        if sound.format != "MP3":
            return _by_libsndfile(sound, name, channel)
        with sound:  # without an encoder's header, libsndfile guesses the length and stops at its guess
            return _by_ffmpeg(path, name, channel, mp3_seconds=sound.frames / sound.samplerate)
    return _by_ffmpeg(path, name, channel)


def check_layout(name: str, rate: int, channels: int, channel: int | None) -> None:
    try:
        check_rate(rate)
    except SluError as error:
        raise InputError(name, None, str(error)) from None
    if channel is not None and not 0 <= channel < channels:
        have = "only channel 0" if channels == 1 else f"channels 0 to {channels - 1}"
        raise InputError(name, None, f"there is no channel {channel}: it has {have}")


def cut_short(name: str, seconds: float, fault: str = "cut short") -> InputError:
    return InputError(name, None, f"the audio is {fault} at {seconds:.1f} s")


@contextmanager
def _by_libsndfile(sound: soundfile.SoundFile, name: str, channel: int | None) -> Iterator[Audio]:
    def chunks() -> Iterator[Samples]:
        mixer, size, done = Mixer(channel), round(sound.samplerate * _CHUNK_SECONDS), 0
        try:
            if sound.subtype in ("FLOAT", "DOUBLE"):
                for frames in sound.blocks(size, dtype="float32", always_2d=True):
                    mixer.fit_scale(frames)
                sound.seek(0)
            while len(frames := sound.read(size, "float32", always_2d=True)):
                done += len(frames)
                yield mixer.mono(frames)
        except soundfile.LibsndfileError:
            raise cut_short(name, done / sound.samplerate, "damaged or cut short") from None
        log = sound.extra_info
        lacks_bytes = any(int(has) < int(stated) < UNKNOWN_LENGTH for stated, has in _SIZE_FAULT.findall(log))
        if done < sound.frames < _UNKNOWN_FRAMES or lacks_bytes or _OGG_FAULT in log:
            raise cut_short(name, done / sound.samplerate)

    with sound:
        check_layout(name, sound.samplerate, sound.channels, channel)
        yield Audio(sound.samplerate, chunks(), sound.frames / sound.samplerate)


@contextmanager
def _by_ffmpeg(path: Path, name: str, channel: int | None, mp3_seconds: float = 0) -> Iterator[Audio]:
    import av

    def chunks() -> Iterator[Samples]:
        mixer, to_floats, end = (
            Mixer(channel),
            av.AudioResampler("flt", track.codec_context.layout, rate),
            0.0,
        )
        try:
            for packet in container.demux(track):
                if mp3_seconds and bytes(packet).startswith((b"ID3", b"TAG")):  # where two were joined
                    continue
                for frame in (each for coded in packet.decode() for each in to_floats.resample(coded)):
                    end = max(end, frame.time or 0) + frame.samples / rate
                    yield mixer.mono(np.asarray(frame.to_ndarray(), np.float32).reshape(frame.samples, -1))
        except (av.FFmpegError, ValueError):
            raise cut_short(name, end, "damaged or cut short") from None
        if seconds and end < seconds - _CODEC_PADDING:
            raise cut_short(name, end)

    with path.open("rb") as file:
        if not (head := file.peek()):
            raise InputError(name, None, "the file is empty")
        source: Any = SimpleNamespace(read=file.read)  # a length is then never guessed from the file's size
        if head[4:8] == b"ftyp":  # but an MP4's index may come last
            source.seek, source.tell = file.seek, file.tell
        # Tags may be in any encoding, which PyAV allows by itself only from version 19.
        lenient: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__[:2]) < 19 else {}
        try:
            container = av.open(source, "r", container_options=_FFMPEG_OPTIONS, **lenient)
        except (av.FFmpegError, OSError):
            cause = "not audio that can be read (WAV, FLAC, OGG, MP3, M4A...), or its header is damaged"
            raise InputError(name, None, cause) from None
        with container:
            track: Any = next((each for each in container.streams.audio if each.codec_context), None)
            if track is None:
                raise InputError(name, None, "it has no sound track that can be read")
            check_layout(name, rate := track.codec_context.rate, track.codec_context.channels, channel)
            alone = (container.duration or 0) / av.time_base if len(container.streams) == 1 else None
            seconds = float(track.duration * track.time_base) if track.duration else alone
            if mp3_seconds and track.start_time:  # the encoder's header gives its delay, and the length
                seconds = mp3_seconds
            yield Audio(rate, chunks(), seconds)
