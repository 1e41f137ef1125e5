"""What the training of both published systems shares."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from slu_stream.errors import SluError
from slu_stream.taggers.syntax.sources import ParseSource
from slu_stream.training.compact import cross_entropy
from slu_stream.training.samples import Sample
from slu_stream.training.system import Setup, System

AS_WRITTEN = dict.fromkeys(("readings", "swap", "talk", "prefixes", "asr_errors", "negatives"), 0.0)
"""The settings that train on the corpus's own sentences and no others, as both papers did."""


def require(holds: bool, option: str, wanted: str) -> None:
    if not holds:
        raise SluError(f"the setting {option} must be {wanted}")


class PublishedSystem(System):
    """A network that may read parses, and that scores each intent and then belonging to the domain."""

    by_profile: ClassVar = {
        "domain file": {"epochs": 10, "epoch_size": 5000, "swap": 0.7, "talk": 0.75, "negatives": 0.4},
        "small corpus": {"epoch_size": 2000},
    }

    def __init__(self, options: Any, setup: Setup, source: ParseSource | None) -> None:
        require(0 <= options.dropout < 1, "dropout", "below 1")
        self.source = source
        self._corpus_alone = source is not None and not source.parses_anything
        setup = replace(setup, drawn=[*setup.drawn, *setup.taught[: 2 * len(setup.drawn)]])  # for their words
        super().__init__(replace(options, **AS_WRITTEN) if self._corpus_alone else options, setup)
        self.rejects: bool = self.options.negatives > 0

    def parsable(self, samples: Sequence[Sample], rng: Random) -> Sequence[Sample]:
        """An epoch's samples. Files hold no parses of made-up sentences, so then it is the corpus alone."""
        if not self._corpus_alone:
            return samples
        written = [*self.setup.train, *self.setup.heard]
        return rng.sample(written, len(written))

    def joint_loss(
        self, batch: Sequence[Sample], tags: Tensor, intents: Tensor, scores: tuple[Tensor, Tensor]
    ) -> Tensor:
        """`tags` and `intents` are the wanted probabilities, and `scores` the network's for each."""
        tag_scores, sentence = scores[0], scores[1].float()
        belongs = torch.tensor([float(sample.in_domain) for sample in batch])
        loss = self.rejects * binary_cross_entropy_with_logits(sentence[:, -1], belongs, reduction="sum")
        loss = loss + cross_entropy(tag_scores, tags) + cross_entropy(sentence[:, :-1], intents)
        return loss / self.options.batch_size  # type: ignore[no-any-return]
