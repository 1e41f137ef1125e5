"""Words that Vosk lacks, said in words that it has: "roborock" is "robo rock", whatever those mean."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slu_stream.asr.general import GeneralModel
from slu_stream.asr.letter_sounds import Guess, LetterSounds
from slu_stream.asr.pronunciations import read_pronunciations
from slu_stream.values.written import unaccented

Words = tuple[str, ...]

_WAYS, _GUESSES, _LEAST = 6, 8, 0.1  # for a name: the most aliases, the sounds tried, and the least weight
_FLATTENING = 0.4  # the power of a guess's chance, since names follow the rules less than words do
_COMPOUND, _SPELLED = 0.85, 0.5  # weights
_PIECE, _SHARED, _SWAP, _GAP = 0.1, 0.1, 0.5, 1.2  # costs: a word, and a phone shared, changed, or in or out
_LIKE_PHONES, _LONGEST_PIECE = 3, 8
_LONGEST_NAME, _LONGEST_CODE, _LONGEST_ACRONYM = 30, 3, 5  # letters
_EVERYDAY = 2e-5  # the chance of a word
_COMMON = 30_000  # words
_RIVALS, _RIVALLED, _LIKE_ENOUGH = 24, 3, 0.6  # for a name: the most rivals, of how many ways, and how alike
_USUAL_LETTER = 1e-4  # of the dictionary's letters: the sound of a rarer one cannot be learned


class Alias(NamedTuple):
    ways: Mapping[Words, float]  # each with its weight, which is 1 at most
    rivals: Sequence[str]  # common words that sound nearly the same, and must not be taken for it


class _Cover(NamedTuple):
    cost: float
    words: Words


class Aliases:
    """It learns from the model's own dictionary, in about a second, when the first name is asked for."""

    def __init__(self, model: Path) -> None:
        self._model = model
        self._piece = lru_cache(1 << 16)(self._find_piece)

    @cached_property
    def general(self) -> GeneralModel:
        return GeneralModel.read(self._model)

    def is_rare(self, token: str) -> bool:
        return token not in self._common_words

    def of(self, names: Iterable[str]) -> dict[str, Alias]:
        """By token, for those words that can be said. Their capitals show acronyms and parts."""
        names = [name for name in names if len(name) <= _LONGEST_NAME]
        if not (names and self._dictionary):
            return {}
        texts = {text.lower() for name in names for text in (name, *_parts(name))}
        plain = {text: letters for text in texts if (letters := self._in_alphabet(text))}
        guesses = dict(zip(plain, self._letter_sounds.guess(list(plain.values())), strict=True))
        said = {name.lower(): ways for name in names if (ways := self._ways(name, guesses))}
        return {token: Alias(ways, self._rivals(ways)) for token, ways in said.items()}

    def _ways(self, name: str, guesses: Mapping[str, Sequence[Guess]]) -> dict[Words, float]:
        token = name.lower()
        ways: dict[Words, float] = {}
        found = [*self._as_written(name, guesses)]
        if token in self._sounds:
            found.insert(0, ((token,), 1.0))
        else:
            found += [*self._as_compound(token), *self._as_sounded(guesses.get(token, ()))]
        heard: set[bytes] = set()
        for words, weight in sorted(found, key=lambda way: -way[1]):
            if all(word in self._sounds for word in words):
                sound = self._sound(words)
                # A name may sound just like an everyday word, but that is not assumed on a second guess.
                if sound not in heard and not (
                    ways and self.general.chance(self._common.get(sound, "")) > _EVERYDAY
                ):
                    ways[words] = weight
                heard.add(sound)
        best = max(ways.values(), default=0)
        return {words: w / best for words, w in list(ways.items())[:_WAYS] if w >= _LEAST * best}

    def _as_written(self, name: str, guesses: Mapping[str, Sequence[Guess]]) -> Iterator[tuple[Words, float]]:
        """What capitals tell: "SwitchBot" has two parts, and "WLED" is letters, wholly or at one end."""

        def said(part: str) -> Words:
            token = part.lower()
            if part.isupper() and len(part) <= 2:
                return tuple(token)
            return (
                (token,)
                if token in self._sounds
                else next(self._as_sounded(guesses.get(token, ())), [(token,)])[0]
            )

        token = unaccented(name.lower())
        if len(parts := _parts(name)) > 1:
            yield tuple(word for part in parts for word in said(part)), 1.0
            codes = (
                tuple(p.lower()) if p.isupper() and len(p) <= _LONGEST_ACRONYM else said(p) for p in parts
            )
            yield tuple(word for words in codes for word in words), _COMPOUND
        elif len(token) <= _LONGEST_CODE or (name.isupper() and len(token) <= _LONGEST_ACRONYM):
            yield tuple(token), 1.0 if len(token) <= _LONGEST_CODE else _SPELLED
            if len(token) > _LONGEST_CODE:
                yield (token[0], token[1:]), _SPELLED
                yield (token[:-1], token[-1]), _SPELLED

    def _as_compound(self, token: str) -> Iterator[tuple[Words, float]]:
        halves = [(token[:cut], token[cut:]) for cut in range(3, len(token) - 2)]
        if known := [words for words in halves if all(word in self._sounds for word in words)]:
            yield max(known, key=lambda words: math.prod(map(self.general.chance, words))), _COMPOUND

    def _as_sounded(self, guesses: Sequence[Guess]) -> Iterator[tuple[Words, float]]:
        for sound, chance in guesses[:_GUESSES]:
            if (weight := chance**_FLATTENING) < 2 * _LEAST:
                return
            if cover := self._cover(sound, loosely=False) or self._cover(sound, loosely=True):
                yield cover.words, weight * math.exp(-cover.cost)

    def _cover(self, sound: bytes, loosely: bool) -> _Cover | None:
        """The words that make a sound most cheaply. Two may share a phone, as in "son nose"."""
        best = {0: _Cover(0.0, ())}
        for end in range(1, len(sound) + 1):
            covers = [
                _Cover(
                    best[done].cost + _SHARED * (done - start) + piece.cost, best[done].words + piece.words
                )
                for start in range(max(end - _LONGEST_PIECE, 0), end)
                if (start in best or start + 1 in best) and (piece := self._piece(sound[start:end], loosely))
                for done in (start, start + 1)
                if done in best
            ]
            if loosely and end - 1 in best and best[end - 1].words:
                covers.append(best[end - 1]._replace(cost=best[end - 1].cost + _GAP))
            if covers:
                best[end] = min(covers)
        return best.get(len(sound))

    def _find_piece(self, sound: bytes, loosely: bool) -> _Cover | None:
        if word := self._words.get(sound):
            return _Cover(_PIECE, (word,))
        if not loosely:
            return None
        for rank in range(_LIKE_PHONES):
            for at, phone in enumerate(sound):
                if word := self._words.get(sound[:at] + self._like[phone][rank : rank + 1] + sound[at + 1 :]):
                    is_swap = rank < len(self._like[phone])
                    return _Cover(_PIECE + (_SWAP * (1 + rank / 2) if is_swap else _GAP), (word,))
        longer = self._with_one_more.get(sound)
        return _Cover(_PIECE + _GAP, (longer,)) if longer else None

    def _sound(self, words: Words) -> bytes:
        return b"".join(self._sounds[word][0] for word in words)

    def _rivals(self, ways: Collection[Words]) -> list[str]:
        """The nearest to any of the likeliest ways. Of equals, the commonest."""
        from rapidfuzz import distance, process

        sounds = [self._doubled(self._sound(words)) for words in ways][:_RIVALLED]
        words, common = self._rival_sounds
        likeness = process.cdist(sounds, common, scorer=distance.Indel.normalized_similarity).max(axis=0)
        near = np.flatnonzero((likeness >= _LIKE_ENOUGH) & (likeness < 1))
        nearest = (words[at] for at in near[np.argsort(-likeness[near], kind="stable")[:_RIVALS]])
        return [word for word in dict.fromkeys(nearest) if (word,) not in ways]

    def _doubled(self, sound: bytes) -> bytes:
        """Each phone twice, but a vowel first as any vowel, so that two vowels are half alike."""
        phones = sound[:1] + sound  # the first counts double, as it is seldom misheard
        return bytes(each for phone in phones for each in (0 if phone in self._vowels else phone, phone))

    @cached_property
    def _rival_sounds(self) -> tuple[list[str], list[bytes]]:
        return list(self._common.values()), list(map(self._doubled, self._common))

    @cached_property
    def _vowels(self) -> frozenset[int]:
        """The phones that most often begin a word with a vowel's letter."""
        starts = Counter((sound[0], word[0] in "aeiouéè") for word, sound in self._dictionary)
        return frozenset(phone for phone, _ in starts if starts[phone, True] > starts[phone, False])

    def _in_alphabet(self, text: str) -> str | None:
        alphabet = self._letter_sounds.alphabet
        letters = "".join(each if each in alphabet else unaccented(each) for each in text.replace("'", ""))
        return letters if set(alphabet).issuperset(letters) else None

    @cached_property
    def _dictionary(self) -> list[tuple[str, bytes]]:
        return read_pronunciations(self._model, self.general.ids)

    @cached_property
    def _sounds(self) -> dict[str, list[bytes]]:
        sounds: dict[str, list[bytes]] = {}
        for word, sound in self._dictionary:
            sounds.setdefault(word, []).append(sound)
        return sounds

    @cached_property
    def _words(self) -> dict[bytes, str]:
        """A word for each sound; if possible, one that has no other sound."""
        only = {sounds[0]: word for word, sounds in self._sounds.items() if len(sounds) == 1}
        return {sound: word for word, sound in self._dictionary} | only

    @cached_property
    def _with_one_more(self) -> dict[bytes, str]:
        """Short words, by their sound without its first or last phone."""
        short = [(sound, word) for sound, word in self._words.items() if len(sound) <= 4]
        return {part: word for sound, word in short for part in (sound[1:], sound[:-1])}

    @cached_property
    def _common_words(self) -> dict[str, None]:
        return dict.fromkeys(self.general.commonest(_COMMON))

    @cached_property
    def _common(self) -> dict[bytes, str]:
        """The commonest first."""
        common: dict[bytes, str] = {}
        for word in self._common_words:
            for sound in self._sounds.get(word, ()):
                common.setdefault(sound, word)
        return common

    @cached_property
    def _like(self) -> Mapping[int, bytes]:
        """For each phone, those that most often take its place in another sound of the same word."""
        swaps: Counter[tuple[int, int]] = Counter()
        for one, other in (pair for s in self._sounds.values() if len(s) > 1 for pair in permutations(s, 2)):
            changes = [(a, b) for a, b in zip(one, other, strict=False) if a != b]
            swaps.update(changes if len(one) == len(other) and len(changes) == 1 else ())
        like: defaultdict[int, bytes] = defaultdict(bytes)
        for (phone, other_phone), _ in swaps.most_common():
            like[phone] += bytes([other_phone])
        return like

    @cached_property
    def _letter_sounds(self) -> LetterSounds:
        counts = Counter("".join(word for word, _ in self._dictionary[::10]))
        usual = "".join(c for c, n in counts.items() if c.isalpha() and n >= _USUAL_LETTER * counts.total())
        is_usual = re.compile(f"[{usual}]+").fullmatch
        return LetterSounds([entry for entry in self._dictionary if is_usual(entry[0])])


def _parts(name: str) -> list[str]:
    """
    >>> _parts("SwitchBot"), _parts("ESPHome"), _parts("iRobot")
    (['Switch', 'Bot'], ['ESP', 'Home'], ['i', 'Robot'])
    """
    return re.split(r"(?<=[a-zà-ÿ])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", name)
