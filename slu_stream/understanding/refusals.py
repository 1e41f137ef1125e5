"""Sentences that say not to do something, rather than which value not to use."""

import re
from collections.abc import Sequence

from slu_stream.corpus import Span
from slu_stream.labels import Mention
from slu_stream.understanding.cues import CUES

_REFUSAL = {
    "en": re.compile(r"(?:\S+ ){0,3}?(?:don't|dont|do not|won't|will not|no need to|no longer) (\S+)"),
    "fr": re.compile(r"(?:\S+ ){0,3}?(?:(?:ne|n') (?:\S+ ){0,2}?(\S+)|(veux|faut)) (?:pas|plus)\b"),
}
_TELLTALES = frozenset("don't dont not won't no pas plus".split())


def negated_verb(tokens: Sequence[str], concepts: Sequence[Mention | Span], lang: str) -> str | None:
    """The verb that the sentence negates before any concept, if it does.

    >>> [negated_verb(text.split(), [], "en") for text in ("please don't cancel it", "don't forget the milk")]
    ['cancel', None]
    """
    opening = tokens[: concepts[0].start] if concepts else tokens
    if _TELLTALES.isdisjoint(opening) or not (found := _REFUSAL[lang].match(" ".join(opening))):
        return None
    verb, cues = found[found.lastindex or 0], CUES[lang]
    return None if verb in cues.negatable or verb in cues.negatable_before else verb
