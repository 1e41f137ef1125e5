"""One reference against one frame, aligned once."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import orjson

from slu_stream.corpus import Example, spans_of, tags_of
from slu_stream.frames import Frame
from slu_stream.labels import Span
from slu_stream.languages import tokenise
from slu_stream.scoring.alignment import AlignedPair, Edit, Edits, align
from slu_stream.scoring.hearing import Hearing, letters_in
from slu_stream.scoring.outcomes import Outcome, outcome_of


class ScoredConcept(NamedTuple):
    """A concept on either side, as it is compared."""

    name: str
    span: tuple[int, int]
    text: str
    value: Any
    spoken: str  # its words in spoken form
    content: Hashable  # what must agree besides the name: its value, or else its spoken form


class Matches(NamedTuple):
    """What F1 counts, as concept names."""

    expected: list[str]
    found: list[str]
    right: list[str]


@dataclass(frozen=True)
class Turn:
    reference: Example
    frame: Frame | None  # None where the system gave no answer
    hearing: Hearing
    expected: list[ScoredConcept]
    found: list[ScoredConcept]
    names: list[AlignedPair]  # the concepts aligned by name, for CER
    contents: list[AlignedPair]  # by name and value, for CVER
    matches: Matches
    is_right: bool  # the whole frame, with the concepts that it withdrew
    is_request: bool  # False if the frame must not be ok
    outcome: Outcome  # of the concepts that it kept

    @property
    def ok_confidence(self) -> float | None:
        return self.frame.confidence if self.frame and self.frame.status == "ok" else None

    @property
    def intent(self) -> str | None:
        return self.frame.intent.name if self.frame and self.frame.intent else None

    @property
    def has_intent(self) -> bool:
        return self.reference.intent is not None and self.intent == self.reference.intent

    @property
    def has_wrong_intent(self) -> bool:
        """Where there is no request, any intent is wrong, but only in an ok frame."""
        if not self.is_request:
            return self.outcome == "wrong"
        return self.reference.intent not in (None, self.intent)

    @property
    def has_an_intent(self) -> bool:
        """Whether the frame names only intents that the reference has. ATIS joins several with `#`."""
        if self.intent is None or self.reference.intent is None:
            return False
        return set(self.intent.split("#")) <= set(self.reference.intent.split("#"))

    @property
    def is_transcribed(self) -> bool:
        """False for labels that come without their words. An empty turn is transcribed."""
        return bool(self.reference.words) or not (self.reference.spans or self.reference.intent)

    @property
    def is_misheard(self) -> bool:
        """Whether there are two transcripts, and they differ."""
        differ = self.hearing.said.tokens != self.hearing.heard.tokens
        return differ and self.frame is not None and self.is_transcribed


def compare(
    reference: Example, frame: Frame | None, valued: Collection[str], lang: str, has_intents: bool
) -> Turn:
    """`valued` names the concepts for which the corpus gives values.

    In a corpus that `has_intents`, a sentence without one is no request.
    """
    words = frame.words if frame else ()
    hearing = Hearing.of(reference.words, words, lang)

    def item(name: str, span: tuple[int, int], text: str, value: Any, spoken: str) -> ScoredConcept:
        return ScoredConcept(
            name, span, text, value, spoken, _comparable(value) if name in valued else spoken or text
        )

    expected = [
        item(name, (start, end), _text(reference, start, end), value, letters_in(hearing.said, start, end))
        for name, start, end, value in reference.spans
    ]
    found = [
        item(
            c.name,
            c.span,
            c.text,
            c.value,
            letters_in(hearing.heard, *c.span) or "".join(tokenise(c.text, lang)),
        )
        for c in (frame.tagged if frame else ())
    ]
    is_placed = all(span.end > span.start for span in reference.spans)
    align_concepts = align if is_placed else _align_unordered
    names = align_concepts([item.name for item in expected], [item.name for item in found])
    contents = align_concepts(_keys(expected, "content"), _keys(found, "content"))
    same_words = [word.word for word in reference.words] == [word.word for word in words]
    is_in_place = is_placed and same_words and all(0 < item.span[1] <= len(words) for item in found)
    wanted, got = (
        _chunks(side, len(words)) if is_in_place else _keys(side, "spoken" if is_placed else "content")
        for side in (expected, found)
    )
    sides = (wanted, got, (Counter(wanted) & Counter(got)).elements())
    matches = Matches(*([name for name, _ in keys] for keys in sides))
    intent = frame.intent.name if frame and frame.intent else None
    is_request = reference.intent is not None or not has_intents
    is_right = (
        frame is not None
        and is_request
        and reference.intent in (None, intent)
        and not Edits.of(contents).errors
        and (
            not is_in_place
            or all(a.span == b.span or a.name in valued for a, b in zip(expected, found, strict=True))
        )
    )
    outcome = outcome_of(
        is_request=is_request, is_ok=frame is not None and frame.status == "ok", is_right=is_right
    )
    if frame and frame.withdrawn:
        outcome = compare(reference, replace(frame, withdrawn=()), valued, lang, has_intents).outcome
    return Turn(
        reference, frame, hearing, expected, found, names, contents, matches, is_right, is_request, outcome
    )


def _text(example: Example, start: int, end: int) -> str:
    return " ".join([word.word for word in example.words[start:end]])


def _keys(items: Sequence[ScoredConcept], field: str) -> list[tuple[str, Hashable]]:
    return [(item.name, getattr(item, field)) for item in items]


def _chunks(items: Sequence[ScoredConcept], length: int) -> list[tuple[str, Hashable]]:
    """The concepts as a tag for each word can hold them: of two that share "ua270", the first keeps it."""
    tags = tags_of((Span(item.name, *item.span) for item in items), length)
    return [(span.name, (span.start, span.end)) for span in spans_of(tags)]


def _comparable(value: Any) -> Hashable:
    """A value without what a text column cannot show: 2 is "2", and capitals and spacing do not count."""
    if value is None:
        return object()  # null matches nothing, not even null
    if isinstance(value, str):
        try:
            parsed = orjson.loads(value)
        except orjson.JSONDecodeError:
            parsed = None
        if parsed is not None and not isinstance(parsed, str):
            return _comparable(parsed)
        return " ".join(value.casefold().replace("’", "'").replace("' ", "'").split())
    if isinstance(value, dict):
        return frozenset((key, item is None or _comparable(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(_comparable, value))
    return str(value) if isinstance(value, bool) else value


def _align_unordered(reference: Sequence[Hashable], hypothesis: Sequence[Hashable]) -> list[AlignedPair]:
    """The fewest edits in any order: pair what is equal, then what has the same name, then what is left."""
    spare = dict(enumerate(hypothesis))
    partners: dict[int, int] = {}
    for trait in (lambda key: key, lambda key: key[0] if isinstance(key, tuple) else key, lambda key: None):
        for index, key in enumerate(reference):
            partner = next((place for place in spare if trait(spare[place]) == trait(key)), None)
            if index not in partners and partner is not None:
                partners[index] = partner
                del spare[partner]
    steps = []
    for index, key in enumerate(reference):
        if (partner := partners.get(index)) is None:
            steps.append(AlignedPair(Edit.DELETION, index, None))
        else:
            steps.append(
                AlignedPair(Edit.HIT if hypothesis[partner] == key else Edit.SUBSTITUTION, index, partner)
            )
    return steps + [AlignedPair(Edit.INSERTION, None, place) for place in spare]
