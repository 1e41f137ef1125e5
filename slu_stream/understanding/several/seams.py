"""How likely it is that one sentence ends and another starts between two symbols, by n-gram counts."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from slu_stream.asr.ngrams import END, START
from slu_stream.bundle import NGRAMS, pack_folder, parse_json

_PRIOR = 0.1  # the chance that a sentence ends, or starts, at a word that training never saw
_SMOOTHING = 2.0  # the weight of that chance, in counts
_UNSEEN_PAIR = 0.3  # how much rarer than by chance two symbols are taken to be, if they never met


def beside_pack(own: "Seams", lang: str) -> Callable[[str, str], float]:
    """A domain file has few words, so the language pack's everyday requests may speak for it."""
    pack = pack_seams(lang)
    return lambda before, after: max(own.odds(before, after), pack.odds(before, after) / 3)


@cache
def pack_seams(lang: str) -> "Seams":
    return Seams((pack_folder(lang) / NGRAMS).read_bytes)


class Seams:
    """Reads its counts when they are first needed. Threads may share one."""

    def __init__(self, file: Callable[[], bytes]) -> None:
        self._file = file
        self.odds: Callable[[str, str], float] = lru_cache(maxsize=1 << 15)(self._odds)

    def joins(self, before: str, link: str, after: str) -> bool:
        """Whether some sentence has just this word between two concepts of these classes."""
        return f"{before} {link} {after}" in self._grams

    @cached_property
    def _grams(self) -> dict[str, float]:
        return dict(parse_json(self._file())["counts"])

    @cached_property
    def _counts(self) -> tuple[dict[tuple[str, str], float], dict[str, float]]:
        pairs: dict[tuple[str, str], float] = defaultdict(float)
        singles: dict[str, float] = defaultdict(float)
        for gram, count in self._grams.items():
            *_, before, after = gram.split(" ")
            pairs[before, after] += count
            singles[after] += count
        return pairs, singles

    def _odds(self, before: str, after: str) -> float:
        """Each symbol is a token, or the class of the concept that the token is in."""
        pairs, singles = self._counts
        left, right, prior = singles.get(before, 0), singles.get(after, 0), _PRIOR * _SMOOTHING
        ends = (pairs.get((before, END), 0) + prior) / (left + _SMOOTHING)
        starts = (pairs.get((START, after), 0) + prior) / (right + _SMOOTHING)
        together = pairs.get((before, after), 0) * singles[END] / (left * right or 1)
        return ends * starts / (together + _UNSEEN_PAIR * _PRIOR)
