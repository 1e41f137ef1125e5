"""The places at which one request may end and the next begin."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from slu_stream.asr.ngrams import class_symbol, is_class, symbols_of
from slu_stream.frames import MAX_WORDS, Frame
from slu_stream.languages import language
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.outline import scan
from slu_stream.understanding.several.pieces import Found, Knowledge, Turn

_ENDS_CLAUSE = re.compile(r"[,;!?….](?!\S)((?<!\.)|(?<=\w{4}\.))")  # "p. m." and "St." do not
_POOR = 0.2  # a lower confidence is no further sign of two requests
_FAR = 3  # words
_LIST_REACH = 9  # tokens from a member of a list to the list's "and"
# The least odds of a seam that are worth a try, in a turn whose odds as one request are even.
_BARE, _BARE_IN_CORPUS = 0.1, 2.5
_SEAM = 0.1  # the same, as a chance, where the tagger gives one
_NEVER = 12.0  # odds that hardly any seam has
_MARKED, _LINKED = 10, 25  # what punctuation, and a link, multiply them by


class Cut(NamedTuple):
    end: int  # of the request before it, in tokens
    start: int  # of the one after it
    kind: Literal[
        "link", "list", "bare"
    ]  # by a word such as "and"; between two things before one; by nothing
    is_clause: bool = True  # whether a whole request may follow, rather than only a part of one


def may_have_cuts(whole: Frame, tokens: Sequence[str], prediction: Prediction, known: Knowledge) -> bool:
    """A quick look, which most turns fail."""
    if whole.items and whole.status == "ok":
        return False
    favour = _MARKED if _ENDS_CLAUSE.search(whole.text[:-1]) else 1
    if known.checks_words or max(prediction.seams, default=0) * favour > _SEAM:
        return True
    links, followers = _link_words(known.language)
    if prediction.seams and links.isdisjoint(tokens):
        return False
    least, symbols = _least_odds(whole, known), symbols_of(tokens, prediction.mentions)
    if not links.isdisjoint(symbols[1:-1]):
        if any(doubt.kind == "conflict" for doubt in whole.doubts):
            return True
        for before, link, after in zip(symbols, symbols[1:], symbols[2:], strict=False):
            if link not in links or is_class(after):
                continue
            if after in followers or (not prediction.seams and known.seam(before, after) > least / _LINKED):
                return True
    if prediction.seams:
        return False
    least /= favour
    return least < _NEVER and any(known.seam(*pair) > least for pair in pairwise(symbols[1:-1]))


@cache
def _link_words(lang: str) -> tuple[frozenset[str], frozenset[str]]:
    """The links of one word, and the words after which the n-grams cannot judge one."""
    links = language(lang).links
    firsts = {phrase[0] for phrase in (*links.joining, *links.beside, *links.likewise)}
    return frozenset(each[0] for each in links.joining if len(each) == 1), frozenset(firsts)


def _least_odds(whole: Frame, known: Knowledge) -> float:
    """The surer a turn is as one request, the plainer must a seam be."""
    chance = max(whole.confidence or 0, _POOR) if whole.status == "ok" else _POOR
    ends: dict[str, int] = {}
    for concept in whole.tagged:  # a slot said again, much later, is a sign of two requests
        if concept.span[0] - ends.get(concept.name, MAX_WORDS) > _FAR:
            chance = min(chance, 0.5)
        ends[concept.name] = concept.span[1]
    return float((_BARE if known.checks_words else _BARE_IN_CORPUS) * (chance / (1.001 - chance)) ** 0.5)


def find_cuts(turn: Turn, linked_only: bool) -> list[Cut]:
    """In the order spoken."""
    linked = list(_linked(turn))
    taken = {at for cut in linked for at in range(cut.end, cut.start + 1)}
    others = () if linked_only else _unlinked(turn, linked)
    unlinked = [cut for cut in others if taken.isdisjoint((cut.end, cut.start))]
    return sorted(cut for cut in (*linked, *unlinked) if _may_part(turn, cut))


def skip_idle(turn: Turn, at: int) -> int:
    """The place after any words that add nothing, such as "first" or "um"."""
    while at < turn.size:
        length = turn.phrase_at(at, turn.links.beside) or turn.phrase_at(at, turn.cues.fillers)
        if not length or _concept_at(turn, at):
            break
        has_object = turn.tokens[at + length] in turn.determiners  # "après le repas"
        if has_object and turn.opens_with(turn.links.condition, range(at, turn.size)):
            break
        at += length
    return at


def ends_clause(turn: Turn, at: int) -> bool:
    """Whether punctuation comes just before this place."""
    return bool(_ENDS_CLAUSE.search(turn.whole.words[turn.owners[at - 1]].word))


def _concept_at(turn: Turn, at: int) -> Found | None:
    return next((each for each in turn.tagged if each.start <= at < each.end), None)


def _linked(turn: Turn) -> Iterator[Cut]:
    at = 1
    while at < turn.size:
        start, is_linked = at, False
        while (start := skip_idle(turn, start)) < turn.size and (
            length := turn.phrase_at(start, turn.links.joining)
        ):
            start, is_linked = start + length, True
        if is_linked and start < turn.size:
            is_clause = turn.known.checks_words or _is_seam(turn, at, start, _LINKED)
            if is_clause or _may_be_part(turn, start):
                yield Cut(at, start, "link", is_clause)
        at = start if is_linked else at + 1


def _may_be_part(turn: Turn, at: int) -> bool:
    """Where nothing checks the words, a part needs a sign: two values for a slot, or an early "the"."""
    if turn.known.checks_words or turn.phrase_at(at, turn.links.likewise):
        return True
    conflicts = {doubt.slot for doubt in turn.whole.doubts if doubt.kind == "conflict"}
    is_value = any(at <= each.start <= at + 2 and each.name in conflicts for each in turn.tagged)
    return is_value or (turn.tokens[at] in turn.determiners and turn.size <= _LIST_REACH)


def _unlinked(turn: Turn, linked: list[Cut]) -> Iterator[Cut]:
    subjects = language(turn.known.language).orders.subjects if turn.known.checks_words else frozenset()
    for at in range(1, turn.size):
        is_marked = ends_clause(turn, at)
        is_before_link = any(0 < cut.end - at < _LIST_REACH for cut in linked) and _may_be_part(turn, at)
        if is_before_link and (is_marked or _is_in_list(turn, at)):
            yield Cut(at, at, "list")
            continue
        start = skip_idle(turn, at)
        has_room = start < turn.size if is_marked else 1 < at <= start < turn.size - 1
        is_parallel = turn.tokens[start] in subjects.intersection(turn.tokens[: at - 1])  # "you ..., you ..."
        if has_room and (is_parallel or _is_seam(turn, at, start, _MARKED if is_marked else 1)):
            yield Cut(at, start, "bare")


def _is_in_list(turn: Turn, at: int) -> bool:
    """Whether one thing has just been named, and another of its kind comes next."""
    after = at
    while after < turn.size and turn.tokens[after] in turn.small_words and not _concept_at(turn, after):
        after += 1
    before = [each for each in turn.tagged if each.end <= at]
    following = _concept_at(turn, after) or _concept_at(turn, after + (after > at))
    if following and following.start < at:
        return turn.known.is_listed(following.name, turn.tokens[following.start : at])
    is_after_one = bool(before) and before[-1].end >= at - 2
    if is_after_one and before[-1].end < at and turn.phrase_at(before[-1].end, turn.links.joining):
        return False
    return is_after_one and any(following and each.name == following.name for each in before)


def _is_seam(turn: Turn, end: int, start: int, favour: float) -> bool:
    """Whether a cut is worth a try. `favour` is what a link or punctuation multiplies its odds by."""
    if turn.seams:
        return max(turn.seams[end : start + 1]) * favour > _SEAM
    return seam_at(turn, end, start) * favour > _least_odds(turn.whole, turn.known)


def seam_at(turn: Turn, end: int, start: int) -> float:
    before, after = (
        class_symbol(found.name) if (found := _concept_at(turn, at)) else turn.tokens[at]
        for at in (end - 1, start)
    )
    is_opened = turn.known.checks_words and after != turn.tokens[start]  # the concept may be a mistake
    return max(turn.known.seam(before, after), is_opened and turn.known.seam(before, turn.tokens[start]))


def _ends_range(turn: Turn, cut: Cut) -> bool:
    """Whether this is the "and" of a "between"."""
    between, link = language(turn.known.language).values.between
    since = [token for token in turn.tokens[: cut.start] if token in (between, link)]
    return since[-2:] == [between, link] and link in turn.tokens[cut.end : cut.start]


def _joins_slots(turn: Turn, cut: Cut) -> bool:
    """Whether the domain's own requests have this link between these slots, as the turn's last two."""
    before, after = _concept_at(turn, cut.end - 1), _concept_at(turn, cut.start)
    if not (before and after and cut.start == cut.end + 1 and after is turn.tagged[-1]):
        return False
    is_new = [each.name for each in turn.tagged].count(after.name) == 1
    return is_new and turn.known.joins(
        class_symbol(before.name), turn.tokens[cut.end], class_symbol(after.name)
    )


def _may_part(turn: Turn, cut: Cut) -> bool:
    """Not within a word or a value, nor after a word that promises more, nor at a correction."""
    last, rest = turn.tokens[cut.end - 1], range(cut.start, turn.size)
    if any(turn.owners[at - 1] == turn.owners[at] for at in (cut.end, cut.start)):
        return False
    for each in turn.tagged:
        if each.start < cut.end and cut.start < each.end and turn.is_value(turn.as_one, each):
            return False
    if last in turn.cues.either or (last in turn.cues.determiners and cut.kind != "link"):
        return False
    if turn.opens_with(turn.links.consequence, [cut.end - 1]):
        return False
    if cut.kind != "link" and turn.opens_with(turn.links.setting, rest):
        return False
    is_likewise = cut.kind == "link" and turn.phrase_at(cut.start, turn.links.likewise)
    if (turn.opens_with(turn.links.dependent, rest) and not is_likewise) or _ends_range(turn, cut):
        return False
    if _joins_slots(turn, cut):
        return False
    for cue in scan(turn.tokens, 0, turn.size, turn.known.language):
        is_beside = cue.end == cut.end or cue.start == cut.start or cut.end <= cue.start < cut.start
        has_object = bool(turn.stretches(turn.links.thing, range(cue.start, cue.end)))  # "and make it red"
        is_idle = cut.kind == "link" and (
            cue.end == cut.end if "cancel" in cue.kinds else cut.end < cue.start < cut.start or has_object
        )
        if cue.start < cut.end < cue.end or (is_beside and not is_idle):
            return False
    return True
