"""Slots filled without the tagger: a bare answer to a question, and one caller's own values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from slu_stream.labels import Mention
from slu_stream.languages import language
from slu_stream.slots import Slot
from slu_stream.understanding.resolver import Resolved, callers_listing
from slu_stream.understanding.scanning import fillers, scan
from slu_stream.values import parse

_LONGEST_ANSWER = 40  # tokens
_LONGEST_NAME = 3  # tokens that an open slot takes on trust
_SURE, _SOUNDS_ALIKE, _ON_TRUST = 1.0, 0.8, 0.5  # a rule's confidence in its own match

_Stretch = tuple[int, int]
_Read = Callable[[str], Resolved]


@cache
def _padding(lang: str) -> frozenset[str]:
    cues = language(lang).cues
    return cues.answering | cues.prepositions | cues.determiners | fillers(lang)


def bare_answer(name: str, slot: Slot, tokens: list[str], lang: str, read: _Read) -> list[Mention]:
    """The values of a sentence that holds nothing else but padding, cues and conjunctions."""
    if len(tokens) > _LONGEST_ANSWER:
        return []
    cues = language(lang).cues
    skipped = [token in _padding(lang) or token in cues.either or token in cues.both for token in tokens]
    found_cues = list(scan(tokens, 0, len(tokens), lang))
    for cue in found_cues:
        skipped[cue.start : cue.end] = [True] * (cue.end - cue.start)
    mentions, position = [], 0
    while position < len(tokens):
        stretch = _longest_value(tokens, position, lang, read)
        if stretch:
            is_sure = _is_for(name, slot, tokens[: stretch[0]], tokens[position : stretch[1]], lang)
            mentions.append(Mention(name, *stretch, _SURE if is_sure else _ON_TRUST))
            position = stretch[1]
        elif skipped[position]:
            position += 1
        else:
            trusted = slot.open and not slot.type and not mentions and not found_cues
            return _unlisted(name, skipped) if trusted and cues.asking.isdisjoint(tokens) else []
    gaps = [tokens[one.end : other.start] for one, other in pairwise(mentions)]
    is_sentence = not found_cues and any(gap and gap[0] in cues.prepositions for gap in gaps)
    return [] if is_sentence else mentions  # "from boston to denver"


def _is_for(name: str, slot: Slot, before: list[str], said: list[str], lang: str) -> bool:
    """Whether nothing points at another slot, as "from Boston" or "two nights" might."""
    noun = language(lang).spoken.stem(said[-1])
    counts = (
        slot.type == "number" and len(said) > 1 and len(noun) > 2 and parse("number", said[-1], lang) is None
    )
    return language(lang).cues.directions.isdisjoint(before[-1:]) and (not counts or noun in name.lower())


def _longest_value(tokens: list[str], start: int, lang: str, read: _Read) -> _Stretch | None:
    """The longest value from `start`, less the padding at its ends that it can do without."""

    def value_of(first: int, last: int) -> Resolved | None:
        found = read(" ".join(tokens[first:last])) if first < last else None
        return found if found and found.recognised else None

    end = next((end for end in range(len(tokens), start, -1) if value_of(start, end)), None)
    if end is None:
        return None
    value = value_of(start, end)
    while tokens[start] in _padding(lang) and value_of(start + 1, end) == value:
        start += 1
    while tokens[end - 1] in _padding(lang) and value_of(start, end - 1) == value:
        end -= 1
    in_company = end == start + 1 and len(tokens) > 1 and tokens[start] in language(lang).cues.only_in_company
    return None if in_company else (start, end)


def _unlisted(name: str, skipped: list[bool]) -> list[Mention]:
    """A few unknown words in a row, as a name that nobody listed."""
    unknown = [index for index, skip in enumerate(skipped) if not skip]
    if unknown[-1] - unknown[0] >= min(len(unknown), _LONGEST_NAME):
        return []
    return [Mention(name, unknown[0], unknown[-1] + 1, _ON_TRUST)]


def callers_values(tokens: list[str], values: Mapping[str, Sequence[str]], lang: str) -> list[Mention]:
    """Where a caller's values occur. Of two that overlap, the exact one wins, then the longer."""
    found = [mention for name, own in values.items() for mention in _occurrences(name, own, tokens, lang)]
    taken: set[int] = set()
    kept = []
    for mention in sorted(found, key=lambda m: (-m.confidence, m.start - m.end)):
        if taken.isdisjoint(place := range(mention.start, mention.end)):
            taken.update(place)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)


def _occurrences(name: str, values: Sequence[str], tokens: list[str], lang: str) -> Iterator[Mention]:
    listing, padding = callers_listing(values, lang), _padding(lang)
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + listing.longest + 1, len(tokens)) + 1):
            said = tokens[start:end]
            if listing.exactly(said) is not None:
                yield Mention(name, start, end, _SURE)
            elif said[0] not in padding and said[-1] not in padding:
                if listing.match(said) is not None:
                    yield Mention(name, start, end, _SURE)
                elif listing.sounds_like(said) is not None:
                    yield Mention(name, start, end, _SOUNDS_ALIKE)
