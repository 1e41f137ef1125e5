"""How words sound, as far as their spelling tells."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from slu_stream.languages import Language
from slu_stream.values.written import unaccented


@cache
def _rules(language: Language) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(spelling), replacement) for spelling, replacement in language.values.sounds]


@lru_cache(maxsize=1 << 14)
def _sound(token: str, language: Language) -> str:
    sound = unaccented(token).replace("'", "")
    for spelling, replacement in _rules(language):
        sound = spelling.sub(replacement, sound)
    return sound


def sound_of(tokens: Sequence[str], language: Language) -> str:
    return "".join([_sound(token, language) for token in tokens])


def _rough_sound_of(tokens: Sequence[str], language: Language) -> str:
    """With one symbol for sounds that are easily mistaken for each other."""
    return re.sub(r"(.)\1+", r"\1", sound_of(tokens, language).translate(language.confusable))


def likeness(one: Sequence[str], other: Sequence[str], language: Language, roughly: bool = False) -> float:
    """The share of their sounds that two phrases have in common."""
    from rapidfuzz.distance import Indel

    sound = _rough_sound_of if roughly else sound_of
    return Indel.normalized_similarity(sound(one, language), sound(other, language))
