"""What is known about one sentence. Each step adds to it, and the frame is built from it last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple

from slu_stream.frames import Doubt, Hypothesis, Status, Word
from slu_stream.slots import Context, Slot
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction
from slu_stream.wordings import Match, Restatement

Values = Mapping[str, Sequence[str]]

DAY_TYPES = ("date", "weekday", "date_or_range")


class Utterance(NamedTuple):
    """The words as written and as spoken, with what their values depend on."""

    words: Sequence[Word]
    tokens: list[str]
    owners: list[int]  # for each token, the index of its word
    lang: str
    now: datetime | None = None
    values: Values = MappingProxyType({})  # the caller's own


@dataclass(slots=True, eq=False)
class Fill:
    """A concept in the making: later steps may change its slot or its value, or withdraw it."""

    name: str
    slot: Slot
    text: str
    span: tuple[int, int]  # in words
    start: int  # in tokens
    end: int
    mentions: tuple[int, ...]  # which of the prediction's mentions it comes from
    value: Any
    readings: tuple[Any, ...]  # every possible value, when there are several
    fault: str | None  # the kind of doubt that its value raises
    dated: bool  # its value depends on `now`
    replaces: tuple[int, int] | None = None
    reason: str | None = None  # why it is withdrawn
    item: int | None = None

    def agrees_with(self, other: "Fill") -> bool:
        return self.value == other.value and (self.value is not None or self.text == other.text)


class Fit(NamedTuple):
    """How well a prediction fits the whole sentence. Bundles store a weight for each field."""

    constant: float
    likeness: float  # the encoder's log odds that the sentence and its restatement make the same request
    nearness: float  # the cosine with that restatement, or with a nearer training sentence of the intent
    own_act: float  # the log of the chance that it is an act which the intent's own sentences are
    intent: float  # the log of the tagger's probability
    intent_lead: float  # less the log of what that leaves to other intents
    tags: float
    incomplete: float  # the restatement has a blank that no concept fills
    overfull: float  # or a concept has no blank in it
    faulty: float  # a concept is no value, or one too many
    mended: float  # the tagger's mentions were moved or dropped
    unlisted: float  # how many open slots have words that they do not list
    stray_value: float  # a leftover word is a value of the intent's slots, a date or a number
    names_doubt: (
        float  # where a concept may be any words: 0 if the tags are certain, and 3 if they are a guess
    )


class Comparison(NamedTuple):
    log_odds: float  # that the frame is right, before calibration
    fit: Fit
    breadth: float  # how little the intent's examples are like each other, from 0 to 1
    restatement: Restatement | None
    unexplained: Sequence[int]  # the places of the tokens that count against it
    foreign_act: tuple[str, float]  # as `acts.foreign_act` gives it
    belonging: float  # as `Exemplars.belonging` gives it


@dataclass(slots=True)
class Meaning:
    """What one prediction comes to."""

    prediction: Prediction
    fills: list[Fill]  # in the order spoken
    joined: Sequence[Fill] = ()  # wholes made of fills that are parts
    doubts: list[Doubt] = field(default_factory=list)  # about the fills
    cancelled: bool = False
    comparison: Comparison | None = None  # in bundles with an encoder, unless the sentence is spelled out
    items: Sequence[str] = ()  # the kind of each item
    gist: Sequence[int] | None = None  # of a list of items: the tokens that say what kind of request it is

    @property
    def concepts(self) -> list[Fill]:
        return [fill for fill in self.fills if not fill.reason]

    @property
    def withdrawn(self) -> list[Fill]:
        return [fill for fill in self.fills if fill.reason]

    def doubt(self, kind: str, fill: Fill, because: str) -> None:
        if (doubt := Doubt(kind, fill.name, because)) not in self.doubts:
            self.doubts.append(doubt)


class Stated(NamedTuple):
    """What hassil's files say of a meaning, beside its values."""

    intent: str
    fixed: Mapping[str, Any]  # slots that no words fill
    response: str
    reply: str | None


class ConceptEvidence(NamedTuple):
    """What a concept's confidence rests on. Bundles store a weight for each field, so new ones go last."""

    constant: float
    log_odds: float  # the tagger's
    unlisted: float  # no list has its words
    has_confidences: float = 0.0  # the recogniser gave some
    word_doubt: float = 0.0  # how far its least certain word is from certain
    unlisted_word_doubt: float = 0.0


class FrameEvidence(NamedTuple):
    """The same for the whole frame. Of its concepts, the worst counts."""

    constant: float
    log_odds: float
    doubted: float  # there is a doubt about some concept
    unlisted: float
    has_confidences: float = 0.0
    word_doubt: float = 0.0
    concept_word_doubt: float = 0.0
    unlisted_word_doubt: float = 0.0
    # Parts of the comparison, near 0 when usual. `log_odds` has them all, and these let a domain differ.
    likeness: float = 0.0
    nearness: float = 0.0
    intent_lead: float = 0.0
    belonging: float = 0.0  # times the intent's breadth


@dataclass(slots=True)
class Analysis:
    """The fields are in the order in which the steps fill them. Without tokens, only the verdict follows."""

    hypothesis: Hypothesis
    context: Context
    utterance: Utterance
    sentence: Sentence  # as the tagger sees it
    matches: Sequence[Match] = ()  # the domain's wordings that spell the sentence
    prediction: Prediction | None = None
    meanings: Sequence[Meaning] = ()  # of the prediction and its runners-up; the first is the frame's
    stated: Stated | None = None
    is_answer: bool = False  # it was read as a bare answer for the expected slot
    doubts: list[Doubt] = field(default_factory=list)
    concept_evidence: Sequence[ConceptEvidence] = ()  # for each mention of the first meaning
    concept_confidences: Sequence[float] = ()
    evidence: FrameEvidence | None = None
    confidence: float | None = None
    status: Status = "no_match"

    @property
    def is_spelled(self) -> bool:
        """Whether the domain file says what the sentence means."""
        return bool(self.matches) and any(m.intent is not None and not m.unlisted for m in self.matches)
