"""Synthetic speech and added noise, for making ASR transcripts of text corpora and for benchmarks."""

import io
import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from slu_stream.audio import synthesis
from slu_stream.errors import needs_extra

RATE = 16000
TRAINING_VOICES = ("ljspeech", "slt", "kal16")
TEST_VOICES = ("john", "rms", "awb")  # the voices of the ATIS ASR test set: never trained on

_PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
_SNR_FRAME = 2048

Samples = NDArray[np.int16]


@cache
def _piper(voice: str) -> Any:
    with needs_extra("recipes"):
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from piper import PiperConfig, PiperVoice

    network, config = (hf_hub_download("rhasspy/piper-voices", _PIPER[voice] + end) for end in ("", ".json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    settings = PiperConfig.from_dict(json.loads(Path(config).read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(network, options), settings)


def synthesise(text: str, voice: str, speed: float = 1.0) -> Samples:
    """`text` in a Piper or flite voice, or `espeak:LANG`. `speed` shifts tempo and pitch together."""
    if voice not in _PIPER:
        return synthesis.synthesise(text, voice, speed)
    chunks = list(_piper(voice).synthesize(text))
    samples = np.concatenate([chunk.audio_float_array for chunk in chunks])
    return synthesis.as_utterance(samples, chunks[0].sample_rate * speed)


def _loudest(samples: NDArray[np.float64]) -> float:
    frames = np.pad(samples, (0, -len(samples) % _SNR_FRAME)).reshape(-1, _SNR_FRAME)
    return float(np.square(frames).sum(axis=1).max())


def add_noise(
    speech: Samples, noise: Samples, snr: float, rng: np.random.Generator, tail: float = 0
) -> Samples:
    """Mix as Picovoice's benchmark does: `snr` compares the loudest frames, and the peak is half scale.

    The noise runs on for `tail` seconds after the recording.
    """
    clean = np.pad(speech.astype(np.float64), (0, round(tail * RATE)))
    stretch = noise.take(rng.integers(len(noise)) + np.arange(len(clean)), mode="wrap").astype(np.float64)
    gain = np.sqrt(_loudest(clean) / _loudest(stretch[: len(speech)]) / 10 ** (snr / 10))
    return synthesis.half_scale(clean + gain * stretch)


def telephone(speech: Samples) -> Samples:
    """`speech` as it comes off an 8 kHz mu-law line, at 8 kHz."""
    line = io.BytesIO()
    narrow = np.clip(soxr.resample(speech / np.float32(32768), RATE, 8000), -1, 1)
    soundfile.write(line, narrow, 8000, "ULAW", format="WAV")
    line.seek(0)
    return np.asarray(soundfile.read(line, dtype="int16")[0])
