"""What is left of a sentence once all that was taken back is gone."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from slu_stream.labels import Mention
from slu_stream.languages import language
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.outline import fillers, padding, scan
from slu_stream.understanding.resolver import Resolver
from slu_stream.values import SAID_AT

_MOST_LEFTOVERS, _LONGEST_STRAY = 20, 3  # tokens


class Standing(NamedTuple):
    tokens: tuple[str, ...]
    places: list[int]  # of those tokens in the utterance
    mentions: list[Mention]  # among them

    @property
    def outside(self) -> list[int]:
        """The tokens that are in no concept."""
        inside = {at for mention in self.mentions for at in range(mention.start, mention.end)}
        return [at for at in range(len(self.tokens)) if at not in inside]


def standing(utterance: Utterance, meaning: Meaning) -> Standing:
    """Withdrawn concepts go, with their cues. A value that corrects another takes its place.

    If that would take any other word with it, all the words stay.
    """
    if meaning.gist is not None:
        return _gist(utterance, meaning, list(meaning.gist))
    tokens, lists = utterance.tokens, language(utterance.lang).cues
    links = (
        lists.determiners
        | lists.prepositions
        | lists.modifiers
        | lists.both
        | lists.either
        | fillers(utterance.lang)
    )
    stands_at = {fill: fill for fill in meaning.concepts}
    by_span = {fill.span: fill for fill in meaning.withdrawn}
    for fill in meaning.concepts:
        first = fill
        while first.replaces in by_span and by_span[first.replaces].name == fill.name:
            first = by_span.pop(first.replaces)
        stands_at[first] = stands_at.pop(fill)
    places: list[int] = []
    mentions, position, was_dropped = [], 0, False
    for fill in meaning.fills:
        end, value = fill.start, stands_at.get(fill)
        if not value:
            cues = list(scan(tokens, position, end, utterance.lang))
            if any("exception" in cue.kinds or tokens[cue.start - 1] in lists.any_of for cue in cues):
                end = fill.end  # "anywhere but the office" limits the request, and no concept says so
            elif cues or was_dropped:
                end = cues[0].start if cues else position
                said = set(tokens[end : fill.start]).difference(*(tokens[c.start : c.end] for c in cues))
                if any(
                    other.name == fill.name for other in meaning.concepts
                ):  # then a clause may be said again
                    said -= {*tokens[:end], *padding(utterance.lang)}
                if fill.fault or not meaning.concepts or said - links:
                    mentions = [Mention(f.name, f.start, f.end, 1.0) for f in meaning.concepts]
                    return Standing(tuple(tokens), list(range(len(tokens))), mentions)
        places += range(position, end)
        if value:
            mentions.append(Mention(value.name, len(places), len(places) + value.end - value.start, 1.0))
            places += range(value.start, value.end)
        position, was_dropped = fill.end, not value
    places += range(position, len(tokens))
    return Standing(tuple(tokens[place] for place in places), places, mentions)


def _gist(utterance: Utterance, meaning: Meaning, places: list[int]) -> Standing:
    kept = {fill.start: fill for fill in meaning.concepts if fill.start in places}.values()
    mentions = [Mention(f.name, at := places.index(f.start), at + f.end - f.start, 1.0) for f in kept]
    return Standing(tuple(utterance.tokens[place] for place in places), places, mentions)


def stray_values(
    said: Standing, own_words: Collection[str], slots: Collection[str], resolver: Resolver, lang: str
) -> Iterator[int]:
    """The leftover tokens that are a value of one of the slots, a date or a number."""
    tokens = said.tokens
    leftover = [at for at in said.outside if tokens[at] not in own_words and tokens[at] not in padding(lang)]
    for start in leftover[:_MOST_LEFTOVERS]:
        for end in range(start + 1, min(start + _LONGEST_STRAY, len(tokens)) + 1):
            text = " ".join(tokens[start:end])
            is_typed = any(resolver.whole(kind, None, text, SAID_AT).value for kind in ("date", "number"))
            if is_typed or any(resolver.listing(name).match(tokens[start:end]) for name in slots):
                yield from range(start, end)
