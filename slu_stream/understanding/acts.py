"""Whether the speaker is making the request now, rather than asking about it, putting it off or the like."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from slu_stream.bundle import pack_encoder, pack_folder, parse_json
from slu_stream.encoder import ACTS, Floats
from slu_stream.frames import Doubt

SCREEN = "screen.json.gz"
_USUAL = 0.15  # an act that this share of an intent's sentences seem to be is wholly allowed
_SUSPECT, _SURE = 0.5, 0.8  # by the screen, and by the encoder
_DOUBTS = {
    "question": ("question", "asks about it"),
    "statement": ("statement", "only mentions it"),
    "deferred": ("deferred", "wants it later, or on a condition"),
    "retracted": ("retracted", "took it back"),
    "negated": ("negated_request", "says not to"),
    "several": ("several_requests", "asks for more than one thing"),
}


def foreign_act(chances: Floats, shares: Mapping[str, float]) -> tuple[str, float]:
    """The likeliest act that an intent's own sentences are not, and the chance of any such act."""
    foreign = [
        (chance * max(1 - shares.get(act, 0) / _USUAL, 0), act)
        for act, chance in zip(ACTS[1:], chances.tolist()[1:], strict=True)
    ]
    return max(foreign)[1], sum(chance for chance, _ in foreign)


def act_doubt(act: str, chance: float) -> Doubt:
    kind, does = _DOUBTS[act]
    return Doubt(kind, None, f"the speaker {does}, with a chance of {chance:.2f}")


def grams(tokens: Sequence[str]) -> list[str]:
    return [*tokens, *map(" ".join, pairwise(["^", *tokens, "$"]))]


class ActCheck:
    """For bundles without an encoder. A linear model screens sentences, so that few need the pack's."""

    def __init__(self, shares: Mapping[str, Mapping[str, float]], lang: str) -> None:
        stored = parse_json((pack_folder(lang) / SCREEN).read_bytes())
        self._shares, self._lang = shares, lang
        self._rows = {gram: row for row, gram in enumerate(stored["grams"], 1)}
        self._weights = np.array(stored["weights"], np.float32)  # the first row is the bias

    def doubts(self, tokens: Sequence[str], intent: str) -> Iterator[Doubt]:
        shares = self._shares.get(intent, {})
        scores = np.exp(
            self._weights[[0, *filter(None, map(self._rows.get, grams(tokens[:60])))]].sum(axis=0)
        )
        if foreign_act(scores / scores.sum(), shares)[1] > _SUSPECT:
            act, chance = foreign_act(pack_encoder(self._lang).encode(tuple(tokens)).acts, shares)
            if chance > _SURE:
                yield act_doubt(act, chance)
