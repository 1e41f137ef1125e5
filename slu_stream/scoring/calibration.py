"""Whether a frame's confidence says how often it is right, and what rejecting doubtful frames buys."""

from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from slu_stream.scoring.scores import Score

BINS = 10


class Bin(NamedTuple):
    frames: int
    confidence: float  # their mean
    accuracy: float


class Point(NamedTuple):
    threshold: float
    coverage: float  # the share of all turns whose frame has at least this confidence
    error: float  # the share of those that are wrong


def reliability(score: Score) -> list[Bin]:
    """Frames by tenths of confidence. Empty tenths are left out."""
    groups = groupby(reversed(_ranked(score)), key=lambda pair: min(int(pair[0] * BINS), BINS - 1))
    tenths = [list(group) for _, group in groups]
    return [
        Bin(len(tenth), fmean(c for c, _ in tenth), fmean(right for _, right in tenth)) for tenth in tenths
    ]


def calibration_error(score: Score) -> float | None:
    """The expected calibration error: the mean gap between confidence and accuracy, over the tenths."""
    if not (bins := reliability(score)):
        return None
    return fmean([abs(bin.confidence - bin.accuracy) for bin in bins], [bin.frames for bin in bins])


def coverage_curve(score: Score) -> list[Point]:
    """A point for each confidence that occurs, from the highest down."""
    points, kept, wrong = [], 0, 0
    for threshold, group in groupby(_ranked(score), key=lambda pair: pair[0]):
        for _, is_right in group:
            kept, wrong = kept + 1, wrong + (not is_right)
        points.append(Point(threshold, kept / len(score.turns), wrong / kept))
    return points


def _ranked(score: Score) -> list[tuple[float, bool]]:
    pairs = ((turn.frame.confidence, turn.is_right) for turn in score.turns if turn.frame)
    return sorted(
        ((confidence, right) for confidence, right in pairs if confidence is not None), reverse=True
    )
