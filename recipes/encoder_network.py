"""The language encoder in torch: a pretrained MiniLM, with heads for the sentence and for pairs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from slu_stream.encoder import ACTS

WIDTH, HEADS = 384, 12
_REQUEST_WIDTH, _PAIR_WIDTH = 128, 192
_ROW = 56  # pieces; training packs its sentences into rows of about this length
_LEVELS = 31  # either side of 0, in a stored embedding: few, so that the wheel compresses it


class Layer(nn.Module):
    def __init__(self, weights: Mapping[str, Tensor], number: int) -> None:
        super().__init__()

        def loaded(module: nn.Module, *names: str) -> nn.Module:
            for part in ("weight", "bias"):
                parts = [weights[f"encoder.layer.{number}.{name}.{part}"] for name in names]
                getattr(module, part).data = torch.cat(parts).float()
            return module

        self.attend = loaded(nn.Linear(1, 1), *(f"attention.self.{n}" for n in ("query", "key", "value")))
        self.mix = loaded(nn.Linear(1, 1), "attention.output.dense")
        self.widen = loaded(nn.Linear(1, 1), "intermediate.dense")
        self.reduce = loaded(nn.Linear(1, 1), "output.dense")
        self.first_norm = loaded(nn.LayerNorm(WIDTH, 1e-12), "attention.output.LayerNorm")
        self.second_norm = loaded(nn.LayerNorm(WIDTH, 1e-12), "output.LayerNorm")

    def forward(self, states: Tensor, blocked: Tensor | None) -> Tensor:
        rows, length = states.shape[:2]
        split = self.attend(states).view(rows, length, 3, HEADS, WIDTH // HEADS).permute(2, 0, 3, 1, 4)
        query, key, value = split.unbind()
        scores = query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        attended = (scores if blocked is None else scores + blocked).softmax(dim=3) @ value
        states = self.first_norm(states + self.mix(attended.transpose(1, 2).reshape(rows, length, WIDTH)))
        return self.second_norm(states + self.reduce(functional.gelu(self.widen(states))))


class Encodings(NamedTuple):
    pieces: Tensor  # (sentence, piece), with -1 for padding
    states: Tensor  # the middle layer's and the last's
    topic: Tensor  # kept near to the pretrained encoder's own sentence vector
    request: Tensor  # near for sentences that ask for the same thing
    acts: Tensor


class EncoderNetwork(nn.Module):
    def __init__(self, weights: Mapping[str, Tensor], rows: Sequence[int], layers: int) -> None:
        """`rows` are the pretrained vocabulary's numbers of the pieces that are kept."""
        super().__init__()
        table = weights["embeddings.word_embeddings.weight"][list(rows)].float()
        self.register_buffer("steps", table.abs().amax(dim=1, keepdim=True) / _LEVELS)
        self.register_buffer("table", (table / self.steps).round().to(torch.int8))
        places = weights["embeddings.position_embeddings.weight"][:256]
        self.register_buffer(
            "places", (places + weights["embeddings.token_type_embeddings.weight"][0]).float()
        )
        self.norm = nn.LayerNorm(WIDTH, 1e-12)
        self.norm.load_state_dict({n: weights[f"embeddings.LayerNorm.{n}"] for n in ("weight", "bias")})
        self.layers = nn.ModuleList(Layer(weights, number) for number in range(layers))
        self.heads = nn.ModuleDict(
            {
                "topic": nn.Linear(WIDTH, WIDTH),
                "request": nn.Linear(WIDTH, _REQUEST_WIDTH),
                "evidence": nn.Linear(2 * WIDTH, _PAIR_WIDTH),
                "acts": nn.Linear(2 * _PAIR_WIDTH, len(ACTS)),
            }
        )
        nn.init.eye_(self.heads["topic"].weight)
        nn.init.zeros_(self.heads["topic"].bias)

    def _states(self, pieces: Tensor, places: Tensor, blocked: Tensor | None) -> Tensor:
        states = self.norm(self.table[pieces].float() * self.steps[pieces] + places)
        states, kept = functional.dropout(states, 0.1, self.training), []
        for layer in self.layers:
            kept.append(states := layer(states, blocked))
        return torch.cat([kept[len(kept) // 2 - 1], states], dim=2)

    def _summed_up(self, pieces: Tensor, states: Tensor) -> Encodings:
        real = (pieces >= 0)[..., None].float()
        mean = (states[..., WIDTH:] * real).sum(dim=1) / real.sum(dim=1)
        evidence = self.heads["evidence"](states).relu() * real
        acts = self.heads["acts"](torch.cat([evidence.amax(dim=1), evidence[:, 0]], dim=1))
        topic, request = (functional.normalize(self.heads[n](mean).float()) for n in ("topic", "request"))
        return Encodings(pieces, states, topic, request, acts.float())

    def forward(self, pieces: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """What is exported, for sentences of one length."""
        found = self._summed_up(pieces, self._states(pieces, self.places[: pieces.shape[1]], None))
        vector = functional.normalize(torch.cat([found.topic, found.request], dim=1))
        return found.states, vector, found.acts.softmax(dim=1)

    def packed(self, sentences: Sequence[Sequence[int]]) -> Encodings:
        """For training: sentences share rows, unseen by each other, so that no work goes into padding."""
        size = max(_ROW, *map(len, sentences))
        rows: list[list[tuple[int, int, int]]] = []  # each piece with its place and its sentence
        found = torch.zeros(len(sentences), max(map(len, sentences)), dtype=torch.long)
        for index in sorted(range(len(sentences)), key=lambda index: -len(sentences[index])):
            sentence = sentences[index]
            row = next((n for n, held in enumerate(rows) if len(held) + len(sentence) <= size), len(rows))
            rows += [[]] * (row == len(rows))
            found[index, : len(sentence)] = torch.arange(len(sentence)) + row * size + len(rows[row])
            rows[row] += [(piece, place, index) for place, piece in enumerate(sentence)]
        pieces, places, owners = torch.tensor([r + [(0, 0, -1)] * (size - len(r)) for r in rows]).unbind(2)
        blocked = -1e4 * (owners[:, None, :, None] != owners[:, None, None, :]).bfloat16()
        states = self._states(pieces, self.places[places], blocked).flatten(0, 1)
        padded = pad_sequence(list(map(torch.tensor, sentences)), batch_first=True, padding_value=-1)
        return self._summed_up(padded, states.index_select(0, found.flatten()).view(*found.shape, -1))


class Comparer(nn.Module):
    """Aligns the words of two sentences. Each word that the other side does not account for has a cost."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(2 * WIDTH, _PAIR_WIDTH), nn.LayerNorm(_PAIR_WIDTH))
        self.sharpness = nn.Parameter(torch.tensor([8.0, 2.0]))  # of likeness, and of being the same piece
        self.contrast = nn.Linear(3 * _PAIR_WIDTH + 2, _PAIR_WIDTH)
        self.gist = nn.Linear(2 * _PAIR_WIDTH, _PAIR_WIDTH)
        self.costs = nn.Linear(_PAIR_WIDTH, 2)  # for a word of the sentence, and for one of the reference
        self.overall = nn.Sequential(nn.Linear(4 * _PAIR_WIDTH, 96), nn.GELU(), nn.Linear(96, 1))
        nn.init.constant_(self.costs.bias, -2.5)
        nn.init.constant_(self.overall[2].bias, 1.5)

    def forward(
        self, pieces: Tensor, states: Tensor, others: Tensor, theirs: Tensor
    ) -> tuple[Tensor, Tensor]:
        return self.projected(pieces, self.project(states), others, self.project(theirs))

    def projected(self, pieces: Tensor, own: Tensor, others: Tensor, theirs: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds that a sentence makes a reference's request, and the cost of each of its pieces."""
        likeness = (own @ theirs.transpose(1, 2)).float() / _PAIR_WIDTH
        same = (pieces[:, :, None] == others[:, None]).float()
        real = [(side >= 0)[..., None].float() for side in (pieces, others)]
        means = [(x * mask).sum(dim=1) / mask.sum(dim=1) for x, mask in zip((own, theirs), real, strict=True)]
        ours = self._unmatched(own, theirs, likeness, same, real[1], means) * real[0]
        back = likeness.transpose(1, 2), same.transpose(1, 2)
        missing = self._unmatched(theirs, own, *back, real[0], means[::-1]) * real[1]
        costs, lacks = (
            functional.softplus(self.costs(found).float()[..., side]) * real[side][..., 0]
            for side, found in enumerate((ours, missing))
        )
        pooled = [ours.amax(dim=1), missing.amax(dim=1), (means[0] - means[1]).abs(), means[0] * means[1]]
        overall = self.overall(functional.dropout(torch.cat(pooled, dim=1), 0.15, self.training))
        return overall[:, 0].float() - costs.sum(dim=1) - lacks.sum(dim=1), costs

    def _unmatched(
        self, own: Tensor, theirs: Tensor, likeness: Tensor, same: Tensor, real: Tensor, means: list[Tensor]
    ) -> Tensor:
        padding = 1e3 * (real.transpose(1, 2) - 1)
        matched = (self.sharpness[0] * likeness + self.sharpness[1] * same + padding).softmax(dim=2) @ theirs
        best = [(score + padding).amax(dim=2, keepdim=True) for score in (likeness, same)]
        contrast = self.contrast(torch.cat([own, own - matched, own * matched, *best], dim=2))
        return (contrast + self.gist(torch.cat([means[1], means[0] * means[1]], dim=1))[:, None]).relu()
