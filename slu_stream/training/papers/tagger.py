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
from slu_stream.labels import FORBIDDEN
from slu_stream.taggers.compact import LEXICON, NETWORK
from slu_stream.taggers.decoding import Decoder
from slu_stream.taggers.features.lexical import WORD, Lexicon, Sentence
from slu_stream.taggers.paper import ATTENTION, EXTRAS, OUTPUTS, Features, extra_features
from slu_stream.taggers.prediction import Prediction
from slu_stream.taggers.syntax.sources import ParseSource, find_source, record
from slu_stream.training.compact import targets
from slu_stream.training.export import to_onnx
from slu_stream.training.papers.common import PublishedSystem, require
from slu_stream.training.papers.detector import CrossFitted, Detector
from slu_stream.training.papers.layers import coarsen
from slu_stream.training.papers.networks import Attention, Encoder, Recurrent, Sizes, joined
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options, Setup, mixed_precision
from slu_stream.training.vocabulary import NoisyLexicon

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

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        errors = self.errors(features)
        tags, sentence, *attention = self.tagger(features, errors)
        belongs = sentence[:, -1].sigmoid() if self.rejects else torch.ones_like(sentence[:, -1])
        return tags.softmax(2), sentence[:, :-1].softmax(1), belongs, errors, *attention


def _traced(whole: Whole, example: Tensor) -> nn.Module:
    """A copy to export. The decoder is scripted first, since a trace would fix its number of steps."""
    whole = deepcopy(whole).eval()
    with warnings.catch_warnings(action="ignore"):
        if isinstance(whole.tagger, Attention):
            whole.tagger.add_module("decoder", torch.jit.script(whole.tagger.decoder))
        traced: nn.Module = torch.jit.trace(whole, example, check_trace=False)  # type: ignore[no-untyped-call]
    return traced


def _groups(options: PaperOptions, drawn: Sequence[Sample]) -> list[str]:
    groups = ["words", *(name for name in ("categories", "morphology") if getattr(options, name))]
    if options.confidence and any(sample.confidences for sample in drawn):  # untrained, it would be noise
        groups.append("confidence")
    return groups


def _features(options: PaperOptions, lexicon: Lexicon, setup: Setup, source: ParseSource | None) -> Features:
    named = extra_features([sample.sentence for sample in setup.train], source)
    counts = Counter(name for tokens in named for token in tokens for name in token if name)
    extras = [
        name for name, count in counts.items() if count > 1 and (options.morphology or name != "capital")
    ]
    return Features(lexicon, sorted(extras), source)


def _detector(setup: Setup, drawn: Sequence[Sample], features: Features) -> CrossFitted | None:
    """Learned from real transcripts where there are any, and otherwise from simulated ones."""
    marked = list(setup.heard) or [sample for sample in drawn if sample.errors is not None]
    if len(marked) < _FEWEST_TRANSCRIPTS:
        return None
    held_out = [sample for sample in setup.dev if sample.errors is not None]
    if len(held_out) < _FEWEST_TRANSCRIPTS:
        held_out, marked = marked[::5], [sample for index, sample in enumerate(marked) if index % 5]
    unscored = [replace(sample, confidences=None) for sample in marked[::4]]
    return CrossFitted([*marked, *unscored, *setup.train], held_out, features)


class PaperSystem(PublishedSystem):
    defaults = PaperOptions()
    options: PaperOptions

    def __init__(self, options: PaperOptions, setup: Setup) -> None:
        require(options.embedding > 0, "embedding", "at least 1")
        source = find_source(setup.parser, setup.language) if options.syntax else None
        super().__init__(options, setup, source)
        drawn = self.parsable(setup.drawn, Random(0))
        self._lexicon = NoisyLexicon(self.setup, groups=_groups(options, drawn))
        self.features = _features(options, self._lexicon.whole, setup, source)
        tags, intents = len(setup.labels.tags), max(len(setup.labels.intents), 1)
        self.sizes = Sizes(
            len(self.features), options.embedding, options.hidden, tags, intents, options.dropout
        )
        if setup.arch == "attention":
            tagger: nn.Module = Attention(self.sizes, torch.from_numpy(setup.labels.legal))
        else:
            tagger = self._one_way("backward" if setup.arch == "backward" else "forward")
        self.detectors = _detector(setup, drawn, self.features) if options.detector else None
        self.whole = Whole(tagger, self.detectors.kept if self.detectors else None, self.rejects)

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
        self._lexicon.new_epoch(rng)
        samples = self.parsable(samples, rng)
        self.features.prepare([sample.sentence for sample in samples])
        return super().batches(samples, rng)

    def inputs(self, batch: Sequence[Sample]) -> tuple[Tensor, Tensor]:
        """The batch's features as a new sentence might have them, and the chance that each token is wrong."""
        whole = torch.from_numpy(self.features.encode([sample.sentence for sample in batch]))
        lexical = self._lexicon.noisy(batch, self.options.feature_dropout)
        extras = whole[..., lexical.shape[2] :].long()  # the capital, then the lemma and the rest of syntax
        extras *= torch.rand(extras.shape) >= self.options.feature_dropout
        extras[..., 0] *= torch.rand(len(batch), 1) >= _LOWER_CASE
        extras[..., 1:2] *= lexical[..., WORD, None] != 0  # an unknown word's lemma is unknown too
        errors = self.detectors.errors(batch, whole) if self.detectors else torch.zeros(whole.shape[:2])
        return torch.cat((lexical, extras), 2), errors

    def loss(self, batch: Sequence[Sample]) -> Tensor:
        _, tags, intents = targets(self.setup.labels, batch)
        features, errors = self.inputs(batch)
        with mixed_precision():
            scores = self.whole.tagger(features, errors, pad(tags[:, :-1].argmax(2), (1, 0)))
        tags *= scores[0] > FORBIDDEN / 2  # a teacher gives a little to tags that cannot follow the last
        return self.joint_loss(batch, tags, intents, scores[:2])

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return self.features.through(self._read_batch, sentences)

    def _read_batch(self, features: NDArray[np.int32]) -> list[Prediction]:
        tags, intents, belongs, *_ = (output.numpy() for output in self.whole(torch.from_numpy(features)))
        return Decoder(self.setup.labels).decode(tags, intents, belongs)

    def save(self, folder: Path) -> dict[str, Any]:
        example = torch.from_numpy(self.features.encode([self.setup.train[0].sentence] * 2))
        outputs = (*OUTPUTS, ATTENTION) if self.setup.arch == "attention" else OUTPUTS
        coarsen(self.parameters())
        (folder / NETWORK).write_bytes(to_onnx(_traced(self.whole, example), {"features": example}, outputs))
        write_json(folder / LEXICON, self.features.lexicon.to_dict())
        write_json(folder / EXTRAS, self.features.extras)
        parser = record(self.source) if self.source else None
        return {"network": {"detector": self.whole.detector is not None}, "parser": parser}
