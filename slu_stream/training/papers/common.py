"""What the training of both published systems shares."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from slu_stream.errors import SluError
from slu_stream.taggers.syntax.sources import ParseSource
from slu_stream.training.samples import Sample
from slu_stream.training.system import Setup, System

AS_WRITTEN = dict.fromkeys(("readings", "swap", "talk", "prefixes", "asr_errors", "negatives"), 0.0)
"""The settings that train on the corpus's own sentences and no others, as both papers did."""

_IGNORED = -100  # the target that `cross_entropy` passes over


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
        super().__init__(replace(options, **AS_WRITTEN) if self._corpus_alone else options, setup)
        self.rejects: bool = self.options.negatives > 0

    def parsable(self, samples: Sequence[Sample], rng: Random) -> Sequence[Sample]:
        """An epoch's samples. Files hold no parses of made-up sentences, so then it is the corpus alone."""
        if not self._corpus_alone:
            return samples
        written = [*self.setup.train, *self.setup.heard]
        return rng.sample(written, len(written))

    def tag_numbers(self, batch: Sequence[Sample]) -> Tensor:
        """The tag of every token, sentence after sentence."""
        numbers = self.setup.labels.numbers
        return torch.tensor([tag for sample in batch for tag in numbers(sample.spans, len(sample.tokens))])

    def tag_loss(self, scores: Tensor, batch: Sequence[Sample]) -> Tensor:
        """Summed over (token, tag) scores. Nobody has tagged the sentences from outside the domain."""
        foreign = torch.tensor([not sample.in_domain for sample in batch for _ in sample.tokens])
        return cross_entropy(scores, self.tag_numbers(batch).masked_fill(foreign, _IGNORED), reduction="sum")

    def sentence_loss(self, scores: Tensor, batch: Sequence[Sample], intents: Sequence[str]) -> Tensor:
        belongs = torch.tensor([float(sample.in_domain) for sample in batch])
        loss = self.rejects * binary_cross_entropy_with_logits(scores[:, -1], belongs, reduction="sum")
        if not intents:
            return loss
        wanted = [intents.index(s.intent) if s.in_domain and s.intent else _IGNORED for s in batch]
        return loss + cross_entropy(scores[:, :-1], torch.tensor(wanted), reduction="sum")
