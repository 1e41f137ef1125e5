"""Synthetic speech, from the flite or espeak-ng programs."""

import io
import shutil
import subprocess
from typing import Any

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.errors import SluError

FLITE_VOICES = ("rms", "slt", "awb", "kal16", "kal")


def usual_voice(language: str) -> str:
    """flite is the clearer, but speaks only English."""
    return FLITE_VOICES[0] if language.startswith("en") else f"espeak:{language}"


def synthesise(text: str, voice: str, speed: float = 1.0) -> Samples:
    """`text` in one of FLITE_VOICES, or in `espeak:VOICE`. `speed` shifts tempo and pitch together."""
    text = text.replace("’", "'") + " "  # flite reads only ASCII
    if voice.startswith("espeak:"):
        command = ["espeak-ng", "--stdout", "-v", voice.removeprefix("espeak:"), "--", text]
    elif voice in FLITE_VOICES:
        command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
    else:
        raise SluError(f"unknown voice {voice!r}; choose from {', '.join(FLITE_VOICES)}, or espeak:VOICE")
    if not shutil.which(command[0]):
        raise SluError(f"{command[0]} is not installed; it is in Debian's package of that name")
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode or not done.stdout:
        raise SluError(f"the voice {voice!r} failed: {done.stderr.decode(errors='replace').strip()}")
    samples, rate = soundfile.read(io.BytesIO(done.stdout), dtype="float32")
    return as_utterance(samples, rate * speed)


def as_utterance(samples: NDArray[np.floating[Any]], rate: float) -> Samples:
    """At 16 kHz and half scale, with a quarter of a second of silence on each side."""
    return half_scale(np.pad(soxr.resample(samples, rate, RATE), RATE // 4))


def half_scale(samples: NDArray[np.floating[Any]]) -> Samples:
    return np.asarray(samples * (16384 / max(np.abs(samples).max(), 1e-9)), np.int16)
