"""Which values a negation covers. Where that cannot be told, the sentence gets a doubt."""

import re
from collections.abc import Sequence
from functools import cache

from slu_stream.labels import Mention, Span
from slu_stream.languages import language
from slu_stream.understanding.analysis import DAY_TYPES, Fill, Meaning, Utterance
from slu_stream.understanding.outline import Cue, Outline, are_alike

_REACH = 6  # words between a negation and a value that it may still be about
_HOURS = ("period_of_day", "time", "when")


@cache
def _refusal(lang: str) -> re.Pattern[str]:
    return re.compile(r"(?:\S+ ){0,3}?" + language(lang).cues.refusal)


def negated_verb(tokens: Sequence[str], concepts: Sequence[Mention | Span], lang: str) -> str | None:
    """The verb that the sentence negates before any concept, if it does.

    >>> [negated_verb(text.split(), [], "en") for text in ("please don't cancel it", "don't forget the milk")]
    ['cancel', None]
    """
    opening = tokens[: concepts[0].start] if concepts else tokens
    if not (found := _refusal(lang).match(" ".join(opening))):
        return None
    verb, cues = found[found.lastindex or 0], language(lang).cues
    return None if verb in cues.negatable or verb in cues.negatable_before else verb


@cache
def _contrast(lang: str) -> re.Pattern[str]:
    cues = language(lang).cues
    small = "|".join(sorted(cues.prepositions | cues.determiners))
    return re.compile(rf"(?<!\S)(?:{cues.contrast})(?: (?:{small})){{0,2}}$")


def doubt_contrasts(utterance: Utterance, meaning: Meaning) -> None:
    """ "A different day than Monday" does not ask for Monday."""
    for fill in meaning.concepts:
        before = " ".join(utterance.tokens[max(fill.start - _REACH - 1, 0) : fill.start])
        if found := _contrast(utterance.lang).search(before):
            meaning.doubt("maybe_negated", fill, f'"{found[0]}" may rule out "{fill.text}"')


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
            if not _negates(outline, cue, index):
                return None
            _doubt_exception(outline, cue, outline.fills[index])
            return cue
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
    if "exception" in cue.kinds:
        return _but_excepts(outline, cue, fill)
    if first not in cues.excluding and _is_comparison(outline, cue, fill):
        return False
    before = outline.tokens[max(cue.start - 1, 0) : cue.start]
    if not cues.negatable.isdisjoint(between) or not cues.negatable_before.isdisjoint(before):
        return False
    if first in cues.no:
        return cues.modifiers.issuperset(between) and _no_negates(outline, cue, index)
    rest = (
        between
        if first in cues.excluding
        else re.sub(cues.infinitive, "", " ".join(between), count=1).split()
    )
    unknown = set(rest) - cues.negation_passes - cues.prepositions - cues.determiners
    if not unknown or (len(unknown) == 1 and between[-1] in unknown and first in cues.excluding):
        return True
    if len(between) <= _REACH or len(unknown) <= _REACH // 2:
        _doubt(outline, cue, fill)
    return False


def _but_excepts(outline: Outline, cue: Cue, fill: Fill) -> bool:
    """Tell "any carrier but Delta" from "any day is fine but Monday is best" and "any day but at noon"."""
    cues, between = outline.cues, outline.said(cue.end, fill.start)
    start = outline.quantifier(cue.start) or 0
    is_new_clause = between and between[0] not in cues.determiners | cues.prepositions
    if is_new_clause and outline.tokens[start] in cues.any_of:  # unlike "all the lights but leave the office"
        return False
    in_fills = {at for other in outline.fills for at in range(other.start, other.end)}
    noun = {outline.tokens[at] for at in range(start + 1, cue.start) if at not in in_fills}
    is_refused = any("negation" in c.kinds and c.start < cue.start for gap in outline.found for c in gap)
    is_noun_phrase = (
        cues.answering.isdisjoint(noun) and not is_refused and not outline.is_punctuated(cue.start)
    )
    is_limit = outline.tokens[fill.start] in cues.comparisons
    if is_noun_phrase and cues.determiners.issuperset(between) and not is_limit:
        return True
    _doubt(outline, cue, fill)
    return False


def _doubt_exception(outline: Outline, cue: Cue, fill: Fill) -> None:
    """Without its exception, "all the lights but the office" would read as all the lights."""
    at = outline.quantifier(cue.start)
    if (
        at is not None
        and outline.tokens[at] in outline.cues.all_of
        and outline.tokens[cue.start] not in outline.cues.no
    ):
        because = f'"{fill.text}" is an exception to "{outline.tokens[at]}", which the concepts cannot show'
        outline.meaning.doubt("exception", fill, because)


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
        negated = outline.read(fill.slot, f"{outline.cues.negation[0][0]} {fill.text}")  # "not before friday"
        swapped = [{"start": ends["end"], "end": ends["start"]} for ends in readings or [value]]
        value, *others = negated or swapped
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
    earlier = outline.replaceable(index, index)
    if repeated := outline.repeats(index):  # but "to Boston, no, Boston" insists
        return outline.preposition(repeated[0]) in (None, *cues.having)
    paused = outline.is_paused(cue.end) or fill.start > cue.end
    if earlier is None and not fill.slot.multiple:
        is_reply = index == 0 and outline.is_polite(0, cue.start)  # "no Denver", or "no sugar"?
        if is_reply or any(are_alike(other, fill) for other in outline.standing(index)):
            _doubt(outline, cue, fill)
            return False
    if earlier is None or earlier.slot.multiple:
        if paused:
            _doubt(outline, cue, fill)
        return earlier is None or outline.preposition(earlier) in (None, *cues.having)
    same_thing = outline.tokens[earlier.end - 1] == outline.tokens[fill.end - 1]  # "soy milk, no, oat milk"
    if outline.preposition(earlier) in cues.having and not same_thing and not paused:
        _doubt(outline, cue, fill)  # "with cream no milk"
    return False


def carries_on(outline: Outline, negation: Cue, index: int) -> bool:
    """Whether the negation of the fill before covers this one too: "without milk or sugar"."""
    before, fill, cues = outline.fills[index - 1], outline.fills[index], outline.cues
    first, between = outline.tokens[negation.start], outline.said(*outline.gaps[index])
    excludes = first in cues.excluding or "exception" in negation.kinds
    of_nouns = excludes or first in cues.no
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
        is_clear = covered and (excludes or _negates_verb(outline, negation))
        if not is_clear and (covered or before.name == fill.name):
            _doubt(outline, negation, fill)
        return covered
    if links:
        return False
    if _completes(outline, index) or (not between and of_nouns and _is_in_list(outline, index)):
        return True
    is_replacement = any(are_alike(other, fill) for other in outline.fills[:index])
    may_be_part = not (between or is_replacement or first in cues.no or outline.is_punctuated(fill.start))
    may_be_object = (
        _negates_verb(outline, negation) and before.name != fill.name and cues.determiners.isdisjoint(between)
    )
    if may_be_part or may_be_object:  # "not Portland Maine", "don't go to Boston on Monday"
        _doubt(outline, negation, fill)
    return False


def _negates_verb(outline: Outline, negation: Cue) -> bool:
    """Whether the cue negates a verb, and so perhaps all that follows."""
    verb, cues = outline.tokens[negation.end], outline.cues
    return verb in cues.negation_passes or re.match(cues.infinitive, verb) is not None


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
    whole = one.slot.part_of
    is_same_whole = (
        bool(whole) and whole == other.slot.part_of and "date" not in (one.slot.type, other.slot.type)
    )
    is_date_part = one.slot.part_of is not None or one.slot.type in DAY_TYPES
    return is_same_whole or (is_date_part and other.slot.type in _HOURS and one.slot.type != other.slot.type)


def _is_in_list(outline: Outline, index: int) -> bool:
    """Whether fills follow one another from here up to an "or" or an "and"."""
    for start, end in outline.gaps[index + 1 : -1]:
        if between := outline.said(start, end):
            return len(between) == 1 and between[0] in outline.cues.either | outline.cues.both
    return False
