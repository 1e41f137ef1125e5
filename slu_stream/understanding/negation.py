"""Which values a negation covers. Where that cannot be told, the sentence gets a doubt."""

from dataclasses import replace

from slu_stream.understanding.mentions import Item
from slu_stream.understanding.repairs import target
from slu_stream.understanding.scanning import Cue
from slu_stream.understanding.sentence import Sentence

_DOUBT = "maybe_negated"
_REACH = 6  # words between a negation and a value that it may still be about
_PLACES = ("city", "loc.", "location", "place", "destination", "origin", "airport", "country")
_DAYS, _HOURS = ("date", "weekday", "date_or_range"), ("period_of_day", "time", "when")


def negation_before(sentence: Sentence, index: int) -> Cue | None:
    """The cue in the gap before an item that negates it."""
    for cue in reversed(sentence.found[index]):
        if "cancel" in cue.kinds and drops_next(sentence, cue, index):
            return cue
        if "negation" in cue.kinds:
            return cue if _negates(sentence, cue, index) else None
        if "repair" in cue.kinds and sentence.tokens[cue.start] not in sentence.cues.negation_passes:
            return None
    return None


def drops_next(sentence: Sentence, cue: Cue, index: int) -> bool:
    """Whether a cancel cue is about the value after it: "never mind the sugar"."""
    if index == len(sentence.items) or sentence.is_punctuated(cue.end):
        return False
    between = sentence.said(cue.end, sentence.items[index].start)
    return sentence.cues.determiners.issuperset(between) and bool(sentence.repeats(index))


def _negates(sentence: Sentence, cue: Cue, index: int) -> bool:
    item, cues, first = sentence.items[index], sentence.cues, sentence.tokens[cue.start]
    between = sentence.said(cue.end, item.start)
    if item.slot.type == "yes_no" or any(map(sentence.is_punctuated, range(cue.end, item.start + 1))):
        return False
    if first not in cues.excluding and _is_comparison(sentence, cue, item):
        return False
    before = sentence.tokens[max(cue.start - 1, 0) : cue.start]
    if not cues.negatable.isdisjoint(between) or not cues.negatable_before.isdisjoint(before):
        return False
    if first in cues.no:
        return cues.modifiers.issuperset(between) and _no_negates(sentence, cue, index)
    unknown = set(between) - cues.negation_passes - cues.prepositions - cues.determiners
    if not unknown or (len(unknown) == 1 and between[-1] in unknown and first in cues.excluding):
        return True
    if len(between) <= _REACH:
        sentence.doubt(_DOUBT, item)
    return False


def _is_comparison(sentence: Sentence, cue: Cue, item: Item) -> bool:
    """ "No later than five" keeps five. Where "later" is itself in a concept, its value takes the "no"."""
    comparisons, between = sentence.cues.comparisons, sentence.said(cue.end, item.start)
    if not comparisons.isdisjoint(between):
        return item.slot.type is not None or len(between) > 1  # but "no more sugar"
    if sentence.tokens[item.start] not in comparisons:
        return False
    value, readings = item.concept.value, item.concept.readings
    if isinstance(value, str) and not item.slot.type:
        value = " ".join([sentence.tokens[cue.start] if not between else sentence.cues.negation[0][0], value])
    elif isinstance(value, dict) and "start" in value:
        value, *others = [{"start": ends["end"], "end": ends["start"]} for ends in readings or [value]]
        readings = (value, *others) if others else ()
    item.concept = replace(item.concept, value=value, readings=readings)
    return True


def _no_negates(sentence: Sentence, cue: Cue, index: int) -> bool:
    """Tell "a latte, no sugar" from "to Boston, no, Denver", and from a "no" that answers a question."""
    item, cues = sentence.items[index], sentence.cues
    lead = sentence.said(sentence.gaps[index][0], cue.start)[-1:]
    if item.slot.type:
        return False
    if not cues.additions.isdisjoint(lead) or not cues.modifiers.isdisjoint(
        sentence.said(cue.end, item.start)
    ):
        return True
    if _is_place(item):
        return False
    if sentence.repeats(index):
        return True
    earlier, paused = target(sentence, index, index), sentence.is_paused(cue.end) or item.start > cue.end
    if earlier is None or earlier.slot.multiple:
        if paused:
            sentence.doubt(_DOUBT, item)
        return earlier is None or sentence.preposition(earlier) in (None, *cues.having)
    same_thing = sentence.tokens[earlier.end - 1] == sentence.tokens[item.end - 1]  # "soy milk, no, oat milk"
    if sentence.preposition(earlier) in cues.having and not same_thing and not paused:
        sentence.doubt(_DOUBT, item)  # "with cream no milk"
    return False


def _is_place(item: Item) -> bool:
    """Whether the slot is named for a place. Nobody asks for a flight with "no Denver"."""
    return any(word in item.name.lower() for word in _PLACES)


def carries_on(sentence: Sentence, negation: Cue, index: int) -> bool:
    """Whether the negation of the item before covers this one too: "without milk or sugar"."""
    before, item, cues = sentence.items[index - 1], sentence.items[index], sentence.cues
    first, between = sentence.tokens[negation.start], sentence.said(*sentence.gaps[index])
    of_nouns = first in cues.excluding or first in cues.no
    links = [token for token in between if token not in cues.determiners and token not in cues.prepositions]
    if found := sentence.found[index]:  # "without sugar, I mean milk"
        is_bare = sum(cue.end - cue.start for cue in found) == len(between)
        if covered := of_nouns and is_bare and before.is_like(item) and "repair" in found[-1].kinds:
            sentence.doubt(_DOUBT, item)
        return covered
    if len(links) == 1 and links[0] in cues.either:
        return True
    if len(links) == 1 and links[0] in cues.both and cues.having.isdisjoint(between):
        covered = len(between) == 1 and (item.slot.type is None or before.name == item.name)
        is_clear = covered and (first in cues.excluding or _negates_verb(sentence, negation))
        if not is_clear and (covered or before.name == item.name):
            sentence.doubt(_DOUBT, item)
        return covered
    if links:
        return False
    if _completes(sentence, index) or (not between and of_nouns and _is_in_list(sentence, index)):
        return True
    if (
        _negates_verb(sentence, negation)
        and before.name != item.name
        and cues.determiners.isdisjoint(between)
    ):
        sentence.doubt(_DOUBT, item)
    return False


def _negates_verb(sentence: Sentence, negation: Cue) -> bool:
    """Whether the cue negates a verb, and so perhaps all that follows."""
    return not sentence.cues.negation_passes.isdisjoint(sentence.tokens[negation.end : negation.end + 1])


def _completes(sentence: Sentence, index: int) -> bool:
    """Whether an item is one more part of the negated thing: "June third", "Monday morning"."""
    item = sentence.items[index]
    if sentence.is_punctuated(sentence.gaps[index][0]):
        return False
    for at in range(index - 1, -1, -1):
        if not _are_parts(sentence.items[at], item):
            return False
        if sentence.found[at] or not sentence.cues.either.isdisjoint(sentence.said(*sentence.gaps[at])):
            break
    return True


def _are_parts(one: Item, other: Item) -> bool:
    if one.name == other.name:
        return False
    whole, others = (item.slot.part_of or item.name.rpartition(".")[0] for item in (one, other))
    is_same_whole = bool(whole) and whole == others and "date" not in (one.slot.type, other.slot.type)
    is_date_part = one.slot.part_of is not None or one.slot.type in _DAYS
    return is_same_whole or (is_date_part and other.slot.type in _HOURS and one.slot.type != other.slot.type)


def _is_in_list(sentence: Sentence, index: int) -> bool:
    """Whether items follow one another from here up to an "or" or an "and"."""
    for start, end in sentence.gaps[index + 1 : -1]:
        if between := sentence.said(start, end):
            return len(between) == 1 and between[0] in sentence.cues.either | sentence.cues.both
    return False
