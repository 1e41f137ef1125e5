"""What the value rules need to know about a language."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from slu_stream.errors import SluError

Words = Mapping[str, str]
"""A gloss, to the phrases that mean it with `|` between them. The empty gloss marks carrier words."""

_MODULES = {"en": "english", "fr": "french"}


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    numbers: Words  # read in every topic
    carriers: str  # skipped in every topic
    topics: Mapping[str, Words]  # these override both
    forms: Mapping[str, Mapping[str, int]]  # for each type, ways to say it and how common each is
    names: Mapping[str, str]  # words that the forms draw on, with `|` between them
    not_counted: frozenset[str]  # look like plural nouns after a number, but change it
    opening: str  # may start a range
    until: frozenset[str]  # stand between the two ends of a range
    until_day: frozenset[str]  # those of them that only come before a date
    articles: frozenset[str]  # may come before a listed value
    sounds: tuple[tuple[str, str], ...]  # patterns of spelling, and the sound of each
    written_number: str  # a pattern whose groups are the whole part and the decimals
    ordinal_endings: str
    month_first: bool  # 3/9 may be the ninth of March
    next_skips: bool  # "next Friday" is usually the one of next week, even when one comes sooner
    adjectives_follow: bool  # "vendredi prochain"
    twenties: bool  # sixty and eighty take the teens: "soixante-douze"


@cache
def language(code: str) -> Language:
    if code not in _MODULES:
        raise SluError(f"unknown language {code!r}; choose from {', '.join(_MODULES)}")
    found: Language = import_module(f"slu_stream.values.{_MODULES[code]}").LANGUAGE
    return found


def numbered(gloss: str, names: str, first: int = 0, step: int = 1) -> dict[str, str]:
    """Glosses for a series of words with commas between them.

    >>> numbered("M{}", "january|jan, february", 1)
    {'M1': 'january|jan', 'M2': 'february'}
    """
    return {gloss.format(first + step * index): name for index, name in enumerate(names.split(", "))}


def usual(names: str) -> str:
    """The first way to say each word of such a series."""
    return "|".join(name.partition("|")[0] for name in names.split(", "))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
