"""The recurrent taggers of Simonnet (2017). Each reads (sentence, token, feature) numbers."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from slu_stream.taggers.workings import LONGEST
from slu_stream.training.papers.layers import Dropout

_TAG_SIZE = 32


@dataclass(frozen=True)
class Sizes:
    features: int
    embedding: int
    hidden: int
    tags: int
    intents: int  # one more score follows theirs: that the sentence belongs to the domain
    dropout: float


class Embedding(nn.Module):
    """A token as the sum of its features' vectors. Feature 0 adds nothing."""

    def __init__(self, features: int, size: int) -> None:
        super().__init__()
        self.table = nn.Parameter(0.1 * torch.randn(features, size))

    def forward(self, features: Tensor) -> Tensor:
        if torch.jit.is_tracing():  # type: ignore[attr-defined, no-untyped-call]
            table = torch.cat((torch.zeros_like(self.table[:1]), self.table[1:])).detach()
            return nn.functional.embedding(features, table).sum(2)
        bags = nn.functional.embedding_bag(features.flatten(0, 1), self.table, mode="sum", padding_idx=0)
        return bags.view(*features.shape[:2], -1)


class Encoder(nn.Module):
    """An LSTM over the tokens: "forward", "backward" or "both"."""

    def __init__(self, sizes: Sizes, direction: str) -> None:
        super().__init__()
        self.backward = direction == "backward"
        self.embedding = Embedding(sizes.features, sizes.embedding)
        self.doubt = nn.Parameter(0.1 * torch.randn(sizes.embedding))  # what a sure error adds to a token
        self.dropout = Dropout(sizes.dropout)
        self.lstm = nn.LSTM(
            sizes.embedding, sizes.hidden, batch_first=True, bidirectional=direction == "both"
        )

    def forward(self, features: Tensor, errors: Tensor) -> tuple[Tensor, Tensor]:
        """Each token's state, and the largest value of each unit over the sentence."""
        tokens = self.dropout(self.embedding(features) + errors[:, :, None] * self.doubt)
        states = self.lstm(tokens.flip(1))[0].flip(1) if self.backward else self.lstm(tokens)[0]
        return self.dropout(states), self.dropout(states.amax(1))


class Recurrent(nn.Module):
    """Tags read straight off the states of one encoder, or of two side by side."""

    def __init__(self, sizes: Sizes, *encoders: Encoder) -> None:
        super().__init__()
        self.encoders = nn.ModuleList(encoders)
        self.tag_layer = nn.Linear(len(encoders) * sizes.hidden, sizes.tags)
        self.intent_layer = nn.Linear(len(encoders) * sizes.hidden, sizes.intents + 1)

    def forward(self, features: Tensor, errors: Tensor, previous: Tensor | None = None) -> tuple[Tensor, ...]:
        states, summaries = zip(*(encoder(features, errors) for encoder in self.encoders), strict=True)
        return self.tag_layer(torch.cat(states, 2)), self.intent_layer(torch.cat(summaries, 1))


@torch.no_grad()
def joined(sizes: Sizes, forward: Recurrent, backward: Recurrent) -> Recurrent:
    """The bidirectional network, which starts as the mean of two trained ones."""
    both = Recurrent(sizes, *forward.encoders, *backward.encoders)
    for name in ("tag_layer", "intent_layer"):
        layer, first, second = (getattr(network, name) for network in (both, forward, backward))
        layer.weight.copy_(torch.cat((first.weight, second.weight), 1) / 2)
        layer.bias.copy_((first.bias + second.bias) / 2)
    return both


class Decoder(nn.Module):
    """Decides each tag from its own state, the previous tag, and a new weighted sum of all encoder states."""

    legal: Tensor

    def __init__(self, sizes: Sizes, legal: Tensor) -> None:
        super().__init__()
        width = 2 * sizes.hidden
        self.register_buffer("legal", legal)
        self.hidden, self.shown = sizes.hidden, LONGEST
        self.tag_vectors = nn.Embedding(sizes.tags, _TAG_SIZE)
        nn.init.normal_(self.tag_vectors.weight, std=0.1)  # or the previous tag drowns the words at first
        self.lstm = nn.LSTM(width + _TAG_SIZE, sizes.hidden, batch_first=True)
        self.query = nn.Linear(sizes.hidden, width, bias=False)
        self.dropout = Dropout(sizes.dropout)
        self.tag_layer = nn.Linear(sizes.hidden + 2 * width + _TAG_SIZE, sizes.tags)

    def steps(
        self, states: Tensor, aligned: Tensor, previous: Tensor, memory: tuple[Tensor, Tensor]
    ) -> tuple[Tensor, Tensor, tuple[Tensor, Tensor]]:
        """Scores and attention for the tokens with the encoder states `aligned`, given their last tags."""
        before = self.dropout(self.tag_vectors(previous))
        own, memory = self.lstm(torch.cat((aligned, before), 2), memory)
        attention = torch.bmm(self.query(own), states.transpose(1, 2)).softmax(2)
        joined = torch.cat((aligned, self.dropout(own), torch.bmm(attention, states), before), 2)
        return self.tag_layer(joined) + nn.functional.embedding(previous, self.legal), attention, memory

    def start(self, states: Tensor) -> tuple[Tensor, Tensor]:
        zeros = states.new_zeros((1, states.size(0), self.hidden))
        return zeros, zeros

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Greedy decoding, a token at a time. A sentence starts as if after O."""
        memory = self.start(states)
        previous = torch.zeros((states.size(0), 1), dtype=torch.long)
        found, attended = [], []
        for index in range(states.size(1)):
            scores, attention, memory = self.steps(states, states[:, index : index + 1], previous, memory)
            previous = scores.argmax(2)
            found.append(scores)
            attended.append(attention[:, :, : self.shown])  # or memory would grow with the length squared
        return torch.cat(found, 1), torch.cat(attended, 1)


class Attention(nn.Module):
    """The encoder-decoder. In training it is told the `previous` tags; otherwise it follows its own."""

    def __init__(self, sizes: Sizes, legal: Tensor) -> None:
        super().__init__()
        self.encoder = Encoder(sizes, "both")
        self.decoder = Decoder(sizes, legal)
        self.intent_layer = nn.Linear(2 * sizes.hidden, sizes.intents + 1)

    def forward(self, features: Tensor, errors: Tensor, previous: Tensor | None = None) -> tuple[Tensor, ...]:
        """Tag scores, the sentence's scores, and (sentence, token, token attended to) weights."""
        states, summary = self.encoder(features, errors)
        if previous is None:
            tags, attention = self.decoder(states)
        else:
            tags, attention, _ = self.decoder.steps(states, states, previous, self.decoder.start(states))
        return tags, self.intent_layer(summary), attention
