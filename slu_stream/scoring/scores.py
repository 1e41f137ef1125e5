"""A system's frames against a corpus. Every rate is pooled: a sum over turns divided by a sum over turns."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from slu_stream.corpus import Example
from slu_stream.errors import SluError
from slu_stream.frames import Frame
from slu_stream.scoring.alignment import Edits
from slu_stream.scoring.outcomes import Tally
from slu_stream.scoring.turns import Turn, compare

Ratio = tuple[int, int]  # what one turn adds above and below the line


class Metric(NamedTuple):
    label: str
    ratio: Callable[[Turn], Ratio]


def _error_ratio(edits: Edits) -> Ratio:
    return edits.errors, edits.reference


def _f1_ratio(turn: Turn) -> Ratio:
    expected, found, right = map(len, turn.matches)
    return 2 * right, expected + found


def _word_edits(turn: Turn) -> Edits:
    return Edits.of(turn.hearing.steps) if turn.is_transcribed else Edits()


METRICS = {
    "cer": Metric("Concept error rate", lambda t: _error_ratio(Edits.of(t.names))),
    "cver": Metric("Concept-value error rate", lambda t: _error_ratio(Edits.of(t.contents))),
    "slot_f1": Metric("Slot F1", _f1_ratio),
    "slot_precision": Metric("Slot precision", lambda t: (len(t.matches.right), len(t.matches.found))),
    "slot_recall": Metric("Slot recall", lambda t: (len(t.matches.right), len(t.matches.expected))),
    "intent_accuracy": Metric("Intent accuracy", lambda t: (t.has_intent, t.reference.intent is not None)),
    "lenient_intent_accuracy": Metric(
        "Intent accuracy, lenient", lambda t: (t.has_an_intent, t.reference.intent is not None)
    ),
    "frame_accuracy": Metric("Whole-frame accuracy", lambda t: (t.is_right, t.is_request)),
    "wer": Metric("Word error rate", lambda t: _error_ratio(_word_edits(t))),
}


@dataclass(frozen=True)
class Score:
    """Rates are fractions, and None where the corpus has nothing to divide by."""

    turns: Sequence[Turn]
    cver_basis: Literal["values", "text", "values and text"]  # what CVER compared

    @cached_property
    def ratios(self) -> dict[str, list[Ratio]]:
        return {name: list(map(metric.ratio, self.turns)) for name, metric in METRICS.items()}

    def rate(self, name: str) -> float | None:
        """One of METRICS."""
        total = sum(below for _, below in self.ratios[name])
        return sum(above for above, _ in self.ratios[name]) / total if total else None

    @property
    def cer(self) -> float | None:
        return self.rate("cer")

    @property
    def cver(self) -> float | None:
        return self.rate("cver")

    @property
    def slot_f1(self) -> float | None:
        return self.rate("slot_f1")

    @property
    def intent_accuracy(self) -> float | None:
        return self.rate("intent_accuracy")

    @property
    def lenient_intent_accuracy(self) -> float | None:
        return self.rate("lenient_intent_accuracy")

    @property
    def frame_accuracy(self) -> float | None:
        return self.rate("frame_accuracy")

    @property
    def wer(self) -> float | None:
        return self.rate("wer")

    @property
    def concept_edits(self) -> Edits:
        return Edits.of(step for turn in self.turns for step in turn.names)

    @property
    def value_edits(self) -> Edits:
        return Edits.of(step for turn in self.turns for step in turn.contents)

    @property
    def word_edits(self) -> Edits:
        return Edits.of(step for turn in self.turns if turn.is_transcribed for step in turn.hearing.steps)

    @property
    def outcomes(self) -> Tally:
        return Tally.of(self.turns)

    @property
    def missing(self) -> list[str]:
        """The ids of the references that have no frame."""
        return [turn.reference.id for turn in self.turns if turn.frame is None]


def score(references: Sequence[Example], frames: Iterable[Frame], lang: str = "en") -> Score:
    """Join by id and compare. A missing frame counts as deletions; an unknown or repeated id is an error."""
    answers: dict[str, Frame | None] = {}
    for example in references:
        if example.id in answers:
            raise SluError(f"the reference has the id {example.id!r} more than once")
        answers[example.id] = None
    for frame in frames:
        if frame.id not in answers:
            known = ", ".join(map(repr, list(answers)[:3]))
            raise SluError(f"the id {frame.id!r} is not in the reference, whose ids start {known}")
        if answers[frame.id] is not None:
            raise SluError(f"the id {frame.id!r} has more than one hypothesis")
        answers[frame.id] = frame
    spans = [span for example in references for span in example.spans]
    valued = {span.name for span in spans if span.value is not None}
    has_intents = any(example.intent is not None for example in references)
    turns = [compare(example, answers[example.id], valued, lang, has_intents) for example in references]
    if not valued:
        return Score(turns, "text")
    return Score(turns, "values" if all(span.name in valued for span in spans) else "values and text")
