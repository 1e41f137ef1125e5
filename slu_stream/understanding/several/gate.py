"""Whether a turn is searched for several requests, and how far."""

from collections.abc import Sequence

from slu_stream.frames import Doubt, Frame
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.several.cuts import may_have_cuts
from slu_stream.understanding.several.pieces import Knowledge, Understand
from slu_stream.understanding.several.search import split

_SURE = 0.85  # the confidence that each request needs, where the turn sounds like only one
_PLAIN_SEAM = 0.8
_TWO_REQUESTS = 0.45  # the least nearness of a turn that is all requests, as one cut without a link must be
_HAS_SEAM = Doubt("several_requests", None, "another request seems to start within the turn")
_MAY_BE_SEVERAL = Doubt("several_requests", None, "the words on each side of a link pass for a request")


def with_requests(
    whole: Frame,
    tokens: Sequence[str],
    prediction: Prediction,
    understand: Understand,
    known: Knowledge,
    opening: Understand | None,
    brief: bool,
) -> Frame:
    """As `split`, where that is worth its cost and can be trusted. `whole` was made from `prediction`."""
    seams = prediction.seams
    if not may_have_cuts(whole, tokens, prediction, known):
        return whole
    if known.may_be_several(tokens):
        is_foreign = whole.status != "ok" and not opening and known.nearness(tokens) < _TWO_REQUESTS
        found = split(whole, understand, known, opening, linked_only=brief or is_foreign, seams=seams)
        is_hidden = found.status == "ok" and max(seams, default=0) > _PLAIN_SEAM
        return found.doubted(_HAS_SEAM) if is_hidden else found
    linked = split(whole, understand, known, opening, linked_only=True)
    if not linked.requests or not linked.is_all_ok:
        return whole
    is_sure = all((request.confidence or 0) > _SURE for request in linked.requests)
    return linked if is_sure else whole.doubted(_MAY_BE_SEVERAL)
