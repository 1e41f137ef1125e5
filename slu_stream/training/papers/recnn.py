"""Training the recursive network, and then tuning its Viterbi search on dev."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from slu_stream.bundle import write_json
from slu_stream.corpus import tags_of
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction
from slu_stream.taggers.recnn import SHAPE, TRIGRAM, WEIGHTS, Reader
from slu_stream.taggers.recnn_network import TYINGS, UNKNOWN, RecNN, Shape, matrix_names
from slu_stream.taggers.recnn_trigram import TagTrigram, Weights, estimate_arpa
from slu_stream.taggers.syntax.sources import ParseSource, find_source, record
from slu_stream.taggers.syntax.trees import Tree
from slu_stream.training.compact import token_targets
from slu_stream.training.papers.common import PublishedSystem, require
from slu_stream.training.papers.layers import Dropout, coarsen
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options, Setup, mixed_precision

TASKS = ("joint", "intent", "slots")
PUBLISHED = [Weights(lm) for lm in (0.2, 0.4, 0.6, 0.8, 1.0, 1.2)]
"""The paper tunes the trigram's weight alone."""
_SOFTER = [Weights(lm, share * lm) for lm in (0.1, 0.2, 0.3, 0.5) for share in (0.5, 1.0)]


@dataclass(frozen=True)
class RecnnOptions(Options):
    epochs: int = 16
    batch_size: int = 50
    learning_rate: float = 5e-3
    negatives: float = 0.1
    trees: str = "dependency"  # phrases projected from the dependency parse, or "constituency"
    tying: str = "type"  # a matrix for each node "type", one "shared" by all, or one for each "pair" of types
    rank: int = 1
    task: str = "joint"  # or "intent" or "slots" alone
    viterbi: bool = True
    word_size: int = 100
    l2: float = 3e-5
    dropout: float = 0.2
    word_dropout: float = 0.05  # the share of words shown as unknown


def tune(reader: Reader, dev: Sequence[Sample], choices: Sequence[Weights]) -> None:
    """Have `reader` search with whichever weights give the best F1 on `dev`."""
    scores = reader.scores([sample.sentence for sample in dev])
    wanted = {(index, *span[:3]) for index, sample in enumerate(dev) for span in sample.spans}

    def f1(weights: Weights) -> float:
        reader.weights = weights
        predictions = (reader.prediction(*each) for each in scores)
        found = {(index, *m[:3]) for index, each in enumerate(predictions) for m in each.mentions}
        return 2 * len(wanted & found) / max(len(wanted) + len(found), 1)

    reader.weights = max(choices, key=f1)


class RecnnSystem(PublishedSystem):
    defaults = RecnnOptions()
    options: RecnnOptions
    source: ParseSource

    def __init__(self, options: RecnnOptions, setup: Setup) -> None:
        labels = setup.labels
        require(options.tying in TYINGS, "tying", f"one of {', '.join(TYINGS)}")
        require(options.task in TASKS, "task", f"one of {', '.join(TASKS)}")
        require(
            options.task != "intent" or bool(labels.intents), "task", "slots, as this corpus has no intents"
        )
        require(options.word_size > 0, "word_size", "at least 1")
        super().__init__(options, setup, find_source(setup.parser, setup.language, options.trees))
        task = options.task if labels.intents else "slots"
        self._arpa, self._trigram = b"", None
        self._trees: dict[tuple[str, ...], Tree] = {}  # a parser forgets before a teacher's sentences recur
        if options.viterbi and task != "intent":  # now, so that a missing KenLM costs no training
            tags = (tags_of(sample.spans, len(sample.tokens)) for sample in setup.train)
            self._arpa = estimate_arpa(tags, labels.tags)
            self._trigram = TagTrigram(self._arpa, labels)
        self.network = RecNN(self._shape(), Dropout(options.dropout))
        self.reader = Reader(self.network, self.source, labels, task, self.rejects)

    def _shape(self) -> Shape:
        options, setup = self.options, self.setup
        sentences = [sample.tokens for sample in setup.train]
        trees = self.source.trees(sentences)
        added = Counter(token for sample in setup.drawn if sample.in_domain for token in sample.tokens)
        words = {token for tokens in sentences for token in tokens} | {
            word for word in added if added[word] >= 3
        }
        matrices = {
            name
            for tokens, tree in zip(sentences, trees, strict=True)
            for name in matrix_names(options.tying, tree, len(tokens))
        }
        types = {label for tree in trees for label in tree.labels}
        sizes = options.rank, options.word_size, len(setup.labels.tags), len(setup.labels.intents)
        return Shape(sorted(words), sorted(types), sorted(matrices), options.tying, *sizes)

    def stages(self) -> Iterator[str]:
        yield "training"
        if self._trigram:
            self.reader.trigram = self._trigram
            self.eval()
            tune(self.reader, self.setup.dev, [*_SOFTER, *PUBLISHED])

    def optimiser(self) -> torch.optim.Optimizer:
        rate, l2 = self.options.learning_rate, self.options.l2
        return torch.optim.RMSprop(self.parameters(), rate, alpha=0.95, weight_decay=l2, foreach=True)

    def rate(self, done: float) -> float:
        return min(done / 0.03 + 0.01, 1.0, 2.01 - 2 * done)

    def batches(self, samples: Sequence[Sample], rng: Random) -> list[list[Sample]]:
        samples, size = self.parsable(samples, rng), self.options.batch_size
        new = list(dict.fromkeys(key for s in samples if (key := tuple(s.tokens)) not in self._trees))
        self._trees.update(zip(new, self.source.trees(new), strict=True))
        return [list(samples[start : start + size]) for start in range(0, len(samples), size)]

    def loss(self, batch: Sequence[Sample]) -> torch.Tensor:
        sentences, task = [tuple(sample.tokens) for sample in batch], self.reader.task
        forest = self.network.forest(sentences, [self._trees[tokens] for tokens in sentences])
        forest.words[torch.rand(len(forest.words)) < self.options.word_dropout] = UNKNOWN
        _, tags, intents = token_targets(self.setup.labels, batch)
        with mixed_precision():
            scores = self.network(forest)
        return self.joint_loss(batch, tags * (task != "intent"), intents * (task != "slots"), scores)

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return self.reader.read(sentences)

    def save(self, folder: Path) -> dict[str, Any]:
        reader = self.reader
        coarsen(self.parameters())
        arrays: dict[str, Any] = {name: weight.numpy() for name, weight in self.network.state_dict().items()}
        np.savez(folder / WEIGHTS, **arrays)
        write_json(folder / SHAPE, asdict(self.network.shape))
        if reader.trigram:
            (folder / TRIGRAM).write_bytes(self._arpa)
        viterbi = reader.weights._asdict() if reader.trigram else None
        return {
            "network": {"task": reader.task, "rejects": reader.rejects, "viterbi": viterbi},
            "parser": record(self.source, self.options.trees),
        }
