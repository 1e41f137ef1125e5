"""The compact network: summed embeddings, a bidirectional LSTM, attention for the intent, and a CRF."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu_stream.labels import Labels
from slu_stream.taggers.features.lexical import VECTOR, WORD
from slu_stream.training.language import VECTOR_SCALE


class Scores(NamedTuple):
    tags: Tensor  # (sentence, token, tag)
    intents: Tensor  # (sentence, intent)
    in_domain: Tensor  # (sentence,)
    errors: Tensor  # (sentence, token): that the recogniser got the token wrong
    seams: Tensor  # (sentence, token): that a request has just ended, and another follows


def tag_parts(tag: str) -> list[str]:
    edge, (role, _, kind) = tag[0], tag[2:].rpartition(".")
    return [tag, edge, f"name {tag[2:]}", *([f"role {role}"] if role else []), f"kind {edge}-{kind}"]


def intent_parts(intent: str) -> list[str]:
    return [f"whole {intent}", *re.split(r"[#+_./]", intent)]


class SharedOutput(nn.Module):
    """An output layer whose labels share the weights of their parts, which helps the rare ones."""

    def __init__(self, width: int, labels: Sequence[str], parts_of: Callable[[str], Iterable[str]]) -> None:
        super().__init__()
        parts = [set(parts_of(label)) for label in labels]
        names = sorted(set().union(*parts))
        self.parts = nn.Linear(width, len(names))
        self.membership: Tensor
        self.register_buffer(
            "membership", torch.tensor([[float(name in own) for name in names] for own in parts])
        )
        self.membership /= self.membership.sum(dim=1, keepdim=True).sqrt()

    def forward(self, states: Tensor) -> Tensor:
        return functional.linear(
            states, self.membership @ self.parts.weight, self.membership @ self.parts.bias
        )

    def folded(self) -> nn.Linear:
        layer = nn.Linear(self.parts.in_features, len(self.membership))
        layer.weight.data, layer.bias.data = (
            self.membership @ self.parts.weight,
            self.membership @ self.parts.bias,
        )
        return layer


class ByteBag(nn.Module):
    """A trained `SummedEmbedding` in a quarter of the space."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.step = float(weight.abs().max()) / 127
        self.table: Tensor
        self.register_buffer("table", (weight / self.step).round().to(torch.int8))

    def forward(self, features: Tensor) -> Tensor:
        return functional.embedding(features, self.table).float().sum(dim=2) * self.step


class SummedEmbedding(nn.EmbeddingBag):
    def __init__(self, count: int, width: int) -> None:
        super().__init__(count, width, mode="sum", padding_idx=0)
        nn.init.normal_(self.weight[1:], std=0.05)

    def forward(self, features: Tensor) -> Tensor:  # type: ignore[override]
        return super().forward(features.flatten(0, 1)).view(*features.shape[:2], -1)


class CompactNetwork(nn.Module):
    def __init__(
        self,
        labels: Labels,
        features: int,
        vectors: Tensor,
        width: int,
        hidden: int,
        layers: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.vectors: Tensor
        self.register_buffer("vectors", functional.pad(vectors, (0, 0, 1, 0)), persistent=False)
        self.project = nn.Linear(vectors.shape[1], width)
        self.embed: nn.Module = SummedEmbedding(features + 1, width)
        self.drop = nn.Dropout(dropout)
        self.encoder = nn.LSTM(width, hidden, layers, bidirectional=True, dropout=dropout * (layers > 1))
        self.attend = nn.Linear(2 * hidden, 1)
        self.gist = nn.Linear(4 * hidden + width, 2 * hidden)
        self.intents: nn.Module = SharedOutput(2 * hidden, labels.intents or [""], intent_parts)
        self.in_domain = nn.Linear(2 * hidden, 1)
        self.word, self.sentence = nn.Linear(2 * hidden, hidden), nn.Linear(2 * hidden, hidden, bias=False)
        self.tags: nn.Module = SharedOutput(hidden, labels.tags, tag_parts)
        self.errors = nn.Linear(hidden, 1)
        self.seams = nn.Linear(hidden, 1)
        nn.init.constant_(self.seams.bias, -4)
        self.transitions = nn.Parameter(torch.zeros(labels.legal.shape))

    def forward(self, features: Tensor) -> Scores:
        features = features.transpose(0, 1)  # the LSTM works token by token
        pretrained = functional.embedding(features[..., VECTOR], self.vectors).float() / VECTOR_SCALE
        words = self.drop(self.project(pretrained) + self.embed(features[..., WORD:]))
        states = self.drop(self.encoder(words)[0])
        attended = (self.attend(states).softmax(dim=0) * states).sum(dim=0)
        gist = self.drop(
            self.gist(torch.cat([attended, states.amax(dim=0), words.mean(dim=0)], dim=1)).relu()
        )
        tagged = (self.word(states) + self.sentence(gist)).relu().transpose(0, 1)
        of_tokens = self.errors(tagged)[..., 0], self.seams(tagged)[..., 0]
        return Scores(self.tags(tagged), self.intents(gist), self.in_domain(gist)[:, 0], *of_tokens)

    def shrink(self) -> None:
        """Turn the layers that exist for training's sake into their plain, small equivalents."""
        assert isinstance(self.embed, SummedEmbedding)
        assert isinstance(self.tags, SharedOutput) and isinstance(self.intents, SharedOutput)
        self.embed, self.tags, self.intents = (
            ByteBag(self.embed.weight.data),
            self.tags.folded(),
            self.intents.folded(),
        )


class Probabilities(nn.Module):
    """What is exported: the first so many inputs of `Decoder.decode`."""

    def __init__(self, network: CompactNetwork, count: int) -> None:
        super().__init__()
        self.network, self._count = network, count

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        scores = self.network(features)
        chances = scores.in_domain.sigmoid(), scores.seams.sigmoid()
        return (scores.tags.softmax(dim=2), scores.intents.softmax(dim=1), *chances)[: self._count]


def crf_loss(scores: Tensor, tags: Tensor, transitions: Tensor) -> Tensor:
    """Each sentence's negative log likelihood under a linear-chain CRF that starts after tag 0."""
    previous = functional.pad(tags[:, :-1], (1, 0))
    scores = scores - scores.detach().amax(dim=2, keepdim=True)
    right = (scores.gather(2, tags[..., None])[..., 0] + transitions[previous, tags]).sum(dim=1)
    weights, steps = scores.exp().unbind(dim=1), transitions.exp()
    forward, totals = steps[:1], []
    for weight in weights:
        forward = forward * weight + 1e-20
        totals.append(forward.sum(dim=1, keepdim=True))
        forward = (forward / totals[-1]) @ steps
    return torch.cat(totals, dim=1).log().sum(dim=1) - right
