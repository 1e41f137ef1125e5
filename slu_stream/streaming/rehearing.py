"""A turn in doubt is heard again: a decoder's first, as it adapts to a voice as it goes, and any in noise."""

import math
from collections.abc import Sequence

from slu_stream.asr.engine import Decoder
from slu_stream.asr.nbest import Candidate, shares
from slu_stream.audio.suppression import suppressed
from slu_stream.frames import Frame
from slu_stream.streaming.hypotheses import between
from slu_stream.streaming.tape import Tape

_SURE = 0.9
_LEAD = 1.0  # seconds before the first word
_LONGEST = 10.0  # seconds; a longer turn was mostly heard adapted, and would keep the caller waiting
_FIRST_SHARE, _FIRST_SHARE_IN_NOISE = 0.3, 0.5


def is_doubtful(frame: Frame) -> bool:
    """Whether a frame is a request in doubt, or is not of the words that sounded best."""
    if frame.status == "no_match" or not frame.n_best[0].words:
        return False
    return (frame.confidence or 0) < _SURE or frame.n_best[0].words != frame.words


def heard_again(
    decoder: Decoder,
    tape: Tape,
    first: Sequence[Candidate],
    since: float,
    n_best: int,
    *,
    drained: bool,
    noisy: bool,
) -> list[Candidate]:
    """One list from both hearings of the turn after `since`, which the decoder has just closed."""
    began = min(words[0].start or 0 for words, _ in first if words)
    start, samples = tape.play(max(began - _LEAD, since))
    if tape.clock - start > _LONGEST:
        return list(first)
    samples, own = (suppressed(samples), _FIRST_SHARE_IN_NOISE) if noisy else (samples, _FIRST_SHARE)
    second = between(start, math.inf, decoder.again(start, samples, n_best, drained))
    both = [
        Candidate(words, math.log(weight * share))
        for weight, found in ((own, first), (1 - own, second))
        for (words, _), share in zip(found, shares(found), strict=True)
        if share
    ]
    return sorted(both, key=lambda candidate: -candidate.score)
