"""A turn's pieces without what the speaker took back."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from slu_stream.frames import Doubt
from slu_stream.home.actions import HARMLESS
from slu_stream.home.commands import RefusalError
from slu_stream.home.descriptions import Description, groups_in
from slu_stream.home.knowledge import Knowledge
from slu_stream.home.pieces import VALUES, Piece
from slu_stream.languages import language

CANCELLED = Doubt("cancelled", None, "the speaker took the request back")

_CUES = ("repair", "cancel")
_EMPTY = frozenset({"comma", "courtesy", *_CUES})


def corrected(pieces: Sequence[Piece], known: Knowledge) -> list[Piece]:
    """What follows "no" or "I mean" replaces its like: a place, a device, a value, a cue or it all."""
    at = next((at for at, piece in enumerate(pieces) if piece.role in _CUES), None)
    if at is None:
        return list(pieces)
    end = next((end for end in range(at, len(pieces)) if pieces[end].role not in _EMPTY), len(pieces))
    left, marks, right = list(pieces[:at]), pieces[at:end], corrected(pieces[end:], known)
    lang, fits = known.lang, known.targets.fits
    while left and left[-1].role in _EMPTY:
        left.pop()
    cues = [piece for piece in marks if piece.role in _CUES]
    if not any(piece.role in ("cue", "thing", *VALUES) for piece in left) or left[-1].role == "and":
        is_set_off = marks[-1].role == "comma" or any(piece.is_verb for piece in right[:1])
        return [*left, *(_literally(piece, lang, is_set_off) for piece in marks), *right]
    if all(piece.tokens in language(lang).cues.afterthought for piece in cues) and (
        not right or right[0].role == "and"
    ):
        return [*left, *right]
    if not right:
        raise RefusalError(CANCELLED)
    if any(piece.role in ("other", "later", "except") for piece in right):
        return [*left, *marks, *right]
    return _spliced(left, right, fits) or [*left, *marks, *right]


def _literally(piece: Piece, lang: str, is_set_off: bool) -> Piece:
    """With nothing to correct, "sorry" is a courtesy and "make it" a verb. "No" may still be a negation."""
    if piece.role not in _CUES or (piece.tokens in language(lang).cues.negation and not is_set_off):
        return piece
    is_verb = piece.tokens[0] in ("make", "change")
    return (
        replace(piece, role="cue", value=frozenset({"set"})) if is_verb else replace(piece, role="courtesy")
    )


def _spliced(left: list[Piece], right: list[Piece], fits: Callable[[Description], bool]) -> list[Piece]:
    old, new = groups_in(left), groups_in(right)
    senses = {sense for piece in right for sense in piece.senses}
    has_value = any(piece.role in VALUES for piece in right)
    if new and (senses or has_value):  # a request of its own
        return [] if any(piece.role in ("later", "and") for piece in left) else right
    if new:
        if (
            not old
            or not (old := [g for g in old if g.is_only_place == new[0].is_only_place] or old)[-1].wanted
        ):
            return []
        last = old[-1].wanted[-1]
        start, end = left.index(last.pieces[0]), old[-1].end
        if len(new[0].wanted) != 1 or len(new) > 1 or new[0].unwanted:
            return [*left[: old[-1].start], *right, *left[end:]]
        said = next(filter(fits, new[0].wanted[0].completions(last, True)), new[0].wanted[0])
        kept = [piece for piece in said.pieces if piece.role not in ("article", "preposition")]
        return [*left[:start], *kept, *left[end:]]
    if has_value and not senses - HARMLESS:
        is_color = any(piece.role == "color" for piece in right)
        olds = [at for at, p in enumerate(left) if p.role in VALUES and (p.role == "color") == is_color]
        if not olds:
            return left + right
        value = next(piece for piece in right if piece.role in VALUES)
        if value.role == "number" and left[olds[-1]].role != "duration":  # the unit stands
            value = replace(value, role=left[olds[-1]].role)
        return [*left[: olds[-1]], value, *left[olds[-1] + 1 :]]
    start = max((at + 1 for at, piece in enumerate(left) if piece.role == "and"), default=0)
    kept = [
        p
        for p in left[start:]
        if p.role not in VALUES and (p.role != "cue" or p.senses <= {"volume", "timer"})
    ]
    return [*left[:start], *kept, *right] if senses else []
