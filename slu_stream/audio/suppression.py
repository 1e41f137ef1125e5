"""Steady noise turned down, by spectral subtraction."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from slu_stream.audio.blocks import Samples

_SIZE, _HOP = 512, 128  # samples
_WINDOW = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_QUANTILE = 0.3  # of a band's power over time, which speech seldom reaches down to
_SMOOTHING = (5, 3)  # frames and bands
_LEAST_GAIN = 0.4  # a recogniser copes with some noise better than with holes in speech


def suppressed(samples: Samples) -> Samples:
    """The noise is judged from the samples themselves, so they should be a whole turn."""
    padded = np.pad(samples.astype(np.float32), (_SIZE, _SIZE + -len(samples) % _HOP))
    spectra = np.fft.rfft(sliding_window_view(padded, _SIZE)[::_HOP] * _WINDOW)
    power = np.abs(spectra) ** 2
    noise = np.quantile(power, _QUANTILE, axis=0) / -np.log(1 - _QUANTILE)  # the mean of an exponential
    margins = [(size // 2, size // 2) for size in _SMOOTHING]
    smooth = sliding_window_view(np.pad(power, margins, "edge"), _SMOOTHING).mean(axis=(2, 3))
    gains = np.sqrt(np.maximum(1 - noise / (smooth + 1e-3), _LEAST_GAIN**2))
    quarters = (np.fft.irfft(spectra * gains) * _WINDOW).reshape(len(spectra), -1, _HOP)
    joined = np.zeros((len(padded) // _HOP, _HOP), np.float32)
    for offset in range(quarters.shape[1]):
        joined[offset : offset + len(quarters)] += quarters[:, offset]
    whole = joined.ravel()[_SIZE : _SIZE + len(samples)] / (np.square(_WINDOW).sum() / _HOP)
    return np.asarray(np.clip(whole.round(), -32768, 32767), np.int16)
