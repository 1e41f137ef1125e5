"""The search over a turn's cuts, and the rules for when its pieces are requests of their own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise

from slu_stream.frames import Frame
from slu_stream.understanding.doubts import UNHEARD
from slu_stream.understanding.outline import Cue, scan
from slu_stream.understanding.several.cuts import Cut, ends_clause, find_cuts
from slu_stream.understanding.several.evidence import log_odds
from slu_stream.understanding.several.pieces import Exhausted, Knowledge, Piece, Turn, Understand
from slu_stream.understanding.several.sharing import completed, reading

MOST_WORDS = 80
"""A longer turn is not split."""

_BUDGET = 120  # sentences understood for one turn
_MOST_STEPS = 400  # stretches looked at, since those that are remembered cost no sentence
_WORTH = {"link": 1.0, "list": 1.0, "bare": 0.5}  # of a cut, beside its requests' log confidences
_MARGIN = 0.1  # by which two pieces must each be surer than one sentence that has all their values
_NOT_OK = -3.0
_PLAIN = 0.7  # the chance of an act
# The least log confidence beside a bare cut, of a piece with a verb and of one that may have none.
_SURE, _VERY_SURE = -0.36, -0.05


def split(
    whole: Frame,
    understand: Understand,
    known: Knowledge,
    opening: Understand | None = None,
    linked_only: bool = False,
) -> Frame:
    """The frame of the turn's requests, or `whole`, its frame as one request, if it has no more than that.

    `opening` understands the turn's first words in place of `understand`, as they may answer a question.
    `linked_only` saves most of the work, and misses the requests that no word such as "and" sets apart.
    """
    if not 1 < len(whole.words) <= MOST_WORDS:
        return whole
    turn = Turn(whole, understand, opening or understand, known, _BUDGET)
    if turn.size > 2 * MOST_WORDS or not (cuts := find_cuts(turn, linked_only)):
        return whole
    search = _Search(turn, cuts)
    with suppress(Exhausted):
        search.extend([], [])
    if not search.best:
        return whole
    frame = Frame.of_requests([turn.request(piece) for piece in search.best])
    return frame.doubted(UNHEARD) if UNHEARD in whole.doubts else frame


class _Search:
    def __init__(self, turn: Turn, cuts: Sequence[Cut]) -> None:
        self._turn, self._cuts, self._steps = turn, cuts, 0
        self.best: Sequence[Piece] = ()
        self._score = turn.as_one.log_confidence if turn.as_one.is_ok and turn.known.checks_words else -99

    def extend(self, pieces: list[Piece], cuts: list[Cut]) -> bool:
        """Try each end for the next request. Says whether some way on leaves every request ok."""
        turn, cut = self._turn, cuts[-1] if cuts else None
        start, is_solved = cut.start if cut else 0, False
        for following in (*(each for each in self._cuts if each.end > start), *([None] if cut else [])):
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise Exhausted
            piece = reading(turn, range(start, following.end if following else turn.size), cut, pieces)
            if not piece or (following and following.kind == "bare" and not _is_whole(turn, piece)):
                continue
            if cut and (_splits_order(turn, pieces, piece) or not _may_follow(turn, pieces[-1], cut, piece)):
                continue
            if not following:
                return self._weigh([*pieces, piece], cuts) or is_solved
            is_solved |= self.extend([*pieces, piece], [*cuts, following])
            if is_solved and following.kind == "link":
                break
        return is_solved

    def _weigh(self, pieces: list[Piece], cuts: list[Cut]) -> bool:
        turn = self._turn
        for at in reversed(range(len(cuts))):
            pieces[at] = completed(turn, pieces[at], pieces[at + 1])
        if not _are_requests(turn, pieces, cuts):
            return False
        score = sum(piece.log_confidence if piece.is_ok else _NOT_OK for piece in pieces)
        score += sum(_WORTH[cut.kind] for cut in cuts)
        is_all_ok = all(piece.is_ok for piece in pieces)
        if not is_all_ok and not self.best and turn.as_one.is_ok:
            if (
                turn.acts(turn.said(turn.as_one.places))["several"] > _PLAIN
            ):  # the whole must not hide a request
                self.best, self._score = pieces, score
        elif score > self._score:
            self.best, self._score = pieces, score
        return is_all_ok


def _is_whole(turn: Turn, piece: Piece) -> bool:
    """Whether it is plainly a request, even with no word between it and the next."""
    if not turn.known.checks_words:
        return piece.is_ok
    if piece.is_elliptical or piece.log_confidence > _VERY_SURE:
        return piece.is_ok
    words, start, end = len(turn.wording(piece)), piece.own.start, piece.own.stop
    if turn.tokens[start] in turn.cues.prepositions:
        words -= 1
    elif turn.opens_as_part(start):  # "the hall lights, turn them off" and "the hall light on, ..."
        is_taken_up = turn.stretches(turn.links.thing, range(end, min(end + 5, turn.size)))
        words = ends_clause(turn, end) and not is_taken_up and len(piece.own) > 1
    return piece.is_ok and words > 0 and piece.log_confidence > _SURE


def _splits_order(turn: Turn, pieces: Sequence[Piece], piece: Piece) -> bool:
    """A turn has one list of items, and what is not understood beside it may belong to it."""
    orders = [each for each in (*pieces, piece) if each.intent in turn.known.with_items]
    is_vague = any(not each.is_definite for each in (*pieces, piece))
    return len({each.intent for each in orders}) < len(orders) or (bool(orders) and is_vague)


def _may_follow(turn: Turn, before: Piece, cut: Cut, piece: Piece) -> bool:
    """Whether two neighbours are independent, as far as can be told before the turn's end is read."""
    links = turn.links
    if turn.stretches(links.preamble + "$", before.own) or turn.opens_with(links.condition, before.places):
        return False
    if piece.is_ok and turn.opens_with(links.condition, piece.own):
        return False
    needs_both_whole = cut.kind != "link" and not piece.is_elliptical
    if needs_both_whole and not (_is_whole(turn, before) and _is_whole(turn, piece)):
        return False
    if not before.is_ok and not piece.is_elliptical and not _fault_is_its_own(turn, before, is_last=False):
        return False
    if turn.stretches(links.governing, before.places) and not piece.is_elliptical:
        return turn.opens_with(links.fresh, piece.own)
    return True


def _are_requests(turn: Turn, pieces: Sequence[Piece], cuts: Sequence[Cut]) -> bool:
    if not any(piece.is_definite for piece in pieces) or (turn.whole.cancelled and pieces[-1].is_ok):
        return False
    for one, other in combinations(pieces, 2):
        if one.intent == other.intent and one.is_definite and other.is_definite:
            is_repeated = one.values <= other.values or other.values <= one.values
            if is_repeated and not _differ_in_words(turn, one, other):
                return False
    for cut, member, following in zip(cuts, pieces[1:], [*pieces[2:], None], strict=True):
        if (
            cut.kind == "list"
            and member.is_elliptical
            and not (following and _are_members(member, following))
        ):
            return False
    return all(
        piece.is_ok or _fault_is_its_own(turn, piece, piece is pieces[-1]) for piece in pieces
    ) and all(
        _are_two(turn, one, cut, other) for (one, other), cut in zip(pairwise(pieces), cuts, strict=True)
    )


def _are_members(one: Piece, following: Piece) -> bool:
    """Whether two parts are of one list, as they are if they open with the same slot."""
    slots = [
        [each.name for each in piece.found if piece.places[each.start] in piece.own][:1]
        for piece in (one, following)
    ]
    return following.is_elliptical and (slots[0] == slots[1] or one.intent != following.intent)


def _differ_in_words(turn: Turn, one: Piece, other: Piece) -> bool:
    """ "Open the blinds, and the same in the hall" are two requests, though the second only adds a value."""
    return one.values < other.values and bool(turn.phrase_at(other.own.start, turn.links.likewise))


def _are_two(turn: Turn, one: Piece, cut: Cut, other: Piece) -> bool:
    """Whether two neighbours are more than one request's parts, or a request and its correction."""
    if _corrects(turn, one, cut, other) or (other.is_elliptical and not one.is_definite):
        return False
    is_alike = one.intent == other.intent and one.is_definite and other.is_definite
    repeated = [turn.slot(name) for name in {name for name, _ in other.values - one.values} & one.names]
    is_list = other.is_elliptical or [slot.multiple for slot in repeated] == [True]
    if is_alike and is_list and repeated and all(slot.multiple or slot.coordinated for slot in repeated):
        return False
    if is_alike and not repeated and not _differ_in_words(turn, one, other):
        is_detail = other.is_elliptical and turn.tokens[other.own.start] in turn.cues.prepositions
        if is_detail or not turn.known.checks_words:
            return False
    if not turn.known.checks_words and not other.is_elliptical:
        return log_odds(turn, one, cut, other) > 0
    is_aside = turn.stretches(turn.links.consequence, other.own) or any(
        _is_courtesy(turn, each) for each in (one, other)
    )
    if is_aside and turn.together(one, other).is_ok:
        return False
    if cut.kind == "link" and not is_alike and not other.is_elliptical and other.is_ok:
        return True
    both = turn.together(one, other)
    if _tears_value(turn, both, cut, one, other):
        return False
    if not both.is_ok or not one.values | other.values <= both.values or not other.is_ok:
        return True
    if is_alike and repeated:
        return not any(slot.multiple for slot in repeated)
    # "Put the rower on, resistance seven" is one request, which has a use for the words of both.
    is_lost = any(each.intent != both.intent and not each.values for each in (one, other))
    least = min(one.log_confidence, other.log_confidence)
    return (cut.kind != "bare" and not is_alike) or least > (
        _SURE / 1.5 if is_lost else both.log_confidence + _MARGIN
    )


def _is_courtesy(turn: Turn, piece: Piece) -> bool:
    """A domain may have an intent for "yes" or "thanks", but beside a request they are only manners."""
    at, phrases = piece.own.start, turn.phrases.openers + turn.phrases.closers
    while at < piece.own.stop and (length := turn.phrase_at(at, phrases)):
        at += length
    return at >= piece.own.stop


def _corrects(turn: Turn, one: Piece, cut: Cut, other: Piece) -> bool:
    """ "... and make it three", or "... the lamp instead"."""
    for cue in _cues(turn, other):
        if cue.start == other.own.start and one.intent == other.intent:
            return True
        is_afterthought = "afterthought" in cue.kinds and not other.frame.withdrawn
        if is_afterthought and (cut.kind != "link" or one.intent == other.intent):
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
    if piece.is_definite:
        return True
    if is_last and turn.opens_with(turn.links.condition, piece.own):
        return len(piece.own) > 5 and not turn.stretches(turn.links.thing, piece.own[-2:])
    if turn.stretches(f"{turn.links.thing}|{turn.links.condition}", piece.own) or len(piece.own) < 3:
        return False
    acts = turn.acts(turn.said(piece.own))
    return acts["request"] + acts["question"] * is_last > _PLAIN


def _is_called_off(turn: Turn, piece: Piece) -> bool:
    """Whether it ends in "never mind", with no word after that which names another request, or all."""
    cancels = [cue for cue in _cues(turn, piece) if "cancel" in cue.kinds]
    if not cancels or cancels[0].start == piece.own.start:
        return False
    after = set(turn.tokens[cancels[0].end : piece.own.stop])
    own = {*turn.tokens[piece.own.start : cancels[0].start], *turn.cues.politeness, *turn.cues.determiners}
    return after <= own and after.isdisjoint(turn.cues.all_of)
