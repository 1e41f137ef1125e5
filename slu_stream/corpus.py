"""Annotated sentences, and the two ways to write their concepts: spans and BIO tags."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from slu_stream.frames import Word
from slu_stream.labels import Origin, Span
from slu_stream.slots import ItemKind, Slot
from slu_stream.wordings import Wordings


@dataclass(frozen=True, slots=True)
class Example:
    """One annotated sentence, in its source's own words."""

    id: str
    words: tuple[Word, ...]
    spans: tuple[Span, ...]
    intent: str | None = None
    domain: str | None = None
    origin: Origin | None = None  # what it was drawn from, if it comes from a domain file

    @property
    def text(self) -> str:
        return " ".join([word.word for word in self.words])

    @property
    def tags(self) -> list[str]:
        return tags_of(self.spans, len(self.words))


@dataclass(frozen=True, slots=True)
class Corpus:
    """What a bundle is trained on. A split that the source lacks is empty."""

    train: Sequence[Example]
    dev: Sequence[Example] = ()
    test: Sequence[Example] = ()
    language: str | None = None  # where the source says
    slots: Mapping[str, Slot] = field(default_factory=dict)  # declared ones; the rest are inferred
    required: Mapping[str, Sequence[str]] = field(default_factory=dict)  # slots that an intent always has
    refused: Sequence[Example] = ()  # sentences that are no request of the domain; they have no intent
    wordings: Wordings | None = None  # a domain file's own sentences, and which intents are strict
    hassil: Mapping[str, Any] | None = None  # what each intent of the examples means in hassil's files
    items: Mapping[str, Sequence[ItemKind]] = field(default_factory=dict)  # by intent


def spans_of(tags: Sequence[str]) -> tuple[Span, ...]:
    """Read BIO tags as conlleval does: an `I-` that continues nothing starts a concept.

    >>> [span[:3] for span in spans_of(["O", "B-city", "I-city", "I-day"])]
    [('city', 1, 3), ('day', 3, 4)]
    """
    spans: list[Span] = []
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        name = tag[2:]
        if tag[0] == "I" and spans and spans[-1].end == index and spans[-1].name == name:
            spans[-1] = Span(name, spans[-1].start, index + 1)
        else:
            spans.append(Span(name, index, index + 1))
    return tuple(spans)


def tags_of(spans: Iterable[Span], length: int) -> list[str]:
    """Write spans as BIO tags. Where two share a word, the first keeps it."""
    tags = ["O"] * length
    for span in spans:
        free = [index for index in range(span.start, span.end) if tags[index] == "O"]
        for index in free:
            tags[index] = ("B-" if index == free[0] else "I-") + span.name
    return tags
