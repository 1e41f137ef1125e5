"""Sentences that say not to do something, rather than which value not to use."""

import re
from collections.abc import Sequence

from slu_stream.corpus import Span
from slu_stream.meaning.cues import CUES
from slu_stream.meaning.mentions import Mention

_REFUSAL = {
    "en": re.compile(r"(?:\S+ ){0,3}?(?:don't|dont|do not|won't|will not|no need to|no longer) (\S+)"),
    "fr": re.compile(r"(?:\S+ ){0,3}?(?:(?:ne|n') (?:\S+ ){0,2}?(\S+)|(veux|faut)) (?:pas|plus)\b"),
}
_TELLTALES = frozenset("don't dont not won't no pas plus".split())


def refuses(tokens: Sequence[str], concepts: Sequence[Mention | Span], lang: str) -> bool:
    """Whether the sentence negates its verb, before any concept.

    >>> [refuses(text.split(), [], "en") for text in ("please don't cancel it", "don't forget the milk")]
    [True, False]
    """
    opening = tokens[: concepts[0].start] if concepts else tokens
    if _TELLTALES.isdisjoint(opening) or not (found := _REFUSAL[lang].match(" ".join(opening))):
        return False
    verb, cues = found[found.lastindex or 0], CUES[lang]
    return verb not in cues.shields and verb not in cues.shields_before
