"""What goes into slu-stream and what comes out: words, hypotheses, concepts, frames and signals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from math import prod
from typing import Any, Literal, NamedTuple

Status = Literal["ok", "unsure", "no_match", "several"]

MAX_WORDS = 2000
"""The longest utterance that is tagged: over ten minutes of speech without a pause."""


@dataclass(frozen=True, slots=True)
class Word:
    """One word as its source wrote it. What the source did not say is None."""

    word: str
    start: float | None = None  # seconds
    end: float | None = None
    confidence: float | None = None  # 0 to 1

    def to_dict(self) -> dict[str, Any]:
        return {"word": self.word, "start": self.start, "end": self.end, "confidence": self.confidence}


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """One utterance as a recogniser or a typist wrote it."""

    words: tuple[Word, ...]
    id: str = "1"
    source: str | None = None
    alternatives: tuple[tuple[Word, ...], ...] = ()  # the rest of an n-best list, best first

    @classmethod
    def from_text(cls, text: str, id: str = "1", source: str | None = None) -> "Hypothesis":
        return cls(tuple(map(Word, text.split())), id, source)

    @property
    def text(self) -> str:
        return " ".join([word.word for word in self.words])


class Heard(NamedTuple):
    """One of the recogniser's hypotheses for a turn."""

    words: tuple[Word, ...]
    share: float  # of the probability of them all


@dataclass(frozen=True, slots=True)
class Intent:
    name: str
    domain: str | None = None
    confidence: float | None = None
    response: str | None = None  # in hassil's files, the key of what to say back
    reply: str | None = None  # and the template under that key

    def to_dict(self) -> dict[str, Any]:
        fields = {"name": self.name, "domain": self.domain, "confidence": self.confidence}
        return fields | ({"response": self.response, "reply": self.reply} if self.response else {})


class Rival(NamedTuple):
    """Another value that the recogniser may have heard."""

    value: Any
    confidence: float  # the chance that it is the one that was said


@dataclass(frozen=True, slots=True)
class Concept:
    """A stretch of words that fills a slot."""

    name: str
    text: str
    value: Any  # JSON data, or None where the words cannot be resolved
    span: tuple[int, int]  # half-open, over the frame's words
    start: float | None = None
    end: float | None = None
    confidence: float | None = None
    readings: tuple[Any, ...] = ()  # every possible value, likeliest first, when there are several
    replaces: tuple[int, int] | None = None  # the span of the concept that this one corrects
    reason: str | None = None  # why it is withdrawn: "corrected", "negated", "repeated" or "cancelled"
    rivals: tuple[Rival, ...] = ()  # likeliest first
    item: int | None = None  # the number of the item that it describes, from 1

    def to_dict(self) -> dict[str, Any]:
        fields = {
            "name": self.name,
            "text": self.text,
            "value": self.value,
            "span": list(self.span),
            "start": self.start,
            "end": self.end,
            "confidence": self.confidence,
            "item": self.item,
        }
        if self.readings:
            fields["readings"] = list(self.readings)
        if self.replaces:
            fields["replaces"] = list(self.replaces)
        if self.reason:
            fields["reason"] = self.reason
        if self.rivals:
            fields["rivals"] = [rival._asdict() for rival in self.rivals]
        return fields


class Doubt(str):
    """A reason not to act on a frame. It is the string "kind" or "kind:slot".

    >>> doubt = Doubt("missing", "date", "every template of book has this slot")
    >>> doubt, doubt.kind, doubt.slot
    ('missing:date', 'missing', 'date')
    """

    because: str  # what it rests on, for a person to read

    def __new__(cls, kind: str, slot: str | None = None, because: str = "") -> "Doubt":
        doubt = super().__new__(cls, kind if slot is None else f"{kind}:{slot}")
        doubt.because = because
        return doubt

    @property
    def kind(self) -> str:
        return self.partition(":")[0]

    @property
    def slot(self) -> str | None:
        return self.partition(":")[2] or None


@dataclass(frozen=True, slots=True)
class Frame:
    """The meaning of one turn, or of as much of it as has been said."""

    type: Literal["partial", "final"]
    id: str
    source: str | None
    status: Status
    confidence: float | None  # the chance that the intent and every concept are right
    text: str
    start: float | None
    end: float | None
    intent: Intent | None
    concepts: tuple[Concept, ...]
    words: tuple[Word, ...]
    withdrawn: tuple[Concept, ...] = ()
    joined: tuple[Concept, ...] = ()  # wholes made of concepts that are tagged as parts
    doubts: tuple[Doubt, ...] = ()  # why the status is not "ok"
    cancelled: bool = False  # the speaker said "never mind"
    now: datetime | None = None  # what relative values were resolved against
    at: float | None = None  # seconds of audio fed when the frame came out
    amends: str | None = None  # the id of the final frame that this one replaces
    audio_lost: bool = False  # some of the turn's audio never arrived
    n_best: tuple[Heard, ...] = field(default=(), compare=False, repr=False)  # of a spoken final; not saved
    items: tuple[str, ...] = ()  # the kind of each item that concepts describe
    requests: tuple["Frame", ...] = ()  # in the order spoken, if the status is "several"
    span: tuple[int, int] | None = None  # of one of those: which of the turn's words are its own
    sentence: str | None = None  # and those words as they were understood, with what it shares with others

    def __post_init__(self) -> None:
        if self.requests:
            shared = {name: getattr(self, name) for name in _OF_THE_TURN}
            object.__setattr__(self, "requests", tuple([replace(each, **shared) for each in self.requests]))

    @classmethod
    def of_requests(cls, requests: Sequence["Frame"]) -> "Frame":
        """The frame of a turn with several requests, each of which has all of the turn's words.

        It has the first one's intent, and the concepts of them all, a shared one once.
        """
        first, words = requests[0], requests[0].words
        tagged, items = list[Concept](), tuple[str, ...]()
        for each in requests:
            tagged += [
                replace(c, item=c.item and c.item + len(items)) for c in each.concepts + each.withdrawn
            ]
            items += each.items
        kept = _once(sorted(tagged, key=lambda concept: bool(concept.reason)))
        chances = [each.confidence for each in requests if each.confidence is not None]
        return replace(
            first,
            status="several",
            confidence=round(prod(chances), 4) if chances else None,
            text=" ".join([word.word for word in words]),
            start=words[0].start if words else None,
            end=words[-1].end if words else None,
            intent=first.intent and replace(first.intent, response=None, reply=None),
            concepts=tuple([concept for concept in kept if not concept.reason]),
            withdrawn=tuple([concept for concept in kept if concept.reason]),
            items=items,
            joined=_once([concept for each in requests for concept in each.joined]),
            doubts=(Doubt("several_requests", None, f"the turn has {len(requests)} requests"),),
            cancelled=all(each.cancelled for each in requests),
            now=next((each.now for each in requests if each.now), None),
            requests=tuple(requests),
            span=None,
            sentence=None,
        )

    def with_each_request(self, change: Callable[["Frame"], "Frame"]) -> "Frame":
        """This frame changed, or, if it has several requests, each of those."""
        if not self.requests:
            return change(self)
        changed = Frame.of_requests(list(map(change, self.requests)))
        return replace(changed, doubts=self.doubts, n_best=self.n_best)

    @property
    def is_all_ok(self) -> bool:
        return all(each.status == "ok" for each in self.requests or [self])

    @property
    def all_doubts(self) -> list[Doubt]:
        """The turn's own, and those of its requests."""
        return list(dict.fromkeys(doubt for each in (self, *self.requests) for doubt in each.doubts))

    @property
    def tagged(self) -> list[Concept]:
        """Every concept as it was predicted, withdrawn or not, in the order spoken."""
        return sorted(self.concepts + self.withdrawn, key=lambda concept: concept.span)

    def doubted(self, doubt: Doubt) -> "Frame":
        """This frame with one more doubt, and so not ok. Nor is any of its requests."""
        status = "unsure" if self.status == "ok" else self.status
        requests = tuple([each.doubted(doubt) for each in self.requests])
        return replace(self, status=status, doubts=(*self.doubts, doubt), requests=requests)

    def to_dict(self) -> dict[str, Any]:
        now = self.now
        return {
            "type": self.type,
            "id": self.id,
            "source": self.source,
            "status": self.status,
            "confidence": self.confidence,
            "text": self.text,
            "start": self.start,
            "end": self.end,
            "at": self.at,
            "intent": self.intent.to_dict() if self.intent else None,
            "concepts": [concept.to_dict() for concept in self.concepts],
            "withdrawn": [concept.to_dict() for concept in self.withdrawn],
            "joined": [concept.to_dict() for concept in self.joined],
            "items": list(self.items),
            "amends": self.amends,
            "doubts": list(map(str, self.doubts)),
            "cancelled": self.cancelled,
            "audio_lost": self.audio_lost,
            "now": now.isoformat() if now else None,
            "timezone": getattr(now.tzinfo, "key", now.tzname()) if now else None,
            "words": [word.to_dict() for word in self.words],
            "requests": [request.to_dict() for request in self.requests],
            **({"span": list(self.span), "sentence": self.sentence} if self.span else {}),
        }


_OF_THE_TURN = ("type", "id", "source", "words", "at", "amends", "audio_lost")  # and so of each request


def _once(concepts: Sequence[Concept]) -> tuple[Concept, ...]:
    """In the order spoken, and without those whose words an earlier one has."""
    places: set[int] = set()
    kept = []
    for concept in concepts:
        if places.isdisjoint(range(*concept.span)):
            places.update(range(*concept.span))
            kept.append(concept)
    return tuple(sorted(kept, key=lambda concept: concept.span))


@dataclass(frozen=True, slots=True)
class Signal:
    """Something that happened on the audio clock, other than a frame."""

    type: Literal["speech_start", "no_input"]
    id: str  # the turn that starts, or that is being waited for
    source: str | None
    at: float

    def to_dict(self) -> dict[str, Any]:
        return {"type": self.type, "id": self.id, "source": self.source, "at": self.at}


Event = Frame | Signal
