"""Listed values: exact matches first, then plurals, then words that are spelled apart but sound alike."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from slu_stream.languages import Language, language, readings, tokenise
from slu_stream.slots import ListedValue
from slu_stream.values.dictation import letters_of
from slu_stream.values.gloss import gloss
from slu_stream.values.sounds import sound_of
from slu_stream.values.written import unaccented

_SHORTEST_SOUND = 3  # letters; anything shorter sounds like too much else
_SHORTEST_SLIP = 8  # letters in a word that may be one letter off: "iceland" is not "ireland"
_FEW_NUMBERS = 3  # in a value, for each to be listed in each of its ways

_Index = dict[str, str | None]  # None where two values share a key


def _exact(tokens: Sequence[str]) -> str:
    return unaccented("".join(tokens)).replace("'", "")


@lru_cache(maxsize=1 << 14)
def _stem(token: str, language: Language) -> str:
    return language.spoken.stem(token)


class Listing:
    """One slot's values. Each index is built when it is first needed.

    >>> sizes = Listing([ListedValue("12 ounce"), ListedValue("large", ("big",))], "en")
    >>> [sizes.match(text.split()) for text in ("twelve ounces", "a big", "larger")]
    ['12 ounce', 'large', None]
    """

    def __init__(self, values: Sequence[ListedValue], lang: str) -> None:
        self.values, self._language = values, language(lang)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def phrases(self) -> list[list[str]]:
        """Every way to say a value."""
        return [tokens for tokens, _ in self._phrases]

    def prepare(self) -> None:
        """Build the indexes now."""
        _ = self._by_spelling, self._by_singular, self._by_sound, self._by_letters

    def match(self, tokens: Sequence[str]) -> str | None:
        """The value that the tokens spell, give or take spaces, a plural and an article."""
        for said in self._without_articles(tokens):
            if found := self.exactly(said) or self._by_singular.get(self._singular(said)):
                return found
        return None

    def exactly(self, tokens: Sequence[str]) -> str | None:
        return self._by_spelling.get(_exact(tokens))

    def spelled(self, letters: str) -> str | None:
        """The value that has just these capitals, whatever else it has between them."""
        return self._by_letters.get(letters)

    def sounds_like(self, tokens: Sequence[str]) -> str | None:
        """The only value that sounds like the tokens, or that is one slip from them in a long word."""
        sound = self._sound(tokens)
        if len(sound) < _SHORTEST_SOUND:
            return None
        if values := {value for _, value in self._by_sound.get(sound, ())}:
            return values.pop() if len(values) == 1 else None
        return self._one_slip_from(tokens)

    def homophones(self, tokens: Sequence[str]) -> list[list[str]]:
        return [phrase for phrase, _ in self._by_sound.get(self._sound(tokens), ())]

    @cached_property
    def longest(self) -> int:
        """The most tokens in any way of saying a value."""
        return max((len(tokens) for tokens, _ in self._phrases), default=0)

    def _singular(self, tokens: Sequence[str]) -> str:
        return _exact([_stem(token, self._language) for token in tokens])

    def _without_articles(self, tokens: Sequence[str]) -> Iterable[Sequence[str]]:
        yield tokens
        while len(tokens) > 1 and unaccented(tokens[0]) in self._language.values.articles:
            tokens = tokens[1:]
            yield tokens

    def _one_slip_from(self, tokens: Sequence[str]) -> str | None:
        found = set()
        for at, token in enumerate(tokens):
            if len(token) >= _SHORTEST_SLIP and not gloss([token], self._language, "ordinal"):
                from rapidfuzz.distance import OSA

                for word, value in self._by_long_word.get(_around(tokens, at), ()):
                    if OSA.distance(token, word, score_cutoff=1) <= 1:
                        found.add(value)
        return found.pop() if len(found) == 1 else None

    def _sound(self, tokens: Sequence[str]) -> str:
        return sound_of(tokens, self._language)

    @cached_property
    def _phrases(self) -> list[tuple[list[str], str]]:
        """Each way to say each value; the values' own names come first."""
        texts = [(item.value, item.value) for item in self.values]
        texts += [(alias, item.value) for item in self.values for alias in item.say]
        return [(tokens, value) for text, value in texts for tokens in self._ways(text) if tokens]

    def _ways(self, text: str) -> Iterable[list[str]]:
        lang, words = self._language.code, text.split()
        yield tokenise(text, lang)
        choices = [readings(word, lang) for word in words]
        if (
            sum(len(ways) > 1 for ways in choices) > _FEW_NUMBERS
        ):  # a long code: as written, or digit by digit
            yield tokenise(re.sub(r"\d", r" \g<0> ", text), lang)
            return
        for at, ways in enumerate(choices):
            for other in ways[1:]:
                yield tokenise(" ".join([*words[:at], *other, *words[at + 1 :]]), lang)

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        return {_exact(tokens): value for tokens, value in reversed(self._phrases)}

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {letters_of(item.value): item.value for item in reversed(self.values)}

    @cached_property
    def _by_singular(self) -> _Index:
        index: _Index = {}
        for tokens, value in self._phrases:
            if index.setdefault(found := self._singular(tokens), value) != value:
                index[found] = None
        return index

    @cached_property
    def _by_sound(self) -> dict[str, list[tuple[list[str], str]]]:
        index: dict[str, list[tuple[list[str], str]]] = {}
        for phrase in self._phrases:
            index.setdefault(self._sound(phrase[0]), []).append(phrase)
        return index

    @cached_property
    def _by_long_word(self) -> dict[str, list[tuple[str, str]]]:
        index: dict[str, list[tuple[str, str]]] = {}
        for tokens, value in self._phrases:
            for at, token in enumerate(tokens):
                if len(token) >= _SHORTEST_SLIP:
                    index.setdefault(_around(tokens, at), []).append((token, value))
        return index


def _around(tokens: Sequence[str], at: int) -> str:
    """A phrase with the inside of one word left out. Its ends part "austria" from "austrian"."""
    return " ".join([*tokens[:at], f"{tokens[at][0]}*{tokens[at][-1]}", *tokens[at + 1 :]])
