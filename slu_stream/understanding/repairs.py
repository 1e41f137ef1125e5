"""Which earlier values a new one replaces."""

from dataclasses import replace

from slu_stream.understanding.mentions import Item
from slu_stream.understanding.sentence import Sentence

# A new part of a date, and the old parts that it leaves no use: "monday, no, tomorrow".
_OUTDATES: dict[str | None, tuple[str | None, ...]] = {
    "date": (None, "weekday", "day_of_month", "month", "year"),
    "weekday": ("date", "day_of_month", "month", "year"),
    "day_of_month": ("date", "weekday"),
    "month": ("date",),
}


def target(sentence: Sentence, index: int, cue_gap: int) -> Item | None:
    """The item before the cue that the one at `index` would replace."""
    item, standing = sentence.items[index], sentence.standing(cue_gap)
    is_next = index == cue_gap and bool(standing) and standing[0] is sentence.items[index - 1]
    if is_next and _stands_for(sentence, standing[0], item):
        return standing[0]
    same = [earlier for earlier in standing if earlier.name == item.name]
    return same[0] if same else None


def _stands_for(sentence: Sentence, before: Item, item: Item) -> bool:
    """Whether an item takes the place of the one just before the cue, whatever it was tagged as."""
    if not before.is_like(item):
        return False
    if before.agrees_with(item) and item.slot.type != "number":  # "to boston, no, from boston"
        return True
    counts_other = item.slot.type == "number" and not sentence.is_polite(item.end, item.end + 1)
    return sentence.preposition(item) in (None, sentence.preposition(before)) and not counts_other


def repair(sentence: Sentence, index: int, cue_gap: int) -> None:
    """Withdraw what the item at `index` replaces among those before the cue."""
    item, earlier = sentence.items[index], target(sentence, index, cue_gap)
    if earlier and earlier.slot.multiple and _adds(sentence, index, cue_gap):
        return
    replaced = [earlier] if earlier else []
    replaced += [other for other in sentence.standing(cue_gap) if _outdates(item, other)]
    if not replaced:
        return
    for other in replaced:
        other.reason = "corrected"
    item.concept = replace(item.concept, replaces=replaced[0].concept.span)
    if (
        earlier
        and earlier.name != item.name
        and sentence.preposition(item) in (None, sentence.preposition(earlier))
    ):
        item.concept, item.slot = replace(item.concept, name=earlier.name), earlier.slot


def _adds(sentence: Sentence, index: int, cue_gap: int) -> bool:
    """Whether one more value of a slot for several joins the others: "milk, and actually sugar too"."""
    cues, item = sentence.cues, sentence.items[index]
    around = [*sentence.said(*sentence.gaps[index]), *sentence.said(*sentence.gaps[index + 1])[:1]]
    if index + 1 < len(sentence.items) and around and around[-1] in cues.both:
        around.pop()  # "no, cream and sugar"
    is_second = any(other.name == item.name for other in sentence.items[cue_gap:index])
    return is_second or not (cues.additions - cues.having).isdisjoint(around)


def _outdates(item: Item, other: Item) -> bool:
    same_whole = item.slot.part_of is not None and item.slot.part_of == other.slot.part_of
    return same_whole and other.slot.type in _OUTDATES.get(item.slot.type, ())


def has_afterthought(sentence: Sentence, index: int) -> bool:
    """Whether a word after an item marks it as a repair: "Denver instead"."""
    item, (start, end), cues = sentence.items[index], sentence.gaps[index + 1], sentence.found[index + 1]
    if not cues or "afterthought" not in cues[0].kinds or sentence.said(start, cues[0].start):
        return False
    is_for_next = "repair" in cues[0].kinds and not (
        end == len(sentence.tokens) and sentence.is_polite(cues[0].end)
    )
    return not is_for_next and any(other.name == item.name for other in sentence.standing(index))
