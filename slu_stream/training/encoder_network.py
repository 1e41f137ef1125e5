"""The network over the language encoder's states: it ranks the intents, and tags the words for each."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu_stream.labels import FORBIDDEN, Labels
from slu_stream.taggers.features.lexical import VECTOR, WORD
from slu_stream.training.compact_network import SharedOutput, SummedEmbedding, tag_parts
from slu_stream.training.language import VECTOR_SCALE

_CANDIDATES = 3  # intents that a sentence is tagged for
_SHARE_OF_VECTOR = 0.7  # in the intents' scores; the rest comes from the words
_VECTOR_STEP, _DIMENSIONS_LOST = 0.6 / VECTOR_SCALE, 0.3


class EncoderNetwork(nn.Module):
    def __init__(
        self,
        labels: Labels,
        uses: Mapping[str, Mapping[str, int]],
        sizes: tuple[int, int, int],
        width: int,
        hidden: int,
        dropout: float,
        word_vectors: Tensor | None = None,
    ) -> None:
        """`sizes` are the number of features, and the widths of the encoder's states and of its vector.

        `word_vectors`, in bytes, say what sort of thing an unseen word names, whatever stands around it.
        """
        super().__init__()
        features, states, vector = sizes
        intents = len(labels.intents) or 1
        self.word_vectors: Tensor | None
        self.register_buffer("word_vectors", word_vectors)
        self.project = nn.Linear(states + (0 if word_vectors is None else word_vectors.shape[1]), width)
        self.embed: nn.Module = SummedEmbedding(features + 1, width)
        self.drop = nn.Dropout(dropout)
        self.by_vector = nn.Linear(vector, intents).requires_grad_(
            False
        )  # fitted apart, and not overshadowed
        self.gist = nn.Linear(width, 2 * width)
        self.by_words = nn.Linear(3 * width, intents)
        self.given = nn.Embedding(intents, width)
        nn.init.normal_(self.given.weight, std=0.1)
        self.lstm = nn.LSTM(width, hidden, bidirectional=True)
        self.tags: nn.Module = SharedOutput(2 * hidden, labels.tags, tag_parts)
        foreign = [
            [tag != "O" and tag[2:] not in uses[name] for tag in labels.tags] for name in labels.intents
        ]
        self.foreign: Tensor
        self.register_buffer("foreign", FORBIDDEN * torch.tensor(foreign or [[False] * len(labels.tags)]))

    def words(self, features: Tensor, states: Tensor) -> Tensor:
        if self.word_vectors is not None:
            vectors = functional.embedding(features[..., VECTOR], self.word_vectors).float() * _VECTOR_STEP
            states = torch.cat([states, vectors], dim=2)
            if self.training:  # so few values would be told apart by a few dimensions
                states = states * functional.dropout(torch.ones_like(states[:, :1]), _DIMENSIONS_LOST)
        words: Tensor = self.drop(self.project(states) + self.embed(features[..., WORD:]))
        return words

    def intent_scores(self, words: Tensor) -> Tensor:
        pooled = torch.cat([self.gist(words).relu().amax(dim=1), words.mean(dim=1)], dim=1)
        scores: Tensor = self.by_words(self.drop(pooled))
        return scores

    def tag_scores(self, words: Tensor, intents: Tensor) -> Tensor:
        """Each sentence's tags, given its intent."""
        read = self.lstm((words + self.given(intents)[:, None]).transpose(0, 1))[0].transpose(0, 1)
        scores: Tensor = self.tags(self.drop(read)).float() + self.foreign[intents][:, None]
        return scores

    def forward(self, features: Tensor, states: Tensor, vector: Tensor) -> tuple[Tensor, Tensor]:
        """For one sentence: the inputs of `taggers.encoder.ranked`."""
        words = self.words(features, states)
        scores = torch.lerp(self.intent_scores(words), self.by_vector(vector), _SHARE_OF_VECTOR)
        chances = scores.softmax(dim=1)
        best = scores[0].topk(min(_CANDIDATES, len(self.foreign))).indices
        chosen = functional.one_hot(best, len(self.foreign))
        return self.tag_scores(words, best).softmax(dim=2), (chances + 1e-9) * chosen
