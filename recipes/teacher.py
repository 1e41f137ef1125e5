"""Distillation: fine-tune a pretrained encoder, and let it label made-up sentences for a small network."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from recipes.distilling import made_up_sentences
from slu_stream.commands.train import progress_bar
from slu_stream.taggers.decoding import Decoder
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction, by_length
from slu_stream.training.compact import cross_entropy, targets
from slu_stream.training.compact_network import SharedOutput, intent_parts, tag_parts
from slu_stream.training.preparation import TrainingJob
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options, Setup, System, mixed_precision
from slu_stream.training.trainer import train_system

ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L12-v2",
    "fr": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
_SOFTEN = 1.5  # the temperature of the intents, whose runners-up teach the most


@dataclass(frozen=True)
class TeacherOptions(Options):
    epochs: int = 6
    batch_size: int = 40
    learning_rate: float = 1.6e-4
    swap: float = 0.25


class Teacher(System):
    defaults = TeacherOptions()

    def __init__(self, options: TeacherOptions, setup: Setup) -> None:
        super().__init__(options, setup)
        name = ENCODERS[setup.language]
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(
            name, add_pooling_layer=False, attention_probs_dropout_prob=0.0, attn_implementation="eager"
        )
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.tags = SharedOutput(width, setup.labels.tags, tag_parts)
        self.intents = SharedOutput(width, setup.labels.intents, intent_parts)

    def optimiser(self) -> torch.optim.Optimizer:
        groups = [
            {"params": [weight for weight in self.encoder.parameters() if weight.requires_grad]},
            {"params": [*self.tags.parameters(), *self.intents.parameters()], "lr": 4e-3},
        ]
        return torch.optim.AdamW(groups, self.options.learning_rate, fused=True)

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
        _, wanted_tags, wanted_intents = targets(self.setup.labels, batch)
        return (
            cross_entropy(tags, wanted_tags) + cross_entropy(intents, wanted_intents)
        ) / self.options.batch_size

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        def read_batch(batch: Sequence[Sentence]) -> list[Prediction]:
            tags, intents = (scores.softmax(dim=-1).numpy() for scores in self(batch))
            return Decoder(self.setup.labels).decode(tags, intents, np.ones(len(batch), np.float32))

        return by_length(sentences, read_batch)

    def label(self, sentences: Sequence[Sentence]) -> list[tuple[np.ndarray, np.ndarray]]:
        with torch.no_grad():
            tags, intents = self(sentences)
        soft = (tags.softmax(dim=2).half().numpy(), (intents / _SOFTEN).softmax(dim=1).half().numpy())
        return list(zip(*soft, strict=True))


def taught(job: TrainingJob, count: int, path: Path, epochs: int = 6) -> list[Sample]:
    """`count` teacher-labelled sentences, kept in `path` for the next run. All derive from train."""
    if not path.exists():
        with progress_bar() as progress:
            plain = replace(job, seed=0, settings={"epochs": epochs}, asr_train=(), asr_dev=())
            teacher, (_, augmenter, _), score = train_system(plain, Teacher, progress)
            assert isinstance(teacher, Teacher)
            progress(f"labelling, with the teacher at {score}", 1)
            made_up = dict.fromkeys(islice(made_up_sentences(augmenter, Random(0)), count))
            tags, intents = zip(
                *by_length([Sentence(tokens) for tokens in made_up], teacher.label), strict=True
            )
        text = np.array("\n".join(" ".join(tokens) for tokens in made_up))
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(
            draft := path.with_suffix(".part.npz"), text=text, tags=np.concatenate(tags), intents=intents
        )
        draft.rename(path)
    with np.load(path) as saved:
        sentences = [line.split(" ") for line in str(saved["text"]).split("\n")]
        tags = np.split(saved["tags"], np.cumsum([len(tokens) for tokens in sentences])[:-1])
        labels = zip(tags, saved["intents"], strict=True)
        return [
            Sample(tokens, (), None, teacher=soft) for tokens, soft in zip(sentences, labels, strict=True)
        ]
