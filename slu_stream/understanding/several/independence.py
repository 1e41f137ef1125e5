"""Whether the pieces of a turn are requests of their own, rather than parts, repeats, asides or repairs."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import combinations

from slu_stream.languages import language
from slu_stream.understanding.outline import Cue, padding, scan
from slu_stream.understanding.several.cuts import Cut, ends_clause
from slu_stream.understanding.several.evidence import log_odds
from slu_stream.understanding.several.pieces import Piece, Turn

PLAIN = 0.7
"""The chance past which an act is taken to be a sentence's."""

# The least log confidence beside a cut with no link: at punctuation, elsewhere, and perhaps without a verb.
_FAIRLY_SURE, _SURE, _VERY_SURE = -0.36, -0.25, -0.03
_MARGIN = 0.1  # by which two pieces must each be surer than one sentence that has all their values


def is_whole(turn: Turn, piece: Piece) -> bool:
    """Whether it is plainly a request, even with no word between it and its neighbour."""
    is_marked = ends_clause(turn, piece.own.stop) or (
        piece.own.start > 0 and ends_clause(turn, piece.own.start)
    )
    if len(piece.own) < 2 and not (is_marked or piece.is_elliptical):
        return False
    if not turn.known.checks_words or piece.is_elliptical or piece.log_confidence > _VERY_SURE:
        return piece.is_ok
    start, end, prepositions = piece.own.start, piece.own.stop, turn.cues.prepositions
    words = len(turn.wording(piece)) + (turn.tokens[end - 1] in prepositions)
    if turn.tokens[start] in prepositions:
        words -= 1
    elif turn.opens_as_part(start):  # "the hall light on, ..." is whole, unlike "the hall light, turn it off"
        is_taken_up = turn.stretches(turn.links.thing, range(end, min(end + 5, turn.size)))
        words = (ends_clause(turn, end) or end == turn.size) and not is_taken_up and len(piece.own) > 1
    return piece.is_ok and words > 0 and piece.log_confidence > (_FAIRLY_SURE if is_marked else _SURE)


def may_follow(turn: Turn, earlier: Sequence[Piece], cut: Cut, piece: Piece) -> bool:
    """Whether a piece is independent of those before it, as far as can be told before the rest is read."""
    links, before = turn.links, earlier[-1]
    if turn.stretches(links.preamble + "$", before.own) or turn.opens_with(links.condition, before.places):
        return False
    if _splits_order(turn, [*earlier, piece]) or (
        piece.is_ok and turn.opens_with(links.condition, piece.own)
    ):
        return False
    if piece.is_elliptical:
        return True
    is_borrowed = any(before.places[each.start] < before.own.start for each in before.found)
    if cut.kind == "bare" and is_borrowed and turn.opens_as_part(piece.own.start):
        return False  # this is the thing that the request before was thought to lack
    if cut.kind != "link" and not (is_whole(turn, before) and is_whole(turn, piece)):
        return False
    if not before.is_ok and not _fault_is_its_own(turn, before, is_last=False):
        return False
    return not turn.stretches(links.governing, before.places) or turn.opens_with(links.fresh, piece.own)


def are_requests(turn: Turn, pieces: Sequence[Piece], cuts: Sequence[Cut]) -> bool:
    if not any(piece.is_definite for piece in pieces) or (turn.whole.cancelled and pieces[-1].is_ok):
        return False
    if any(_repeats(turn, one, other) for one, other in combinations(pieces, 2)):
        return False
    for cut, member, following in zip(cuts, pieces[1:], [*pieces[2:], None], strict=True):
        is_member = cut.kind == "list" and member.is_elliptical
        if is_member and not (following and _are_members(member, following)):
            return False
    if not all(piece.is_ok or _fault_is_its_own(turn, piece, piece is pieces[-1]) for piece in pieces):
        return False
    return all(_are_two(turn, *each) for each in zip(pieces, cuts, pieces[1:], strict=False))


def _splits_order(turn: Turn, pieces: Sequence[Piece]) -> bool:
    """A turn has one list of items, and what is not understood beside it may belong to it."""
    orders = [each.intent for each in pieces if each.intent in turn.known.with_items]
    return len(set(orders)) < len(orders) or (bool(orders) and not all(each.is_definite for each in pieces))


def _are_members(one: Piece, following: Piece) -> bool:
    """Whether two parts are of one list, as they are if they open with the same slot."""
    slots = [
        [each.name for each in piece.found if piece.places[each.start] in piece.own][:1]
        for piece in (one, following)
    ]
    return following.is_elliptical and (slots[0] == slots[1] or one.intent != following.intent)


def _are_alike(one: Piece, other: Piece) -> bool:
    return one.intent == other.intent and one.is_definite and other.is_definite


def _repeats(turn: Turn, one: Piece, other: Piece) -> bool:
    """Whether one says the other again, perhaps with more or fewer details."""
    is_within = one.values <= other.values or other.values <= one.values
    return _are_alike(one, other) and is_within and not _name_two_things(turn, one, other)


def _name_two_things(turn: Turn, one: Piece, other: Piece) -> bool:
    """As "turn off the lights and the fan" does, though only one of the two has a value."""
    if not (one.values < other.values or other.values < one.values):
        return False
    if turn.phrase_at(other.own.start, turn.links.likewise):
        return True
    plain, full = sorted((one, other), key=lambda piece: len(piece.values))
    has_same_verb = turn.said(one.places[:1]) == turn.said(other.places[:1])
    things = set(turn.wording(plain)[-1:]).difference(turn.said(full.places), _courteous(turn.known.language))
    return turn.known.checks_words and has_same_verb and bool(things) and not plain.values


def _are_two(turn: Turn, one: Piece, cut: Cut, other: Piece) -> bool:
    """Whether two neighbours are more than one request's parts, or a request and its correction."""
    if _corrects(turn, one, cut, other) or (other.is_elliptical and not one.is_definite):
        return False
    if _are_alike(one, other) and _name_two_things(turn, one, other):
        return True
    if _are_alike(one, other) and _only_adds(turn, one, other):
        return False
    if not turn.known.checks_words and not other.is_elliptical:
        return log_odds(turn, one, cut, other) > 0
    if _is_aside(turn, one, other) and turn.together(one, other).is_ok:
        return False
    has_verb = not other.is_elliptical and not turn.opens_as_part(other.own.start)
    if cut.kind == "link" and has_verb and other.is_ok and not _are_alike(one, other):
        return True
    both = turn.together(one, other)
    return not _tears_value(turn, both, cut, one, other) and not _says_it_all(turn, both, cut, one, other)


def _only_adds(turn: Turn, one: Piece, other: Piece) -> bool:
    """Whether the second has only a detail of the first, or more values for slots that take several."""
    changed = [turn.slot(name) for name in {name for name, _ in other.values - one.values} & one.names]
    is_part = other.is_elliptical or turn.opens_as_part(other.own.start)
    if changed:
        is_list = is_part or [slot.multiple for slot in changed] == [True]
        return is_list and all(slot.multiple or slot.coordinated for slot in changed)
    is_detail = other.is_elliptical and turn.tokens[other.own.start] in turn.cues.prepositions
    is_member = is_part and any(turn.slot(name).multiple for name in one.names & other.names)
    return is_detail or is_member or not turn.known.checks_words


def _says_it_all(turn: Turn, both: Piece, cut: Cut, one: Piece, other: Piece) -> bool:
    """Whether the two are better taken as one sentence, like "put the rower on, resistance seven"."""
    if not both.is_ok or not other.is_ok or not one.values | other.values <= both.values:
        return False
    changed = {name for name, _ in other.values - one.values} & one.names
    if changed:
        return any(turn.slot(name).multiple for name in changed)
    least = min(one.log_confidence, other.log_confidence)
    if any(a.intent != both.intent and a.values <= b.values for a, b in ((one, other), (other, one))):
        return cut.kind == "bare" and least < _SURE  # or else a request would leave no trace
    return least < min(both.log_confidence + _MARGIN, _VERY_SURE)


def _is_aside(turn: Turn, one: Piece, other: Piece) -> bool:
    """A domain may have an intent for "yes" or for a fault, but here it is only manners, or a reason."""
    courteous = _courteous(turn.known.language)
    is_courtesy = any(courteous.issuperset(turn.said(each.own)) and not each.found for each in (one, other))
    is_opener = turn.phrase_at(one.own.start, turn.phrases.openers) == len(one.own)
    return is_courtesy or is_opener or bool(turn.stretches(turn.links.consequence, other.places))


@cache
def _courteous(lang: str) -> frozenset[str]:
    phrases = language(lang).phrases
    return padding(lang).union(*phrases.openers, *phrases.closers, *phrases.asks_to)


def _corrects(turn: Turn, one: Piece, cut: Cut, other: Piece) -> bool:
    """As do "and make it three", "the lamp instead", and a repair that names a value of the first."""
    for cue in _cues(turn, other):
        if cue.start == other.own.start and one.intent == other.intent:
            return True
        is_afterthought = "afterthought" in cue.kinds and not other.frame.withdrawn
        if is_afterthought and (cut.kind != "link" or one.intent == other.intent):
            return True
        later = [each.concept for each in other.found if cue.end <= other.places[each.start] < other.own.stop]
        is_new_value = len(later) == 1 and later[0].replaces
        is_named = any(each.value == mine.value for each in later for mine in one.frame.concepts)
        if "repair" in cue.kinds and is_named and not is_new_value:
            return True
    return False


def _tears_value(turn: Turn, both: Piece, cut: Cut, one: Piece, other: Piece) -> bool:
    """Whether the cut goes through a value, or an open slot's words, with no sign of two things."""
    for found in both.found:
        if both.places[found.start] < cut.end and both.places[found.end - 1] >= cut.start:
            if turn.is_value(both, found):
                return True
            if turn.slot(found.name).open and not other.is_ok:
                return both.is_ok
            if turn.slot(found.name).open and other.is_elliptical:
                halves = [(p, each) for p in (one, other) for each in p.found if each.name == found.name]
                return not any(turn.is_value(*half) for half in halves)
    return False


def _cues(turn: Turn, piece: Piece) -> Iterator[Cue]:
    return scan(turn.tokens, piece.own.start, piece.own.stop, turn.known.language)


def _fault_is_its_own(turn: Turn, piece: Piece, is_last: bool) -> bool:
    """Whether what keeps a piece from being ok leaves the requests around it as they are."""
    if any(cue.kinds != {"negation"} for cue in _cues(turn, piece)):
        return _is_called_off(turn, piece) or (piece.is_definite and bool(piece.frame.withdrawn))
    acts = partial(turn.acts, turn.said(piece.own))  # dear, so asked last
    if piece.is_definite:  # but its faulty value may be a "tonight" that holds for all
        return acts()["deferred"] < 1 - PLAIN
    if is_last and turn.opens_with(turn.links.condition, piece.own):
        return len(piece.own) > 5 and not turn.stretches(turn.links.thing, piece.own[-2:])
    if turn.stretches(f"{turn.links.thing}|{turn.links.condition}", piece.own) or len(piece.own) < 3:
        return False
    if is_last and turn.cues.all_of.intersection(turn.said(piece.own[-4:])):
        return False  # "both on Friday"
    if is_last:
        return acts()["request"] + acts()["question"] > PLAIN
    # Stray words before a request of the domain may bear on the next one too: "he wants to".
    return piece.frame.status == "no_match" and acts()["request"] > PLAIN


def _is_called_off(turn: Turn, piece: Piece) -> bool:
    """Whether it ends in "never mind", with no word after that which names another request, or all."""
    cancels = [cue for cue in _cues(turn, piece) if "cancel" in cue.kinds]
    if not cancels or cancels[0].start == piece.own.start:
        return False
    after = set(turn.tokens[cancels[0].end : piece.own.stop])
    own = {*turn.tokens[piece.own.start : cancels[0].start], *turn.cues.politeness, *turn.cues.determiners}
    return after <= own and after.isdisjoint(turn.cues.all_of)
