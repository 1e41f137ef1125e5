"""What the trainer needs from an architecture."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import numpy as np
import torch
from numpy.typing import NDArray

from slu_stream.labels import Labels
from slu_stream.slots import ItemKind, Slot
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction, equal_lengths
from slu_stream.training.profile import CORPUS, Profile
from slu_stream.training.samples import Sample


@dataclass(frozen=True)
class Options:
    """The settings that `--set` changes. An architecture adds its own, and may change these defaults."""

    epochs: int = 30
    epoch_size: int = 0  # sentences drawn for an epoch; 0 is the size of the training set
    patience: int = 10  # epochs without a gain on dev before stopping
    batch_size: int = 48
    learning_rate: float = 3e-3
    # Each is the share of training sentences that get the treatment.
    readings: float = 1.0  # numbers read in any of their ways
    swap: float = 0.0  # slot values swapped for others
    talk: float = 0.0  # courtesies, fillers, restarts, repairs and negations added
    prefixes: float = 0.0  # cut short, as a partial result is
    asr_errors: float = 0.0  # simulated recognition errors and confidences
    negatives: float = 0.0  # sentences from outside the domain, on top of the rest
    transcripts: float = 1.0  # of the real ASR transcripts, where there are any, on top of the rest
    taught: float = 1.0  # sentences labelled by a teacher, where there are any, on top of the rest


Vectors = tuple[Sequence[str], NDArray[np.int8]]
"""Words, and a row for each, as a language pack has them."""


@dataclass(frozen=True)
class Setup:
    """What an architecture is built from."""

    arch: str
    language: str
    labels: Labels
    slots: Mapping[str, Slot]
    train: Sequence[Sample]  # as annotated, with no augmentation
    dev: Sequence[Sample]  # manual and ASR transcripts
    heard: Sequence[Sample]  # real ASR transcripts of train, with `errors`
    domains: Mapping[str, str]
    parser: str | None = None  # --parser
    required: Mapping[str, Sequence[str]] = field(default_factory=dict)
    items: Mapping[str, Sequence[ItemKind]] = field(default_factory=dict)  # by intent
    profile: Profile = CORPUS
    written: Sequence[Sample] = ()  # those of `train` that a person wrote
    drawn: Sequence[Sample] = ()  # one epoch as the network will see it, for building vocabularies
    taught: Sequence[Sample] = ()  # all that a teacher has labelled, which `drawn` leaves out
    vectors: Vectors | None = None  # a teacher's, for the compact network to read in place of the pack's


class System(torch.nn.Module):
    """A network, with all that differs between architectures in training."""

    defaults: ClassVar[Options] = Options()
    by_profile: ClassVar[Mapping[str, Mapping[str, Any]]] = {}  # changes to them, by the profile's name

    def __init__(self, options: Any, setup: Setup) -> None:
        super().__init__()
        self.options, self.setup = options, setup

    def stages(self) -> Iterator[str]:
        """Yields before each run of the training loop. Code after a yield sees that run's best weights."""
        yield "training"

    def optimiser(self) -> torch.optim.Optimizer:
        trained = [weight for weight in self.parameters() if weight.requires_grad]
        return torch.optim.AdamW(trained, self.options.learning_rate, weight_decay=0.02, fused=True)

    def rate(self, done: float) -> float:
        """The learning rate's factor, when the share `done` of the epochs has passed."""
        return min(done / 0.03 + 0.01, 1.02 - done)

    def batches(self, samples: Sequence[Sample], rng: Random) -> list[list[Sample]]:
        """One epoch's shuffled samples in batches, each of one length."""
        groups = equal_lengths([len(sample.tokens) for sample in samples], lambda _: self.options.batch_size)
        batches = [[samples[index] for index in group] for group in groups]
        rng.shuffle(batches)
        return batches

    def loss(self, batch: Sequence[Sample]) -> torch.Tensor:
        raise NotImplementedError

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        """As the exported tagger will. The trainer calls it in eval mode, without gradients."""
        raise NotImplementedError

    def save(self, folder: Path) -> dict[str, Any]:
        """Write the network's files, and return the manifest's `network` and `parser` fields, if any."""
        raise NotImplementedError


def mixed_precision() -> torch.autocast:
    """bfloat16, on the processors where it is quicker."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
