"""How a word that no dictionary has may sound: a Kneser-Ney n-gram over letters paired with their phones."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]

_ORDER, _BITS = 6, 10  # an n-gram is one number, with this many bits for each pair
_DISCOUNT = 0.85
_BEAM = 12
_SAMPLE, _ROUNDS = 6000, 3  # words and passes, to learn which phones go with which letter
_SILENT, _DOUBLE, _STRAY = 0.05, 1e-4, 1e-7  # first chances of no phone and of two; the least of any
_RARE = 1e-3  # of a letter's uses: a rarer way to say it is left out
_CHOICES = 16  # ways to say a letter, at most


class Guess(NamedTuple):
    sound: bytes
    chance: float  # beside the likeliest, which has 1


class _Level(NamedTuple):
    """The n-grams of one length."""

    grams: Integers  # sorted, as are the histories
    chances: Floats
    histories: Integers
    backoffs: Floats


class _Words(NamedTuple):
    """Words of one length, from the last letter to the first, since endings settle more than beginnings."""

    letters: Integers
    phones: Integers  # padded with zeros


class LetterSounds:
    def __init__(self, dictionary: Sequence[tuple[str, bytes]]) -> None:
        """Learn from words and their sounds, which have a byte above zero for each phone."""
        self.alphabet = "".join(sorted(set("".join(word for word, _ in dictionary))))
        self._base = max(b"".join(sound for _, sound in dictionary)) + 1  # two phones are two digits in it
        sample = list(self._by_length(dictionary[:: len(dictionary) // _SAMPLE + 1]))
        scores = self._first_scores(sample)
        for _ in range(_ROUNDS):
            scores = self._scores(self._count([self._align(words, scores) for words in sample]))
        aligned = [self._align(words, scores) for words in self._by_length(dictionary)]
        numbers = self._number_pairs(self._count(aligned))
        self._levels = _kneser_ney([numbers[pairs] for pairs in aligned])

    def guess(self, words: Sequence[str]) -> list[list[Guess]]:
        """For each word, which must be written in `alphabet`, its likeliest sounds first."""
        found: dict[str, list[Guess]] = {}
        for length in set(map(len, words)):
            alike = [word for word in words if len(word) == length]
            found.update(zip(alike, self._search(self._letters(alike)), strict=True))
        return [found[word] for word in words]

    def _letters(self, words: Sequence[str]) -> Integers:
        alphabet, letters = (
            np.frombuffer(t.encode("utf-32-le"), "<i4") for t in (self.alphabet, "".join(words))
        )
        return np.searchsorted(alphabet, letters).reshape(len(words), -1)[:, ::-1]

    def _by_length(self, dictionary: Sequence[tuple[str, bytes]]) -> Iterator[_Words]:
        groups: dict[int, list[tuple[str, bytes]]] = {}
        for entry in dictionary:
            if len(entry[1]) <= len(entry[0]) + 1:  # more phones than that, and it is an abbreviation
                groups.setdefault(len(entry[0]), []).append(entry)
        for length, entries in groups.items():
            padded = b"".join([sound[::-1].ljust(length + 1, b"\0") for _, sound in entries])
            phones = np.frombuffer(padded, np.uint8).reshape(len(entries), -1).astype(np.int64)
            yield _Words(self._letters([word for word, _ in entries]), phones)

    def _first_scores(self, sample: Sequence[_Words]) -> Floats:
        """As if each word's phones were spread evenly over its letters."""
        even = []
        for letters, phones in sample:
            places = (
                (np.arange(letters.shape[1]) + 0.5) / letters.shape[1] * (phones > 0).sum(1, keepdims=True)
            )
            even.append(letters * self._base**2 + np.take_along_axis(phones, places.astype(int), 1))
        counts = self._count(even) + 0.0
        totals = counts.sum(axis=1, keepdims=True) + 1
        counts[:, :1], counts[:, self._base :] = _SILENT * totals, _DOUBLE * totals
        return self._scores(counts)

    def _count(self, aligned: Sequence[Integers]) -> Integers:
        """How often each letter has each sound."""
        pairs = np.concatenate([each.ravel() for each in aligned])
        return np.bincount(pairs, minlength=len(self.alphabet) * self._base**2).reshape(-1, self._base**2)

    @staticmethod
    def _scores(counts: NDArray[np.number]) -> Floats:
        return np.asarray(np.log(counts / (counts.sum(axis=1, keepdims=True) + 1) + _STRAY), "f4").ravel()

    def _align(self, words: _Words, scores: Floats) -> Integers:
        """Give each letter no phone, one or two, by Viterbi. A pair is a letter and a sound in one number."""
        (count, length), phones = words.letters.shape, words.phones.T
        sounds = np.zeros((3, len(phones) + 1, count), np.int32)  # by phones taken, and phones so far
        sounds[1, 1:], sounds[2, 2:] = phones, phones[1:] * self._base + phones[:-1]
        letters = (words.letters.T * self._base**2).astype(np.int32)
        best = np.full(sounds.shape[1:], -np.inf, np.float32)
        best[0] = 0
        taken = np.zeros((length, *best.shape), np.int8)
        for at, letter in enumerate(letters):
            before, best = best, best + scores[letter]
            for size in (1, 2):
                rival = before[:-size] + scores.take(letter + sounds[size, size:])
                np.putmask(taken[at, size:], rival > best[size:], size)
                np.maximum(best[size:], rival, out=best[size:])
        pairs, rows, used = np.empty((count, length), np.int64), np.arange(count), (phones > 0).sum(axis=0)
        for at in reversed(range(length)):
            sizes = taken[at, used, rows]
            pairs[:, at], used = letters[at] + sounds[sizes, used, rows], used - sizes
        return pairs

    def _number_pairs(self, counts: Integers) -> Integers:
        """Number each letter's usual pairs from 1, and the others -1. 0 is a word's edge."""
        most = min(_CHOICES, (2**_BITS - 2) // len(counts))
        usual = np.argsort(-counts, axis=1, kind="stable")[:, :most]
        letters, ranks = np.nonzero(
            np.take_along_axis(counts, usual, 1) > _RARE * counts.sum(1, keepdims=True)
        )
        sounds, numbers = usual[letters, ranks], np.full(counts.shape, -1)
        self._choices = np.full(usual.shape, -1)
        numbers[letters, sounds] = self._choices[letters, ranks] = np.arange(len(letters)) + 1
        self._sounds = [b"", *(bytes(filter(None, divmod(sound, self._base))) for sound in sounds.tolist())]
        return numbers.ravel()

    def _search(self, letters: Integers) -> Iterator[list[Guess]]:
        count = len(letters)
        histories, scores = np.zeros((count, 1), np.int64), np.zeros((count, 1), np.float32)
        paths, rows = np.zeros((count, 1, 0), np.int64), np.arange(count)[:, None]
        for choices in (*self._choices[letters.T], np.zeros((count, 1), np.int64)):
            rivals = scores[:, :, None] + self._log_chances(histories, choices)
            kept = np.argsort(-rivals.reshape(count, -1), axis=1, kind="stable")[:, :_BEAM]
            parent, choice = np.divmod(kept, choices.shape[1])
            scores, pairs = rivals[rows, parent, choice], choices[rows, choice].clip(0)
            histories = _last(histories[rows, parent] << _BITS | pairs, _ORDER - 1)
            paths = np.concatenate([pairs[:, :, None], paths[rows, parent]], axis=2)
        for beam, logs in zip(paths.tolist(), scores.tolist(), strict=True):
            guesses: dict[bytes, float] = {}
            for path, log in zip(beam, logs, strict=True):
                if log > -np.inf and (sound := b"".join([self._sounds[pair] for pair in path])):
                    guesses.setdefault(sound, math.exp(log - logs[0]))
            yield [Guess(*guess) for guess in guesses.items()]

    def _log_chances(self, histories: Integers, choices: Integers) -> Floats:
        """Of each word's choices, after each of its histories."""
        options = np.repeat(choices, histories.shape[1], axis=0)
        chances, known = np.zeros(options.shape, np.float32), np.arange(len(options))
        for length, level in enumerate(self._levels):
            history = _last(histories.ravel()[known], length)
            backoffs = _look_up(level.histories, level.backoffs, history)
            known, history = known[backoffs > 0], history[backoffs > 0]
            chances[known] *= backoffs[backoffs > 0, None]
            rows, columns = np.nonzero(options[known] >= 0)
            grams = history[rows] << _BITS | options[known[rows], columns]
            chances[known[rows], columns] += _look_up(level.grams, level.chances, grams)
        with np.errstate(divide="ignore"):
            return np.log(chances).reshape(*histories.shape, -1)


def _last(grams: Integers, length: int) -> Integers:
    return grams & (1 << _BITS * length) - 1


def _look_up(keys: Integers, values: Floats, wanted: Integers) -> Floats:
    """Zero where a key is missing."""
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0)


def _kneser_ney(words: Sequence[Integers]) -> list[_Level]:
    """From the unigrams up, for arrays of words that are of one length each."""
    padded = [np.pad(each[(each > 0).all(axis=1)], [(0, 0), (_ORDER - 1, 1)]) for each in words]
    shifts = 1 << _BITS * np.arange(_ORDER)[::-1]
    windows = (np.lib.stride_tricks.sliding_window_view(each, _ORDER, axis=1) for each in padded)
    grams, levels = np.concatenate([(each @ shifts).ravel() for each in windows]), []
    for length in range(_ORDER, 0, -1):
        grams, counts = np.unique(_last(grams, length), return_counts=True)
        starts = np.flatnonzero(np.diff(grams >> _BITS, prepend=-1))
        kinds, totals = np.diff(starts, append=len(grams)), np.add.reduceat(counts, starts)
        chances, backoffs = (counts - _DISCOUNT) / np.repeat(totals, kinds), _DISCOUNT * kinds / totals
        levels.append(_Level(grams, chances.astype("f4"), grams[starts] >> _BITS, backoffs.astype("f4")))
    return levels[::-1]
