"""Training the compact network, which is the default for corpora."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from slu_stream.bundle import write_json
from slu_stream.labels import Labels
from slu_stream.taggers.compact import LEXICON, NETWORK, TRANSITIONS
from slu_stream.taggers.decoding import Decoder
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction, by_length
from slu_stream.training.compact_network import CompactNetwork, Probabilities, Scores, crf_loss
from slu_stream.training.export import to_onnx
from slu_stream.training.language import load_pack
from slu_stream.training.pairing import paired
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options, Setup, System, mixed_precision
from slu_stream.training.vocabulary import NoisyLexicon


@dataclass(frozen=True)
class CompactOptions(Options):
    epochs: int = 24
    patience: int = 12
    batch_size: int = 64
    learning_rate: float = 4e-3
    swap: float = 0.4
    talk: float = 0.15
    prefixes: float = 0.05
    asr_errors: float = 0.25
    negatives: float = 0.1
    transcripts: float = 0.5
    width: int = 96
    hidden: int = 96
    layers: int = 1
    dropout: float = 0.3
    vectors: bool = True  # use the language's pretrained word vectors
    crf: bool = True
    pairs: float = 0.08  # turns with two requests, as a share on top of the rest
    error_tags: float = 0.0  # the weight of also learning which words were misheard


def targets(labels: Labels, batch: Sequence[Sample]) -> tuple[Tensor, Tensor, Tensor]:
    """`token_targets` by sentence, for sentences of one length."""
    numbers, tags, intents = token_targets(labels, batch)
    return numbers.view(len(batch), -1), tags.view(len(batch), -1, len(labels.tags)), intents


def token_targets(labels: Labels, batch: Sequence[Sample]) -> tuple[Tensor, Tensor, Tensor]:
    """Every token's tag number, and the wanted probabilities of tags and intents. Negatives want none."""
    numbers = np.array([tag for sample in batch for tag in labels.numbers(sample.spans, len(sample.tokens))])
    tags = np.zeros((len(numbers), len(labels.tags)), np.float32)
    tags[np.arange(len(numbers)), numbers] = 1
    intents = np.zeros((len(batch), len(labels.intents) or 1), np.float32)
    end = 0
    for row, sample in enumerate(batch):
        start, end = end, end + len(sample.tokens)
        if not sample.in_domain:
            tags[start:end] = 0
        elif sample.teacher is not None:
            tags[start:end], intents[row] = sample.teacher
        elif sample.intent is not None:
            intents[row, labels.intents.index(sample.intent)] = 1
    return torch.from_numpy(numbers), torch.from_numpy(tags), torch.from_numpy(intents)


def cross_entropy(scores: Tensor, wanted: Tensor) -> Tensor:
    return -(scores.float().log_softmax(dim=-1) * wanted).sum()


class CompactSystem(System):
    defaults = CompactOptions()
    by_profile: ClassVar = {
        "domain file": {
            "epochs": 12, "epoch_size": 8000, "swap": 0.7, "talk": 0.75, "negatives": 0.4, "dropout": 0.2,
            "crf": False, "pairs": 0.0,
        },
        # It is seen many times over, so more of it must be new each time.
        "small corpus": {"epoch_size": 3000, "swap": 0.7, "talk": 0.3},
    }  # fmt: skip
    options: CompactOptions

    def __init__(self, options: CompactOptions, setup: Setup) -> None:
        super().__init__(options, setup)
        pack = load_pack(setup.language)
        words, vectors = setup.vectors or (pack.words, pack.vectors)
        known = len(words) if options.vectors else 0
        self._lexicon = NoisyLexicon(setup, words[:known])
        self.lexicon = self._lexicon.whole
        self.network = CompactNetwork(
            setup.labels,
            len(self.lexicon.features),
            torch.from_numpy(vectors[:known]),
            *(options.width, options.hidden, options.layers, options.dropout),
        )
        self._legal = torch.from_numpy(setup.labels.legal)

    def batches(self, samples: Sequence[Sample], rng: Random) -> list[list[Sample]]:
        self._lexicon.new_epoch(rng)
        return super().batches(
            [*samples, *paired(samples, self.options.pairs, self.setup.language, rng)], rng
        )

    def loss(self, batch: Sequence[Sample]) -> Tensor:
        with mixed_precision():
            scores: Scores = self.network(self._lexicon.noisy(batch))
        numbers, tags, intents = targets(self.setup.labels, batch)
        belongs = torch.tensor([float(sample.in_domain) for sample in batch])
        loss = cross_entropy(scores.intents, intents)
        loss += functional.binary_cross_entropy_with_logits(
            scores.in_domain.float(), belongs, reduction="sum"
        )
        if self.options.crf:  # the tags' own loss stays, so that their probabilities can be read alone
            chain = crf_loss(scores.tags.float(), numbers, self.network.transitions + self._legal)
            annotated = torch.tensor([float(sample.in_domain and sample.is_annotated) for sample in batch])
            loss += 0.5 * (chain * annotated).sum()
            tags *= (1 - 0.5 * annotated)[:, None, None]
        loss += cross_entropy(scores.tags, tags)
        if self.options.pairs:
            seams = torch.tensor([sample.seam or -1 for sample in batch])[:, None] == torch.arange(
                tags.shape[1]
            )
            is_known = torch.tensor([[float(sample.teacher is None)] for sample in batch])
            loss += functional.binary_cross_entropy_with_logits(
                scores.seams.float(), seams.float(), is_known, reduction="sum"
            )
        if self.options.error_tags:
            wrong = torch.tensor([sample.errors or [False] * len(sample.tokens) for sample in batch]).float()
            misheard = functional.binary_cross_entropy_with_logits(
                scores.errors.float(), wrong, reduction="sum"
            )
            loss += self.options.error_tags * misheard
        return loss / self.options.batch_size

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        network = Probabilities(self.network, 3)
        decoder = Decoder(self.setup.labels, (self.network.transitions.data + self._legal).numpy())

        def read_batch(batch: Sequence[Sentence]) -> list[Prediction]:
            outputs = network(torch.from_numpy(self.lexicon.encode(batch)))
            return decoder.decode(*(output.numpy() for output in outputs))

        return by_length(sentences, read_batch)

    def save(self, folder: Path) -> dict[str, Any]:
        network = deepcopy(self.network)
        network.shrink()
        features = torch.from_numpy(self.lexicon.encode([Sentence(["a", "b", "c"])]))
        outputs = ("tags", "intents", "in_domain", "seams")[: 3 + bool(self.options.pairs)]
        exported = to_onnx(Probabilities(network, len(outputs)), {"features": features}, outputs)
        (folder / NETWORK).write_bytes(exported)
        (folder / TRANSITIONS).write_bytes(network.transitions.data.numpy().astype("<f4").tobytes())
        write_json(folder / LEXICON, self.lexicon.to_dict())
        return {}
