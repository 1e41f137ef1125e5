"""Training sentences in spoken form."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from slu_stream.corpus import Example
from slu_stream.labels import Span
from slu_stream.languages import speak
from slu_stream.taggers.features.lexical import Sentence


@dataclass(frozen=True, slots=True)
class Sample:
    tokens: Sequence[str]
    spans: Sequence[Span]  # over the tokens
    intent: str | None
    confidences: Sequence[float | None] | None = None
    capitals: Sequence[bool] | None = None
    errors: Sequence[bool] | None = None  # which tokens the recogniser got wrong
    in_domain: bool = True
    hinted: Sequence[str] = ()  # phrases that count as listed values in this sample alone
    teacher: Any = None  # a teacher's (token, tag) and (intent,) probabilities
    seam: int | None = None  # where it holds two requests: the first token that is not the first's

    @property
    def is_annotated(self) -> bool:
        """Whether its spans and its intent hold. A teacher may give only probabilities."""
        return self.teacher is None or self.intent is not None

    @property
    def sentence(self) -> Sentence:
        hints = (
            [Span(*span[:3]) for span in self.spans if self.phrase(span) in self.hinted]
            if self.hinted
            else ()
        )
        return Sentence(self.tokens, self.confidences, self.capitals, hints)

    def phrase(self, span: Span) -> str:
        return " ".join(self.tokens[span.start : span.end])

    def edit(self, start: int, end: int, tokens: Sequence[str], name: str | None = None) -> "Sample":
        """Replace a stretch. A concept around it takes in the new tokens; `name` makes them a concept."""
        stop = start + len(tokens)
        spans = [Span(name, start, stop)] if name and tokens else []
        for span in self.spans:
            if span.end <= start:
                spans.append(span)
            elif span.start >= end:
                spans.append(span._replace(start=span.start + stop - end, end=span.end + stop - end))
            elif not name:
                inside = span.start <= start and end <= span.end
                first = span.start if span.start <= start else stop
                last = span.end + stop - end if inside or span.end > end else start
                if first < last:
                    spans.append(span._replace(start=first, end=last))
        spans.sort(key=lambda span: span.start)
        edited = [*self.tokens[:start], *tokens, *self.tokens[end:]]
        return Sample(edited, spans, self.intent, in_domain=self.in_domain, hinted=self.hinted)

    def insert(self, position: int, tokens: Sequence[str], name: str | None = None) -> "Sample":
        return self.edit(position, position, tokens, name)

    def gaps(self) -> list[int]:
        """The places between tokens that are not inside a concept."""
        inside = {position for span in self.spans for position in range(span.start + 1, span.end)}
        return [position for position in range(len(self.tokens) + 1) if position not in inside]


def follow(spans: Iterable[Span], owners: Sequence[float]) -> list[Span]:
    """Spans over new tokens, given the old position that each token came from."""
    moved: list[Span] = []
    for span in spans:
        start, end = bisect_left(owners, span.start), bisect_right(owners, span.end - 1)
        if start < end and (not moved or moved[-1].end <= start):
            moved.append(Span(span.name, start, end, span.value))
    return moved


def spoken_sample(
    example: Example, lang: str, rng: Random | None = None, errors: Sequence[bool] | None = None
) -> Sample:
    """An example in spoken form, its concepts following their words. `rng` varies how numbers are read."""
    tokens, owners = speak([word.word for word in example.words], lang, rng)
    spans = follow(example.spans, owners)
    confidences = [example.words[owner].confidence for owner in owners]
    sample = Sample(
        tokens, spans, example.intent, capitals=[example.words[o].word[:1].isupper() for o in owners]
    )
    if any(confidence is not None for confidence in confidences):
        sample = replace(sample, confidences=confidences)
    return sample if errors is None else replace(sample, errors=[errors[owner] for owner in owners])


def spoken_samples(examples: Iterable[Example], lang: str) -> list[Sample]:
    """The examples that have any word in them."""
    return [sample for example in examples if (sample := spoken_sample(example, lang)).tokens]
