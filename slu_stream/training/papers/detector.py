"""The second confidence: a small network that learns which words a recogniser gets wrong."""

import zlib
from collections.abc import Sequence
from copy import deepcopy
from math import inf
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from slu_stream.taggers.paper import Features
from slu_stream.taggers.prediction import equal_lengths
from slu_stream.training.fitting import fit_logistic
from slu_stream.training.papers.layers import Dropout
from slu_stream.training.papers.networks import Embedding
from slu_stream.training.samples import Sample

Batch = tuple[Tensor, Tensor]  # features, and whether each token is wrong

_WIDTH, _WINDOW = 32, 5
_EPOCHS, _BATCH = 6, 64
_FOLDS = 3


class Detector(nn.Module):
    """Log odds that each token is an error, from the features of the five tokens around it."""

    scaling: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = Embedding(features, _WIDTH)
        self.window = nn.Conv1d(_WIDTH, _WIDTH, _WINDOW, padding=_WINDOW // 2)
        self.dropout = Dropout(0.3)
        self.output = nn.Linear(_WIDTH, 1)
        self.register_buffer("scaling", torch.tensor([1.0, 0.0]))  # Platt's slope and offset

    def forward(self, features: Tensor) -> Tensor:
        hidden = self.window(self.dropout(self.embedding(features)).transpose(1, 2)).transpose(1, 2).relu()
        return self.output(self.dropout(hidden))[:, :, 0] * self.scaling[0] + self.scaling[1]  # type: ignore[no-any-return]


def _batches(samples: Sequence[Sample], features: Features) -> list[Batch]:
    features.prepare([sample.sentence for sample in samples])
    return [
        (
            torch.from_numpy(features.encode([samples[index].sentence for index in group])),
            torch.tensor([samples[i].errors or [False] * len(samples[i].tokens) for i in group]).float(),
        )
        for group in equal_lengths([len(sample.tokens) for sample in samples], lambda _: _BATCH)
    ]


@torch.no_grad()
def _odds(detector: Detector, batches: Sequence[Batch]) -> tuple[Tensor, Tensor]:
    detector.eval()
    odds = torch.cat([detector(features).flatten() for features, _ in batches])
    return odds, torch.cat([wrong.flatten() for _, wrong in batches])


def train_detector(train: Sequence[Sample], held_out: Sequence[Sample], features: Features) -> Detector:
    """Stopped and calibrated on `held_out`, and then frozen. A sample without `errors` has none."""
    detector, rng = Detector(len(features)), Random(torch.initial_seed())
    batches, checks = _batches(train, features), _batches(held_out, features)
    optimiser = torch.optim.AdamW(detector.parameters(), 5e-3, fused=True)
    best, kept = inf, detector.state_dict()
    for _ in range(_EPOCHS):
        detector.train()
        for numbers, wrong in rng.sample(batches, len(batches)):
            optimiser.zero_grad()
            loss = binary_cross_entropy_with_logits(detector(numbers), wrong, reduction="sum") / _BATCH
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
        if (score := binary_cross_entropy_with_logits(*_odds(detector, checks)).item()) < best:
            best, kept = score, deepcopy(detector.state_dict())
    detector.load_state_dict(kept)
    odds, wrong = _odds(detector, checks)
    evidence = [(each, 1.0) for each in odds.tolist()]
    rows = [(row, is_wrong, 1.0) for row, is_wrong in zip(evidence, wrong.bool().tolist(), strict=True)]
    detector.scaling.copy_(torch.tensor(fit_logistic(rows, (1.0, 0.0), pull=2)))
    return detector.requires_grad_(False)


def _fold(sample: Sample) -> int:
    return zlib.crc32(" ".join(sample.tokens).encode()) % _FOLDS


class CrossFitted:
    """The detector to keep, and stand-ins for it while the tagger trains.

    A detector is far better on the sentences that it learned from, and a tagger that saw that would trust
    it too much. So each sentence is scored by a stand-in that never saw it. This is no torch module, since
    a module's `train` would switch their dropout on.
    """

    def __init__(self, train: Sequence[Sample], held_out: Sequence[Sample], features: Features) -> None:
        self.kept = train_detector(train, held_out, features)
        self._stand_ins = [
            train_detector([sample for sample in train if _fold(sample) != fold], held_out, features)
            for fold in range(_FOLDS)
        ]

    def errors(self, batch: Sequence[Sample], features: Tensor) -> Tensor:
        """The chance that each (sentence, token) is wrong."""
        folds, odds = torch.tensor(list(map(_fold, batch))), torch.empty(features.shape[:2])
        for fold in set(folds.tolist()):
            odds[folds == fold] = self._stand_ins[fold](features[folds == fold])
        return odds.sigmoid()
