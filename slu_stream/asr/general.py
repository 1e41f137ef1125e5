"""What a Vosk model knows of its language: its word table, and the bigrams of its general graph."""

import struct
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from slu_stream.asr.ngrams import END, START
from slu_stream.errors import SluError

_REQUESTS_SHARE = 0.6
_SENTENCE_STARTS = 0.05  # for each word of running text

Bigrams = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]
"""In parallel: a word's number (0 for a sentence's start), the next word's, and its chance there."""
Chances = dict[str, dict[str, float]]
"""The chance of each word after a word, or after the empty string for anywhere."""


@dataclass(frozen=True)
class GeneralModel:
    ids: dict[str, int]  # the word table
    unigram: NDArray[np.float32]  # by word number
    bigrams: Bigrams

    @classmethod
    def of_table(cls, ids: dict[str, int]) -> "GeneralModel":
        """One that knows how words are spelled, but not how likely they are."""
        none = np.zeros(0, np.int32)
        return cls(ids, np.zeros(max(ids.values()) + 1, np.float32), (none, none, none.astype(np.float32)))

    @classmethod
    def read(cls, model: Path) -> "GeneralModel":
        """Only a graph in OpenFst's `ngram` form, as Vosk's small models have, gives chances."""
        path = static if (static := model / "graph" / "HCLG.fst").exists() else model / "graph" / "Gr.fst"
        try:
            with path.open("rb") as file:
                file.read(4)
                form, _ = _string(file), _string(file)
                _, flags, *_ = struct.unpack("<iiQqqq", file.read(40))
                tables = [_symbol_table(file) for bit in (1, 2) if flags & bit]
                ids = tables[-1] if tables else _text_table(path.with_name("words.txt"))
                if form != "ngram":
                    return cls.of_table(ids)
                return cls(ids, *_ngrams(file, max(ids.values()) + 1))
        except (struct.error, ValueError, IndexError) as error:
            raise SluError(f"{path}: this file of the Vosk model is damaged") from error

    @cached_property
    def _words(self) -> dict[int, str]:
        return {number: word for word, number in self.ids.items()} | {0: START}

    def chance(self, word: str) -> float:
        return float(self.unigram[self.ids.get(word, 0)])

    def commonest(self, count: int) -> list[str]:
        return [self._words[number] for number in _largest(self.unigram, count).tolist()]

    def before(self, word: str) -> dict[str, float]:
        """The words that it follows, each with its chance after that word."""
        before, after, chances = self.bigrams
        return {self._words[before[r]]: float(chances[r]) for r in np.flatnonzero(after == self.ids[word])}

    def background(self, requests: Mapping[str, Mapping[str, int]], words: int, pairs: int) -> Chances:
        """So many of the commonest words and pairs, and the counts of `requests`.

        Those weigh as far as Witten-Bell trusts them. END follows the words that requests end in.
        """
        anywhere: Counter[str] = Counter()
        for after in requests.values():
            anywhere.update(after)
        chances = self._commonest(words, pairs)
        for word, after in {"": anywhere, **requests}.items():
            total = sum(after.values())
            share = _REQUESTS_SHARE * total / (total + len(after))
            mixed = chances[word] = {w: (1 - share) * chance for w, chance in chances[word].items()}
            for following, count in after.items():
                if following in self.ids or (word and following == END):
                    mixed[following] = mixed.get(following, 0) + share * count / total
        return dict(chances)

    def _commonest(self, words: int, pairs: int) -> Chances:
        numbers = _largest(self.unigram, words)
        common = np.zeros_like(self.unigram)
        common[numbers], common[0] = self.unigram[numbers], _SENTENCE_STARTS
        before, after, chances = self.bigrams
        followers: Chances = defaultdict(dict, {"": {self._words[n]: float(common[n]) for n in numbers}})
        for row in _largest(common[before] * chances * (common[after] > 0), pairs):
            followers[self._words[before[row]]][self._words[after[row]]] = float(chances[row])
        return followers


def _largest(values: NDArray[np.floating], count: int) -> NDArray[np.intp]:
    return np.argsort(-values, kind="stable")[: min(count, np.count_nonzero(values))]


def _string(file: BinaryIO) -> str:
    return file.read(*struct.unpack("<H2x", file.read(4))).decode()


def _symbol_table(file: BinaryIO) -> dict[str, int]:
    file.read(4)
    _string(file)
    _, size = struct.unpack("<qq", file.read(16))
    return {_string(file): struct.unpack("<q", file.read(8))[0] for _ in range(size)}


def _text_table(path: Path) -> dict[str, int]:
    return {word.decode(): int(n) for word, n in map(bytes.split, path.read_bytes().splitlines())}


def _ngrams(file: BinaryIO, words: int) -> tuple[NDArray[np.float32], Bigrams]:
    """State 0 is the empty history, and its children, which come next, are the histories of one word."""
    states, arcs, finals = struct.unpack("<QQQ", file.read(24))

    def degrees(bits: int) -> NDArray[np.intp]:
        """Numbers written in unary, after the first zero."""
        packed = np.frombuffer(file.read(-(-bits // 64) * 8), np.uint8)
        return np.diff(np.flatnonzero(np.unpackbits(packed, count=bits, bitorder="little") == 0)) - 1

    children, followers, _ = degrees(2 * states + 1), degrees(arcs + states + 1), degrees(states)
    last_word = np.frombuffer(file.read(4 * (states + 1)), "<i4")
    labels = np.frombuffer(file.read(4 * arcs), "<i4")
    file.read(4 * (states + 1 + finals))  # back-off and final weights
    chances = np.exp(-np.frombuffer(file.read(4 * arcs), "<f4", arcs))
    unigram = np.zeros(words, np.float32)
    unigram[labels[: followers[0]]] = chances[: followers[0]]
    before = np.repeat(last_word[1 : children[0] + 1], followers[1 : children[0] + 1])
    bigrams = slice(followers[0], followers[0] + len(before))
    return unigram, (before, labels[bigrams], chances[bigrams])
