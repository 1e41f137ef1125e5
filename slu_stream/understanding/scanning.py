"""Finding cue phrases among tokens."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from slu_stream.languages import language

_KINDS = ("repair", "negation", "cancel", "rejection", "afterthought")


class Cue(NamedTuple):
    kinds: frozenset[str]  # the lists of `Cues` that hold the phrase
    start: int
    end: int


@cache
def _phrases(lang: str) -> dict[str, list[tuple[list[str], frozenset[str]]]]:
    """Phrases by their first token, longest first."""
    kinds: dict[tuple[str, ...], set[str]] = {}
    for kind in _KINDS:
        for phrase in getattr(language(lang).cues, kind):
            kinds.setdefault(phrase, set()).add(kind)
    table: dict[str, list[tuple[list[str], frozenset[str]]]] = {}
    for phrase in sorted(kinds, key=len, reverse=True):
        table.setdefault(phrase[0], []).append((list(phrase), frozenset(kinds[phrase])))
    return table


@cache
def triggers(lang: str) -> frozenset[str]:
    """Words of which every cue holds one. Most sentences have none, and need no closer look."""
    cues = language(lang).cues
    common = cues.prepositions | cues.determiners | cues.answering | cues.either | cues.negation_passes
    found: set[str] = set()
    for phrase in sorted((phrase for kind in _KINDS for phrase in getattr(cues, kind)), key=len):
        if found.isdisjoint(phrase):
            found.add(
                max(phrase, key=lambda token: (token in cues.additions, token not in common, len(token)))
            )
    return frozenset(found)


def scan(tokens: list[str], start: int, end: int, lang: str) -> Iterator[Cue]:
    """The cues in a stretch of tokens, from left to right, each as long as it can be."""
    table = _phrases(lang)
    while start < end:
        for phrase, kinds in table.get(tokens[start], ()):
            stop = start + len(phrase)
            if stop <= end and tokens[start:stop] == phrase:
                yield Cue(kinds, start, stop)
                start = stop
                break
        else:
            start += 1


@cache
def fillers(lang: str) -> frozenset[str]:
    return frozenset(token for phrase in language(lang).cues.fillers for token in phrase)


def without_fillers(tokens: Sequence[str], lang: str) -> list[str]:
    return [token for token in tokens if token not in fillers(lang)]
