"""Which values a negation covers. Where that cannot be told, the sentence gets a doubt."""

import re
from collections.abc import Sequence

from slu_stream.corpus import Span
from slu_stream.labels import Mention
from slu_stream.languages import language
from slu_stream.understanding.analysis import Fill
from slu_stream.understanding.outline import Cue, Outline, are_alike

_REACH = 6  # words between a negation and a value that it may still be about
_PLACES = ("city", "loc.", "location", "place", "destination", "origin", "airport", "country")
_DAYS, _HOURS = ("date", "weekday", "date_or_range"), ("period_of_day", "time", "when")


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


def _doubt(outline: Outline, negation: Cue, fill: Fill) -> None:
    outline.meaning.doubt(
        "maybe_negated", fill, f'{outline.quote(negation)} may or may not cover "{fill.text}"'
    )


def negation_before(outline: Outline, index: int) -> Cue | None:
    """The cue in the gap before a fill that negates it."""
    for cue in reversed(outline.found[index]):
        if "cancel" in cue.kinds and drops_next(outline, cue, index):
            return cue
        if "negation" in cue.kinds:
            return cue if _negates(outline, cue, index) else None
        if "repair" in cue.kinds and outline.tokens[cue.start] not in outline.cues.negation_passes:
            return None
    return None


def drops_next(outline: Outline, cue: Cue, index: int) -> bool:
    """Whether a cancel cue is about the value after it: "never mind the sugar"."""
    if index == len(outline.fills) or outline.is_punctuated(cue.end):
        return False
    between = outline.said(cue.end, outline.fills[index].start)
    return outline.cues.determiners.issuperset(between) and bool(outline.repeats(index))


def _negates(outline: Outline, cue: Cue, index: int) -> bool:
    fill, cues, first = outline.fills[index], outline.cues, outline.tokens[cue.start]
    between = outline.said(cue.end, fill.start)
    if fill.slot.type == "yes_no" or any(map(outline.is_punctuated, range(cue.end, fill.start + 1))):
        return False
    if first not in cues.excluding and _is_comparison(outline, cue, fill):
        return False
    before = outline.tokens[max(cue.start - 1, 0) : cue.start]
    if not cues.negatable.isdisjoint(between) or not cues.negatable_before.isdisjoint(before):
        return False
    if first in cues.no:
        return cues.modifiers.issuperset(between) and _no_negates(outline, cue, index)
    unknown = set(between) - cues.negation_passes - cues.prepositions - cues.determiners
    if not unknown or (len(unknown) == 1 and between[-1] in unknown and first in cues.excluding):
        return True
    if len(between) <= _REACH:
        _doubt(outline, cue, fill)
    return False


def _is_comparison(outline: Outline, cue: Cue, fill: Fill) -> bool:
    """ "No later than five" keeps five. Where "later" is itself in a concept, its value takes the "no"."""
    comparisons, between = outline.cues.comparisons, outline.said(cue.end, fill.start)
    if not comparisons.isdisjoint(between):
        return fill.slot.type is not None or len(between) > 1  # but "no more sugar"
    if outline.tokens[fill.start] not in comparisons:
        return False
    value, readings = fill.value, fill.readings
    if isinstance(value, str) and not fill.slot.type:
        value = " ".join([outline.tokens[cue.start] if not between else outline.cues.negation[0][0], value])
    elif isinstance(value, dict) and "start" in value:
        value, *others = [{"start": ends["end"], "end": ends["start"]} for ends in readings or [value]]
        readings = (value, *others) if others else ()
    fill.value, fill.readings = value, readings
    return True


def _no_negates(outline: Outline, cue: Cue, index: int) -> bool:
    """Tell "a latte, no sugar" from "to Boston, no, Denver", and from a "no" that answers a question."""
    fill, cues = outline.fills[index], outline.cues
    lead = outline.said(outline.gaps[index][0], cue.start)[-1:]
    if fill.slot.type:
        return False
    if not cues.additions.isdisjoint(lead) or not cues.modifiers.isdisjoint(
        outline.said(cue.end, fill.start)
    ):
        return True
    if _is_place(fill):
        return False
    if outline.repeats(index):
        return True
    earlier, paused = outline.replaceable(index, index), outline.is_paused(cue.end) or fill.start > cue.end
    if earlier is None or earlier.slot.multiple:
        if paused:
            _doubt(outline, cue, fill)
        return earlier is None or outline.preposition(earlier) in (None, *cues.having)
    same_thing = outline.tokens[earlier.end - 1] == outline.tokens[fill.end - 1]  # "soy milk, no, oat milk"
    if outline.preposition(earlier) in cues.having and not same_thing and not paused:
        _doubt(outline, cue, fill)  # "with cream no milk"
    return False


def _is_place(fill: Fill) -> bool:
    """Whether the slot is named for a place. Nobody asks for a flight with "no Denver"."""
    return any(word in fill.name.lower() for word in _PLACES)


def carries_on(outline: Outline, negation: Cue, index: int) -> bool:
    """Whether the negation of the fill before covers this one too: "without milk or sugar"."""
    before, fill, cues = outline.fills[index - 1], outline.fills[index], outline.cues
    first, between = outline.tokens[negation.start], outline.said(*outline.gaps[index])
    of_nouns = first in cues.excluding or first in cues.no
    links = [token for token in between if token not in cues.determiners and token not in cues.prepositions]
    if found := outline.found[index]:  # "without sugar, I mean milk"
        is_bare = sum(cue.end - cue.start for cue in found) == len(between)
        if covered := of_nouns and is_bare and are_alike(before, fill) and "repair" in found[-1].kinds:
            _doubt(outline, negation, fill)
        return covered
    if len(links) == 1 and links[0] in cues.either:
        return True
    if len(links) == 1 and links[0] in cues.both and cues.having.isdisjoint(between):
        covered = len(between) == 1 and (fill.slot.type is None or before.name == fill.name)
        is_clear = covered and (first in cues.excluding or _negates_verb(outline, negation))
        if not is_clear and (covered or before.name == fill.name):
            _doubt(outline, negation, fill)
        return covered
    if links:
        return False
    if _completes(outline, index) or (not between and of_nouns and _is_in_list(outline, index)):
        return True
    if _negates_verb(outline, negation) and before.name != fill.name and cues.determiners.isdisjoint(between):
        _doubt(outline, negation, fill)
    return False


def _negates_verb(outline: Outline, negation: Cue) -> bool:
    """Whether the cue negates a verb, and so perhaps all that follows."""
    return not outline.cues.negation_passes.isdisjoint(outline.tokens[negation.end : negation.end + 1])


def _completes(outline: Outline, index: int) -> bool:
    """Whether a fill is one more part of the negated thing: "June third", "Monday morning"."""
    fill = outline.fills[index]
    if outline.is_punctuated(outline.gaps[index][0]):
        return False
    for at in range(index - 1, -1, -1):
        if not _are_parts(outline.fills[at], fill):
            return False
        if outline.found[at] or not outline.cues.either.isdisjoint(outline.said(*outline.gaps[at])):
            break
    return True


def _are_parts(one: Fill, other: Fill) -> bool:
    if one.name == other.name:
        return False
    whole, others = (fill.slot.part_of or fill.name.rpartition(".")[0] for fill in (one, other))
    is_same_whole = bool(whole) and whole == others and "date" not in (one.slot.type, other.slot.type)
    is_date_part = one.slot.part_of is not None or one.slot.type in _DAYS
    return is_same_whole or (is_date_part and other.slot.type in _HOURS and one.slot.type != other.slot.type)


def _is_in_list(outline: Outline, index: int) -> bool:
    """Whether fills follow one another from here up to an "or" or an "and"."""
    for start, end in outline.gaps[index + 1 : -1]:
        if between := outline.said(start, end):
            return len(between) == 1 and between[0] in outline.cues.either | outline.cues.both
    return False
