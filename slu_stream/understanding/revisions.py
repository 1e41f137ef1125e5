"""Which concepts the speaker took back: by cancelling, by negating, or by saying another value."""

from slu_stream.languages import language
from slu_stream.understanding.analysis import Fill, Meaning, Utterance
from slu_stream.understanding.negation import carries_on, doubt_contrasts, drops_next, negation_before
from slu_stream.understanding.outline import Cue, Outline, triggers

# A new part of a date, and the old parts that it leaves no use: "monday, no, tomorrow".
_OUTDATES: dict[str | None, tuple[str | None, ...]] = {
    "date": (None, "weekday", "day_of_month", "month", "year"),
    "weekday": ("date", "day_of_month", "month", "year"),
    "day_of_month": ("date", "weekday"),
    "month": ("date",),
}


def revise(utterance: Utterance, meaning: Meaning) -> None:
    """Give each withdrawn fill its reason."""
    if not triggers(utterance.lang).isdisjoint(utterance.tokens):
        _follow_cues(Outline(utterance, meaning))
    if not language(utterance.lang).cues.contrasting.isdisjoint(utterance.tokens):
        doubt_contrasts(utterance, meaning)
    _settle_repeats(utterance, meaning)
    if meaning.cancelled:
        meaning.doubts.clear()


def _follow_cues(outline: Outline) -> None:
    repair_gap: int | None = None  # the gap that holds the latest repair cue
    negation: Cue | None = None
    for index, fill in enumerate(outline.fills):
        _look_back(outline, index)
        if own := negation_before(outline, index):
            negation = own
        elif negation and not carries_on(outline, negation, index):
            negation = None
        if any("repair" in cue.kinds and cue is not negation for cue in outline.found[index]):
            repair_gap = index
        if negation:
            for negated in (fill, *outline.repeats(index)):
                negated.reason = "negated"
        elif repair_gap is not None:
            _repair(outline, index, repair_gap)
        if not fill.reason and not fill.replaces and _has_afterthought(outline, index):
            _repair(outline, index, index)
    outline.meaning.cancelled = _look_back(outline, len(outline.fills))
    _check_ending(outline)


def _look_back(outline: Outline, gap: int) -> bool:
    """Apply the cues that bear on what came before them, and say whether one cancels the turn."""
    cancelled = False
    for cue in outline.found[gap]:
        if "rejection" in cue.kinds and gap and not outline.said(outline.gaps[gap][0], cue.start):
            if outline.fills[gap - 1].slot.type != "yes_no":
                outline.fills[gap - 1].reason = "negated"
        elif "cancel" in cue.kinds and not _is_negated(outline, cue, gap):
            is_request = gap == 0 and "repair" in cue.kinds and not outline.is_polite(0, cue.start)
            cancelled |= gap == len(outline.fills) and outline.is_polite(cue.end) and not is_request
            if cancelled or _starts_over(outline, cue, gap):
                for fill in outline.standing(gap):
                    fill.reason = "cancelled"
    return cancelled


def _is_negated(outline: Outline, cue: Cue, gap: int) -> bool:
    """ "Don't forget it"."""
    return any(other.end == cue.start and other.kinds == {"negation"} for other in outline.found[gap])


def _starts_over(outline: Outline, cue: Cue, gap: int) -> bool:
    """Whether a cancel cue in mid-sentence drops all before it, unlike "forget that meeting"."""
    last = outline.tokens[cue.end - 1]
    goes_on = last in outline.cues.demonstratives and not outline.is_punctuated(cue.end)
    return "repair" not in cue.kinds and not goes_on and not drops_next(outline, cue, gap)


def _repair(outline: Outline, index: int, cue_gap: int) -> None:
    """Withdraw what the fill at `index` replaces among those before the cue."""
    fill, earlier = outline.fills[index], outline.replaceable(index, cue_gap)
    if earlier and earlier.slot.multiple and _adds(outline, index, cue_gap):
        return
    replaced = [earlier] if earlier else []
    replaced += [other for other in outline.standing(cue_gap) if _outdates(fill, other)]
    if not replaced:
        return
    for other in replaced:
        other.reason = "corrected"
    fill.replaces = replaced[0].span
    if (
        earlier
        and earlier.name != fill.name
        and outline.preposition(fill) in (None, outline.preposition(earlier))
    ):
        fill.name, fill.slot = earlier.name, earlier.slot


def _adds(outline: Outline, index: int, cue_gap: int) -> bool:
    """Whether one more value of a slot for several joins the others: "milk, and actually sugar too"."""
    cues, fill = outline.cues, outline.fills[index]
    around = [*outline.said(*outline.gaps[index]), *outline.said(*outline.gaps[index + 1])[:1]]
    if index + 1 < len(outline.fills) and around and around[-1] in cues.both:
        around.pop()  # "no, cream and sugar"
    is_second = any(other.name == fill.name for other in outline.fills[cue_gap:index])
    return is_second or not (cues.additions - cues.having).isdisjoint(around)


def _outdates(fill: Fill, other: Fill) -> bool:
    same_whole = fill.slot.part_of is not None and fill.slot.part_of == other.slot.part_of
    return same_whole and other.slot.type in _OUTDATES.get(fill.slot.type, ())


def _has_afterthought(outline: Outline, index: int) -> bool:
    """Whether a word after a fill marks it as a repair: "Denver instead"."""
    fill, (start, end), cues = outline.fills[index], outline.gaps[index + 1], outline.found[index + 1]
    if not cues or "afterthought" not in cues[0].kinds or outline.said(start, cues[0].start):
        return False
    is_for_next = "repair" in cues[0].kinds and not (
        end == len(outline.tokens) and outline.is_polite(cues[0].end)
    )
    return not is_for_next and any(other.name == fill.name for other in outline.standing(index))


def _check_ending(outline: Outline) -> None:
    """A turn that ends in "no, wait" has not yet said what is right."""
    if not outline.fills or not outline.found[-1]:
        return
    fill, cue = outline.fills[-1], outline.found[-1][-1]
    is_open = "repair" in cue.kinds and "afterthought" not in cue.kinds and not outline.said(cue.end)
    if (
        is_open
        and not fill.reason
        and fill.slot.type != "yes_no"
        and not outline.said(fill.end, outline.found[-1][0].start)
    ):
        outline.meaning.doubt("unfinished_repair", fill, f"the turn ends in {outline.quote(cue)}")


def _settle_repeats(utterance: Utterance, meaning: Meaning) -> None:
    """In a slot for one value, the same value twice counts once, and two values are a doubt."""
    latest: dict[str, Fill] = {}
    for fill in meaning.fills:
        if fill.reason or fill.slot.multiple:
            continue
        if earlier := latest.get(fill.name):
            if earlier.agrees_with(fill):
                earlier.reason = "repeated"
            elif not (fill.slot.coordinated and _is_coordinated(earlier, meaning.fills, utterance)):
                meaning.doubt(
                    "conflict", fill, f'the slot takes one value, and has "{earlier.text}" and "{fill.text}"'
                )
        latest[fill.name] = fill


def _is_coordinated(first: Fill, fills: list[Fill], utterance: Utterance) -> bool:
    """Whether a conjunction stands between this value and its slot's last: "monday tuesday and friday"."""
    last = max(fill.start for fill in fills if fill.name == first.name)
    cues = language(utterance.lang).cues
    return not (cues.either | cues.both).isdisjoint(utterance.tokens[first.end : last])
