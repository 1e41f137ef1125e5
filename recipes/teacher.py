"""A pretrained encoder, fine-tuned on a corpus with a CRF above it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from slu_stream.taggers.decoding import Decoder
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction, by_length
from slu_stream.training.compact import cross_entropy, targets
from slu_stream.training.compact_network import SharedOutput, crf_loss, intent_parts, tag_parts
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options, Setup, System, mixed_precision


@dataclass(frozen=True)
class TeacherOptions(Options):
    epochs: int = 5
    batch_size: int = 32
    learning_rate: float = 9e-5
    swap: float = 0.15
    encoder: str = "sentence-transformers/all-mpnet-base-v2"
    frozen: int = 3  # of its lowest layers


class Teacher(System):
    defaults = TeacherOptions()
    options: TeacherOptions

    def __init__(self, options: TeacherOptions, setup: Setup) -> None:
        super().__init__(options, setup)
        self.tokenizer = AutoTokenizer.from_pretrained(options.encoder)
        self.encoder = AutoModel.from_pretrained(
            options.encoder,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
        self.encoder.requires_grad_(False).encoder.layer[options.frozen :].requires_grad_()
        width = self.encoder.config.hidden_size
        self.tags = SharedOutput(width, setup.labels.tags, tag_parts)
        self.intents = SharedOutput(width, setup.labels.intents, intent_parts)
        self.transitions = torch.nn.Parameter(torch.zeros(setup.labels.legal.shape))
        self._legal = torch.from_numpy(setup.labels.legal)
        self._pieces = cache(lambda token: len(self.tokenizer.tokenize(token)))

    def optimiser(self) -> torch.optim.Optimizer:
        groups = [
            {"params": [weight for weight in self.encoder.parameters() if weight.requires_grad]},
            {"params": [*self.tags.parameters(), *self.intents.parameters()], "lr": 3e-3},
            {"params": [self.transitions], "lr": 1e-2},
        ]
        return torch.optim.AdamW(groups, self.options.learning_rate, fused=True)

    def rate(self, done: float) -> float:
        return min(done / 0.08 + 0.01, 1.02 - done)

    def size(self, tokens: Sequence[str]) -> int:
        """In the encoder's pieces. Sentences that are in this order need the least padding."""
        return sum(map(self._pieces, tokens))

    def batches(self, samples: Sequence[Sample], rng: Random) -> list[list[Sample]]:
        return super().batches(sorted(samples, key=lambda sample: self.size(sample.tokens)), rng)

    def forward(self, sentences: Sequence[Sentence]) -> tuple[Tensor, Tensor]:
        """Tag scores from each token's first piece, and intent scores from the mean of the tokens."""
        tokens = [list(sentence.tokens) for sentence in sentences]
        pieces = self.tokenizer(tokens, is_split_into_words=True, padding=True, return_tensors="pt")
        owners = [pieces.word_ids(row) for row in range(len(tokens))]
        firsts = torch.tensor(
            [[row.index(at) if at in row else 0 for at in range(len(tokens[0]))] for row in owners]
        )
        with mixed_precision():
            states = self.encoder(**pieces).last_hidden_state.float()
        words = states.gather(1, firsts[..., None].expand(-1, -1, states.shape[2]))
        return self.tags(words), self.intents(words.mean(dim=1) + states[:, 0])

    def loss(self, batch: Sequence[Sample]) -> Tensor:
        tags, intents = self([sample.sentence for sample in batch])
        numbers, _, wanted = targets(self.setup.labels, batch)
        chain = crf_loss(tags, numbers, self.transitions + self._legal).sum()
        return (chain + cross_entropy(intents, wanted)) / self.options.batch_size

    def for_reading(self) -> "Teacher":
        """With the encoder's weights rounded once, rather than for every batch."""
        with mixed_precision():
            if torch.is_autocast_enabled("cpu"):
                self.encoder.bfloat16()
        return self

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        decoder = Decoder(self.setup.labels, (self.transitions.data + self._legal).numpy())

        def read_batch(batch: Sequence[Sentence]) -> list[Prediction]:
            tags, intents = (scores.softmax(dim=-1).numpy() for scores in self(batch))
            return decoder.decode(tags, intents, np.ones(len(batch), np.float32))

        return by_length(sentences, read_batch)
