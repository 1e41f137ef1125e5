"""Words as written, to tokens as spoken, with the way back."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from slu_stream.languages.discovery import language
from slu_stream.languages.schema import SpokenForm

VERSION = 1
"""Recorded in bundles. It needs a new number and a migration when a token that they may hold is spelled or
split in another way, or changes its meaning. To say one more written form in those tokens needs neither."""

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''", "\u00ad\u200b\ufeff")
_MARKER = re.compile(r"<[^<>\s]*>|\[[^\[\]\s]*\]|\+\+\w+\+\+|!sil|%hesitation", re.IGNORECASE)
_UNHEARD = re.compile(r"[<\[](?:unk|unknown|oov|inaudible|unintelligible)[>\]]", re.IGNORECASE)
_MAX_READINGS = 8


class Spoken(NamedTuple):
    tokens: list[str]
    owners: list[int]  # for each token, the index of the word that it came from


def has_unheard(text: str) -> bool:
    """Whether a recogniser marked a word that it could not make out, as with `[unk]`."""
    return _UNHEARD.search(text) is not None


def is_noise(word: str) -> bool:
    """Whether a recogniser wrote this for something that is no word at all, such as `[noise]` or `<sil>`."""
    return _MARKER.fullmatch(word) is not None and not has_unheard(word)


@lru_cache(maxsize=1 << 16)
def readings(word: str, lang: str) -> tuple[tuple[str, ...], ...]:
    """Each way to say one written word, the usual one first. Punctuation is said as no tokens.

    >>> [" ".join(reading) for reading in readings("811", "en")]
    ['eight hundred eleven', 'eight hundred and eleven', 'eight eleven', 'eight one one']
    """
    if _MARKER.fullmatch(word):
        return ((),)
    text = unicodedata.normalize("NFKC", word.translate(_APOSTROPHES)).lower()
    found, position = [""], 0
    while position < len(text):
        for pattern, rule in language(lang).spoken.rules:
            if match := pattern.match(text, position):
                tails = rule(*match.groups())
                found = [f"{head} {tail}" for head in found for tail in tails][:_MAX_READINGS]
                position = match.end()
                break
        else:
            position += 1
    return tuple(dict.fromkeys(tuple(reading.split()) for reading in found))


def speak(words: Sequence[str], lang: str, rng: Random | None = None) -> Spoken:
    """The spoken tokens of a sentence. With `rng`, each number is read in any one of its ways."""
    form = language(lang).spoken
    tokens: list[str] = []
    owners: list[int] = []
    for index, word in enumerate(words):
        ways = readings(word, lang)
        for token in ways[0] if rng is None else rng.choice(ways):
            tokens.append(token)
            owners.append(index)
    if form.contextual.isdisjoint(tokens):
        return Spoken(tokens, owners)
    return _settle(tokens, owners, form)


def _settle(tokens: list[str], owners: list[int], form: SpokenForm) -> Spoken:
    """Rewrite the tokens whose spoken form depends on their neighbours."""
    settled, sources = [""], [0]
    for token, owner, after in zip(tokens, owners, [*tokens[1:], ""], strict=True):
        pair = [settled[-1], token]
        if token in form.contextual:
            pair = form.in_context(settled[-1], token, after)
        settled[-1:] = pair
        sources += [owner] * (len(pair) - 1)
    return Spoken(settled[1:], sources[1:])


def tokenise(text: str, lang: str) -> list[str]:
    """The spoken tokens of some text.

    >>> tokenise("I 'd leave St. Louis at 7:30pm?", "en")
    ["i'd", 'leave', 'saint', 'louis', 'at', 'seven', 'thirty', 'p', 'm']
    """
    return speak(text.split(), lang).tokens
