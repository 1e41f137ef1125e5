"""Training the forward, backward, bidirectional and attention taggers."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import pad

from slu_stream.bundle import write_json
from slu_stream.taggers.compact import LEXICON, NETWORK
from slu_stream.taggers.decoding import decode
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.paper import EXTRAS, OUTPUTS, Features, extra_features
from slu_stream.taggers.prediction import Prediction
from slu_stream.taggers.syntax.sources import ParseSource, find_source, record
from slu_stream.training.export import to_onnx
from slu_stream.training.papers.common import PublishedSystem, require
from slu_stream.training.papers.detector import Detector, train_detector
from slu_stream.training.papers.networks import Attention, Encoder, Recurrent, Sizes, joined
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options, Setup, mixed_precision
from slu_stream.training.vocabulary import build_lexicon

_FEWEST_TRANSCRIPTS = 10  # with errors marked, for a detector to be trained and calibrated
_LOWER_CASE = 0.3  # the share of sentences shown without capitals, as recognisers write them


@dataclass(frozen=True)
class PaperOptions(Options):
    epochs: int = 24
    batch_size: int = 32
    learning_rate: float = 5e-3
    swap: float = 0.3
    talk: float = 0.1
    prefixes: float = 0.05
    asr_errors: float = 0.15
    negatives: float = 0.1
    # The four groups of features.
    categories: bool = True
    syntax: bool = False  # needs a parser, in training and afterwards
    morphology: bool = True
    confidence: bool = True  # the recogniser's own
    detector: bool = True  # the learned one
    embedding: int = 96
    hidden: int = 96
    dropout: float = 0.3
    feature_dropout: float = 0.15


class Whole(nn.Module):
    """The detector and the tagger as they are exported: from feature numbers to probabilities."""

    def __init__(self, tagger: nn.Module, detector: Detector | None, rejects: bool) -> None:
        super().__init__()
        self.tagger, self.detector, self.rejects = tagger, detector, rejects

    def errors(self, features: Tensor) -> Tensor:
        if self.detector is None:
            return torch.zeros_like(features[:, :, 0], dtype=torch.float)
        return torch.sigmoid(self.detector(features))

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        errors = self.errors(features)
        tags, sentence = self.tagger(features, errors)
        belongs = sentence[:, -1].sigmoid() if self.rejects else torch.ones_like(sentence[:, -1])
        return tags.softmax(2), sentence[:, :-1].softmax(1), belongs, errors


def _traced(whole: Whole, example: Tensor) -> nn.Module:
    """A copy to export. The decoder is scripted first, since a trace would fix its number of steps."""
    whole = deepcopy(whole).eval()
    with warnings.catch_warnings(action="ignore"):
        if isinstance(whole.tagger, Attention):
            whole.tagger.add_module("decoder", torch.jit.script(whole.tagger.decoder))
        traced: nn.Module = torch.jit.trace(whole, example, check_trace=False)  # type: ignore[no-untyped-call]
    return traced


def _features(
    options: PaperOptions, setup: Setup, drawn: Sequence[Sample], source: ParseSource | None
) -> Features:
    groups = ["words", *(name for name in ("categories", "morphology") if getattr(options, name))]
    if options.confidence and any(sample.confidences for sample in drawn):  # untrained, it would be noise
        groups.append("confidence")
    named = extra_features([sample.sentence for sample in setup.train], source)
    counts = Counter(name for tokens in named for token in tokens for name in token if name)
    extras = [
        name for name, count in counts.items() if count > 1 and (options.morphology or name != "capital")
    ]
    return Features(build_lexicon(setup, groups), sorted(extras), source)


def _detector(setup: Setup, drawn: Sequence[Sample], features: Features) -> Detector | None:
    """Learned from real transcripts where there are any, and otherwise from simulated ones."""
    marked = list(setup.heard) or [sample for sample in drawn if sample.errors is not None]
    if len(marked) < _FEWEST_TRANSCRIPTS:
        return None
    held_out = [sample for sample in setup.dev if sample.errors is not None]
    if len(held_out) < _FEWEST_TRANSCRIPTS:
        held_out, marked = marked[::5], [sample for index, sample in enumerate(marked) if index % 5]
    unscored = [replace(sample, confidences=None) for sample in marked[::4]]
    return train_detector([*marked, *unscored, *setup.train], held_out, features)


class PaperSystem(PublishedSystem):
    defaults = PaperOptions()
    options: PaperOptions

    def __init__(self, options: PaperOptions, setup: Setup) -> None:
        require(options.embedding > 0, "embedding", "at least 1")
        source = find_source(setup.parser, setup.language) if options.syntax else None
        super().__init__(options, setup, source)
        drawn = self.parsable(setup.drawn, Random(0))
        self.features = _features(options, setup, drawn, source)
        tags, intents = len(setup.labels.tags), max(len(setup.labels.intents), 1)
        self.sizes = Sizes(
            len(self.features), options.embedding, options.hidden, tags, intents, options.dropout
        )
        if setup.arch == "attention":
            tagger: nn.Module = Attention(self.sizes, torch.from_numpy(setup.labels.legal))
        else:
            tagger = self._one_way("backward" if setup.arch == "backward" else "forward")
        detector = _detector(setup, drawn, self.features) if options.detector else None
        self.whole = Whole(tagger, detector, self.rejects)

    def _one_way(self, direction: str) -> Recurrent:
        return Recurrent(self.sizes, Encoder(self.sizes, direction))

    def stages(self) -> Iterator[str]:
        if self.setup.arch != "bidirectional":
            yield "training"
            return
        halves = [self._one_way("forward"), self._one_way("backward")]
        for direction, half in zip(("forward", "backward"), halves, strict=True):
            self.whole.tagger = half
            yield direction
        self.whole.tagger = joined(self.sizes, *halves)
        yield "joined"

    def batches(self, samples: Sequence[Sample], rng: Random) -> list[list[Sample]]:
        samples = self.parsable(samples, rng)
        self.features.prepare([sample.sentence for sample in samples])
        return super().batches(samples, rng)

    def _noisy_features(self, batch: Sequence[Sample]) -> tuple[Tensor, Tensor]:
        """The batch's features with some hidden, and the detector's view of them all."""
        lowered = (torch.rand(len(batch)) < _LOWER_CASE).tolist()
        sentences = [
            sample.sentence._replace(capitals=None) if lower else sample.sentence
            for sample, lower in zip(batch, lowered, strict=True)
        ]
        features = torch.from_numpy(self.features.encode(sentences))
        errors = self.whole.errors(features)
        return features * (torch.rand(features.shape) >= self.options.feature_dropout), errors

    def loss(self, batch: Sequence[Sample]) -> Tensor:
        wanted = self.tag_numbers(batch).view(len(batch), -1)
        features, errors = self._noisy_features(batch)
        with mixed_precision():
            tags, sentence = self.whole.tagger(features, errors, pad(wanted[:, :-1], (1, 0)))
        loss = self.tag_loss(tags.float().flatten(0, 1), batch)
        loss = loss + self.sentence_loss(sentence.float(), batch, self.setup.labels.intents)
        return loss / self.options.batch_size

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return self.features.through(self._read_batch, sentences)

    def _read_batch(self, features: NDArray[np.int32]) -> list[Prediction]:
        tags, intents, belongs, _ = (output.numpy() for output in self.whole(torch.from_numpy(features)))
        return decode(self.setup.labels, self.setup.labels.legal, tags, intents, belongs)

    def save(self, folder: Path) -> dict[str, Any]:
        example = torch.from_numpy(self.features.encode([self.setup.train[0].sentence] * 2))
        (folder / NETWORK).write_bytes(to_onnx(_traced(self.whole, example), {"features": example}, OUTPUTS))
        write_json(folder / LEXICON, self.features.lexicon.to_dict())
        write_json(folder / EXTRAS, self.features.extras)
        parser = record(self.source) if self.source else None
        return {"network": {"detector": self.whole.detector is not None}, "parser": parser}
