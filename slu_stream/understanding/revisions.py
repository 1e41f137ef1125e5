"""Which concepts the speaker took back: by cancelling, by negating, or by saying another value."""

from slu_stream.languages import language
from slu_stream.understanding.mentions import Item
from slu_stream.understanding.negation import carries_on, drops_next, negation_before
from slu_stream.understanding.repairs import has_afterthought, repair
from slu_stream.understanding.scanning import Cue
from slu_stream.understanding.sentence import Sentence


def revise(sentence: Sentence) -> bool:
    """Give each withdrawn item its reason, from left to right, and say whether the turn was cancelled."""
    repair_gap: int | None = None  # the gap that holds the latest repair cue
    negation: Cue | None = None
    for index, item in enumerate(sentence.items):
        _look_back(sentence, index)
        if own := negation_before(sentence, index):
            negation = own
        elif negation and not carries_on(sentence, negation, index):
            negation = None
        if any("repair" in cue.kinds and cue is not negation for cue in sentence.found[index]):
            repair_gap = index
        if negation:
            for negated in (item, *sentence.repeats(index)):
                negated.reason = "negated"
        elif repair_gap is not None:
            repair(sentence, index, repair_gap)
        if not item.reason and not item.concept.replaces and has_afterthought(sentence, index):
            repair(sentence, index, index)
    cancelled = _look_back(sentence, len(sentence.items))
    _check_ending(sentence)
    return cancelled


def _look_back(sentence: Sentence, gap: int) -> bool:
    """Apply the cues that bear on what came before them, and say whether one cancels the turn."""
    cancelled = False
    for cue in sentence.found[gap]:
        if "rejection" in cue.kinds and gap and not sentence.said(sentence.gaps[gap][0], cue.start):
            if sentence.items[gap - 1].slot.type != "yes_no":
                sentence.items[gap - 1].reason = "negated"
        elif "cancel" in cue.kinds and not _is_negated(sentence, cue, gap):
            is_request = gap == 0 and "repair" in cue.kinds and not sentence.is_polite(0, cue.start)
            cancelled |= gap == len(sentence.items) and sentence.is_polite(cue.end) and not is_request
            if cancelled or _starts_over(sentence, cue, gap):
                for item in sentence.standing(gap):
                    item.reason = "cancelled"
    return cancelled


def _is_negated(sentence: Sentence, cue: Cue, gap: int) -> bool:
    """ "Don't forget it"."""
    return any(other.end == cue.start and other.kinds == {"negation"} for other in sentence.found[gap])


def _starts_over(sentence: Sentence, cue: Cue, gap: int) -> bool:
    """Whether a cancel cue in mid-sentence drops all before it, unlike "forget that meeting"."""
    goes_on = sentence.tokens[cue.end - 1] in sentence.cues.demonstratives and not sentence.is_punctuated(
        cue.end
    )
    return "repair" not in cue.kinds and not goes_on and not drops_next(sentence, cue, gap)


def _check_ending(sentence: Sentence) -> None:
    """A turn that ends in "no, wait" has not yet said what is right."""
    if not sentence.items or not sentence.found[-1]:
        return
    item, cue = sentence.items[-1], sentence.found[-1][-1]
    is_open = "repair" in cue.kinds and "afterthought" not in cue.kinds and not sentence.said(cue.end)
    if (
        is_open
        and not item.reason
        and item.slot.type != "yes_no"
        and not sentence.said(item.end, sentence.found[-1][0].start)
    ):
        sentence.doubt("unfinished_repair", item)


def settle_repeats(items: list[Item], tokens: list[str], lang: str) -> list[str]:
    """In a slot for one value, the same value twice counts once, and two values are a doubt."""
    doubts = []
    latest: dict[str, Item] = {}
    for item in items:
        if item.reason or item.slot.multiple:
            continue
        if earlier := latest.get(item.name):
            if earlier.agrees_with(item):
                earlier.reason = "repeated"
            elif not (item.slot.coordinated and _joined_from(earlier, items, tokens, lang)):
                doubts.append(f"conflict:{item.name}")
        latest[item.name] = item
    return doubts


def _joined_from(first: Item, items: list[Item], tokens: list[str], lang: str) -> bool:
    """Whether a conjunction stands between this value and its slot's last: "monday tuesday and friday"."""
    last = max(item.start for item in items if item.name == first.name)
    return not (language(lang).cues.either | language(lang).cues.both).isdisjoint(tokens[first.end : last])
