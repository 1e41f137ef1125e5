"""How far a negation reaches in a list, and which details are for a thing that is named after them."""

from collections.abc import Sequence
from itertools import pairwise

from slu_stream.frames import Doubt
from slu_stream.understanding.analysis import Utterance
from slu_stream.understanding.items.catalogue import Catalogue
from slu_stream.understanding.items.parts import Part
from slu_stream.understanding.items.phrases import NounPhrase

_OF_A_SLOT = ("conflict", "foreign", "maybe_negated", "unfinished_repair")


class Doubter:
    """Gathers doubts about one sentence's parts."""

    def __init__(self, utterance: Utterance, catalogue: Catalogue) -> None:
        self._tokens, self._stem = utterance.tokens, catalogue.stem
        self.length = len(utterance.tokens)
        self.doubts: list[Doubt] = []

    def __call__(self, kind: str, part: Part, because: str) -> None:
        slot = part.names[0] if part.names and kind in _OF_A_SLOT else None
        self.doubts.append(Doubt(kind, slot, f'"{" ".join(self._tokens[part.start : part.end])}" {because}'))

    def mark(self, part: Part) -> tuple[str, ...]:
        return tuple(self._tokens[part.start - part.mark : part.start])

    def is_plural(self, part: Part) -> bool:
        last = self._tokens[part.end - 1]
        return last[-1] != self._stem(last)[-1]


def negated(phrases: Sequence[NounPhrase], catalogue: Catalogue, doubt: Doubter) -> set[NounPhrase]:
    """A negation goes on through "or", and through a list of one slot's values: "without ham and onions"."""
    cues, found = catalogue.cues, set()
    is_bare_no = False  # "no ham and onions" may want the onions
    for index, (before, phrase) in enumerate(pairwise([None, *phrases])):
        assert phrase
        gap, part = phrase.gap, phrase.parts[0]
        if gap.negation:
            found.add(phrase)
            is_bare_no = "repair" in gap.negation.kinds
            if is_bare_no and not before and not phrase.is_thing:
                doubt("maybe_negated", part, 'may or may not be covered by the opening "no"')
            elif doubt.mark(part) in catalogue.words.degrees[-1] or (
                part.role == "count" and part.value == 1
            ):
                doubt("maybe_negated", part, "is an odd thing to refuse")
        elif before in found and before and gap.has(cues.either):
            found.add(phrase)
        elif before in found and before and _goes_on(before, phrase, catalogue):
            found.add(phrase)
            if is_bare_no and not _ends_in_or(phrases[index + 1 :], catalogue):
                doubt("maybe_negated", part, "may or may not be covered by the negation before it")
        elif gap.has(cues.either) and not gap.repair:
            doubt("ambiguous_item", part, "is offered as a choice")
    return found


def _goes_on(before: NounPhrase, phrase: NounPhrase, catalogue: Catalogue) -> bool:
    gap, part, last = phrase.gap, phrase.parts[0], before.parts[-1]
    is_plain = (catalogue.cues.both | catalogue.words.the).issuperset(gap.said)
    is_alike = part.shares_slot(last) or (before.is_thing and phrase.is_thing and gap.article == "the")
    return is_plain and is_alike and (part.is_list or gap.article == "the")


def _ends_in_or(following: Sequence[NounPhrase], catalogue: Catalogue) -> bool:
    gap = next((phrase.gap for phrase in following if phrase.gap.said), None)
    return gap is not None and gap.has(catalogue.cues.either)


def destinations(
    phrases: Sequence[NounPhrase], catalogue: Catalogue, doubt: Doubter
) -> dict[NounPhrase, NounPhrase | None]:
    """For the first of some details, the thing that they are said to be "on", or None for "on both"."""
    found: dict[NounPhrase, NounPhrase | None] = {}
    for index, (phrase, following) in enumerate(pairwise([*phrases, None])):
        assert phrase
        gap = phrase.after
        thing = following if gap.is_about and not gap.is_linked and not gap.starts_clause else None
        if not phrase.is_detail or not (
            thing or (gap.is_about_all and gap.said[1] not in catalogue.words.those)
        ):
            continue
        start = index
        while start and phrases[start - 1].is_detail and not phrases[start].gap.starts_clause:
            start -= 1
        first = phrases[start]
        things = sum(bool(each.kinds & phrase.kinds) for each in phrases[:start] if not each.is_detail)
        if start < index and things > 1 and not first.gap.starts_clause and not first.gap.is_linked:
            doubt("ambiguous_item", first.parts[0], "may describe the thing before it, or the one after")
        found[first] = thing
    return found
