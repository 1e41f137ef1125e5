"""Sentences that say not to do something, rather than which value not to use."""

import re
from collections.abc import Sequence

from slu_stream.corpus import Span
from slu_stream.labels import Mention
from slu_stream.languages import language


def negated_verb(tokens: Sequence[str], concepts: Sequence[Mention | Span], lang: str) -> str | None:
    """The verb that the sentence negates before any concept, if it does.

    >>> [negated_verb(text.split(), [], "en") for text in ("please don't cancel it", "don't forget the milk")]
    ['cancel', None]
    """
    opening = tokens[: concepts[0].start] if concepts else tokens
    cues = language(lang).cues
    if not (found := re.match(r"(?:\S+ ){0,3}?" + cues.refusal, " ".join(opening))):
        return None
    verb = found[found.lastindex or 0]
    return None if verb in cues.negatable or verb in cues.negatable_before else verb
