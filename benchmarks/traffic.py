"""What the serving benchmark's callers say: a bundle's requests, other speech, and rambles."""

import argparse
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks import recordings, speech_sets
from benchmarks.domains import DOMAINS, bundle_of
from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.formats import read_corpus
from slu_stream.scoring.cases import read_cases

KINDS = ("coffee", "flights", "library")
RAMBLE = 31  # seconds: just over the longest turn
_VOICES = ("rms", "awb")
_HALF_A_TURN = 1.5 * RATE
_NEAR_A_DOMAIN = "coffee|transport|audiobook"  # MASSIVE's intents


class Traffic(NamedTuple):
    bundle: str
    requests: list[Samples]
    others: list[Samples]  # from outside the domain
    outside: float = 0.2  # their share of an ordinary call's speech, by its length

    def mixed(self) -> list[Samples]:
        turns, others, owed = [], cycle(self.others), 0.0
        for request in self.requests:
            turns.append(request)
            owed += len(request) * self.outside / (1 - self.outside)
            while owed > _HALF_A_TURN:
                turns.append(next(others))
                owed -= len(turns[-1])
        return turns

    def ramble(self, seed: int) -> Samples:
        """Speech from outside, with no pause that would end the turn."""
        parts = [_trimmed(each) for each in Random(seed).sample(self.others, len(self.others))]
        return np.resize(np.concatenate(parts), RAMBLE * RATE)


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > 1000)
    return samples[loud[0] : loud[-1]]


def spoken(texts: Sequence[str], work: Path) -> list[Samples]:
    return [speech_sets.spoken(text, voice, work / "speech") for text, voice in zip(texts, cycle(_VOICES))]


def outside_speech(data: Path, count: int, work: Path) -> list[Samples]:
    return spoken(speech_sets.unrelated_sentences(data, True, _NEAR_A_DOMAIN)[:count], work)


def traffic(kind: str, options: argparse.Namespace) -> Traffic:
    """All but the coffee orders is synthetic speech."""
    count, work = options.recordings, options.work
    others = outside_speech(options.data, count, work)
    if kind == "coffee":
        return Traffic(recordings.bundle(options), recordings.speech(options), others, outside=0)
    if kind == "flights":
        bundle, texts = "flights", [example.text for example in read_corpus(options.data / "atis").dev]
    else:
        source = DOMAINS / "dev" / "library.yaml"
        bundle = options.model or str(bundle_of(source, work / "domains"))
        texts = [case.text for case in read_cases(source.with_suffix(".cases.jsonl")) if case.requests]
    return Traffic(bundle, spoken(Random(0).sample(texts, len(texts))[:count], work), others)
