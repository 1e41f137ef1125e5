"""A language pack's counts of everyday requests: which words follow a word, or a common pair of words."""

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

import orjson

from slu_stream.asr.ngrams import END, START
from slu_stream.bundle import pack_folder

_FILE = "requests.json.xz"
_COMMON_PAIR, _COMMON_TRIPLE = 10, 3  # the least counts that are kept
_DISCOUNT = 0.8  # of a triple's count


@dataclass(frozen=True)
class Everyday:
    """END is counted as a word."""

    after_word: dict[str, dict[str, int]]
    after_pair: dict[str, tuple[int, dict[str, int]]]  # the pair's own count, and its common followers

    @classmethod
    def count(cls, sentences: Iterable[Sequence[str]]) -> "Everyday":
        words: defaultdict[str, Counter[str]] = defaultdict(Counter)
        pairs: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            said = [START, *sentence, END]
            for at, following in enumerate(said[1:]):
                words[said[at]][following] += 1
                if at:
                    pairs[f"{said[at - 1]} {said[at]}"][following] += 1
        common = {
            pair: (after.total(), {word: n for word, n in after.items() if n >= _COMMON_TRIPLE})
            for pair, after in pairs.items()
            if after.total() >= _COMMON_PAIR
        }
        return cls({word: dict(after) for word, after in words.items()}, common)

    @classmethod
    def read(cls, lang: str) -> "Everyday":
        return cls(**orjson.loads(lzma.decompress((pack_folder(lang) / _FILE).read_bytes())))

    def write(self, lang: str) -> None:
        stored = orjson.dumps(asdict(self), option=orjson.OPT_SORT_KEYS)
        (pack_folder(lang) / _FILE).write_bytes(lzma.compress(stored))

    def chances(self, pair: str) -> dict[str, float]:
        """Of a pair's common followers. What they leave is for backing off."""
        total, after = self.after_pair[pair]
        return {word: (count - _DISCOUNT) / total for word, count in after.items()}
