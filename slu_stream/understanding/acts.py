"""Whether the speaker is making the request now, rather than asking about it, putting it off or the like."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from operator import mul

import numpy as np

from slu_stream.bundle import pack_encoder, pack_folder, parse_json
from slu_stream.encoder import ACTS, Floats
from slu_stream.frames import Doubt
from slu_stream.understanding.analysis import Analysis
from slu_stream.understanding.standing import standing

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


def _foreignness(shares: Mapping[str, float]) -> list[float]:
    """How much each of ACTS counts against an intent whose own sentences have these shares."""
    return [0, *(max(1 - shares.get(act, 0) / _USUAL, 0) for act in ACTS[1:])]


def foreign_act(chances: Floats, shares: Mapping[str, float]) -> tuple[str, float]:
    """The likeliest act that an intent's own sentences are not, and the chance of any such act."""
    foreign = list(map(mul, chances.tolist(), _foreignness(shares)))[1:]
    return max(zip(foreign, ACTS[1:], strict=True))[1], sum(foreign)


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
        self._foreign = cache(lambda intent: _foreignness(shares.get(intent, {})))

    def check(self, analyses: Sequence[Analysis]) -> None:
        """Give a doubt to each that is not making the request of its first meaning."""
        said = [
            (standing(each.utterance, meaning) if meaning.gist else each.utterance).tokens
            for each in analyses
            for meaning in each.meanings[:1]
        ]
        for analysis, tokens, odds in zip(analyses, said, self._screen(said), strict=True):
            intent = analysis.meanings[0].prediction.intent or ""
            if sum(map(mul, odds, self._foreign(intent))) > _SUSPECT * sum(odds):
                acts = pack_encoder(self._lang).encode(tuple(tokens)).acts
                act, chance = foreign_act(acts, self._shares.get(intent, {}))
                if chance > _SURE and (doubt := act_doubt(act, chance)) not in analysis.doubts:
                    analysis.doubts.append(doubt)

    def _screen(self, sentences: Sequence[Sequence[str]]) -> list[list[float]]:
        """Each sentence's chances of ACTS, up to a factor."""
        rows, starts = list[int](), []
        for tokens in sentences:
            starts.append(len(rows))
            rows += [0, *filter(None, map(self._rows.get, grams(tokens[:60])))]
        return list(np.exp(np.add.reduceat(self._weights.take(rows, axis=0), starts)).tolist())
