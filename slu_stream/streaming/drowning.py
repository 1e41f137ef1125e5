"""In noise a soft word may be lost whole, and then no entry of the n-best list shows that it was said."""

from dataclasses import replace
from math import prod

from slu_stream.frames import Doubt, Frame

_QUIET, _LOUD = 0.05, 0.15  # noise over the turn's loudest block, in amplitude
_WHOLE = 0.5  # a chance of ending, past which a sentence is taken to be complete
_LOST_ENDING, _LOST_WORD = 0.2, 0.15  # the most that each takes from the confidence


def masking_by(noise: float) -> float:
    """From 0, where noise hides nothing, to 1."""
    return min(max((noise - _QUIET) / (_LOUD - _QUIET), 0), 1)


def discounted(frame: Frame, masking: float, chance_of_end: float, threshold: float) -> Frame:
    """The confidence falls where the sentence could well go on, and where the list disagrees on its words."""
    if not (masking and frame.confidence):
        return frame
    agreed = sum(share for words, share in frame.n_best if words == frame.words)
    risks = _LOST_ENDING * max(1 - chance_of_end / _WHOLE, 0), _LOST_WORD * (1 - agreed)
    kept = prod(1 - masking * risk for risk in risks)

    def lowered(request: Frame) -> Frame:
        confidence = round((request.confidence or 0) * kept, 4)
        if request.status == "ok" and confidence < threshold:
            because = f"noise may have drowned some words, which leaves a confidence of {confidence:.2f}"
            request = request.doubted(Doubt("low_confidence", None, because))
        return replace(request, confidence=confidence)

    return frame.with_each_request(lowered)
