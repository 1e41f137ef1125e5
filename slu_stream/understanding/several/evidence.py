"""Whether a cut is real, for a tagger that gives an ok frame to almost any words."""

from math import log
from operator import mul
from typing import NamedTuple

from slu_stream.understanding.several.cuts import Cut, seam_at
from slu_stream.understanding.several.pieces import Piece, Turn


class Evidence(NamedTuple):
    constant: float
    seam: float  # the log odds, by the bundle's n-grams
    several: float  # the language encoder's log odds that the two, with "and" between, are several requests
    apart: float  # the log confidence of the less sure one
    together: float  # that of the two as one sentence
    conflict: float  # that sentence has two values for a slot
    same_intent: float
    linked: float
    length: float  # of the shorter one, up to four tokens


_WEIGHTS = Evidence(-2.4, 0.2, 0.5, 6.2, -4.1, 0.3, 0.3, 1.5, 0.5)  # from `recipes.cuts`


def log_odds(turn: Turn, one: Piece, cut: Cut, other: Piece) -> float:
    return float(sum(map(mul, _WEIGHTS, evidence(turn, one, cut, other))))


def evidence(turn: Turn, one: Piece, cut: Cut, other: Piece) -> Evidence:
    both = turn.together(one, other)
    several = turn.acts([*turn.said(one.own), min(turn.cues.both), *turn.said(other.own)])["several"]
    names = [each.name for each in both.found]
    return Evidence(
        constant=1.0,
        seam=min(max(log(seam_at(turn, cut.end, cut.start)), -3), 3),
        several=log((several + 0.01) / (1.01 - several)),
        apart=max(min(one.log_confidence, other.log_confidence), -1.5),
        together=max(both.log_confidence, -1.5),
        conflict=len(set(names)) < len(names) or bool(both.frame.withdrawn),
        same_intent=one.intent == other.intent,
        linked=cut.kind == "link",
        length=min(len(one.own), len(other.own), 4),
    )
