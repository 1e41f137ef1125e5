"""The search over a turn's cuts, and the choice among the ways to split it."""

from collections.abc import Sequence
from contextlib import suppress

from slu_stream.frames import Frame
from slu_stream.understanding.doubts import UNHEARD
from slu_stream.understanding.several.cuts import Cut, find_cuts
from slu_stream.understanding.several.independence import PLAIN, are_requests, is_whole, may_follow
from slu_stream.understanding.several.pieces import Exhausted, Knowledge, Piece, Turn, Understand
from slu_stream.understanding.several.sharing import completed, reading

MOST_WORDS = 80
"""A longer turn is not split."""

_BUDGET = 120  # sentences understood for one turn
_MOST_STEPS = 400  # stretches looked at, since those that are remembered cost no sentence
_WORTH = {"link": 1.0, "list": 1.0, "bare": 0.5}  # of a cut, beside its requests' log confidences
_NOT_OK = -3.0


def split(
    whole: Frame,
    understand: Understand,
    known: Knowledge,
    opening: Understand | None = None,
    linked_only: bool = False,
    seams: Sequence[float] = (),
) -> Frame:
    """The frame of the turn's requests, or `whole`, its frame as one request, if it has no more than that.

    `opening` understands the turn's first words in place of `understand`, as they may answer a question.
    `linked_only` saves most of the work, and misses the requests that no word such as "and" sets apart.
    `seams` are the tagger's, which then take the place of the n-grams in proposing cuts.
    """
    if not 1 < len(whole.words) <= MOST_WORDS:
        return whole
    turn = Turn(whole, understand, opening or understand, known, _BUDGET, seams)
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
            if not piece or (following and following.kind == "bare" and not is_whole(turn, piece)):
                continue
            if not (
                turn.known.checks_words or piece.is_ok or not following or turn.opens_as_part(following.start)
            ):
                continue
            if cut and not may_follow(turn, pieces, cut, piece):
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
        if not are_requests(turn, pieces, cuts):
            return False
        score = sum(piece.log_confidence if piece.is_ok else _NOT_OK for piece in pieces)
        score += sum(_WORTH[cut.kind] for cut in cuts)
        is_all_ok = all(piece.is_ok for piece in pieces)
        if not is_all_ok and not self.best and turn.as_one.is_ok:
            if (
                turn.acts(turn.said(turn.as_one.places))["several"] > PLAIN
            ):  # the whole must not hide a request
                self.best, self._score = pieces, score
        elif score > self._score:
            self.best, self._score = pieces, score
        return is_all_ok
