"""Places in a sentence or a domain file, a bundle's concepts and intents, and the numbers of their tags."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

FORBIDDEN = -1e4


class Origin(NamedTuple):
    """A template or an example of a domain file."""

    file: str  # its base name
    line: int
    text: str  # as written, which tells apart those that share a line

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Span(NamedTuple):
    """A concept's name and its half-open place in a sentence."""

    name: str
    start: int
    end: int
    value: Any = None  # the corpus's own value for it, where it gives one


class Mention(NamedTuple):
    """A slot's name and its half-open place among the spoken tokens."""

    name: str
    start: int
    end: int
    confidence: float


@dataclass(frozen=True)
class Labels:
    """Tag 0 is O. Concept n has the tags 2n + 1 (B) and 2n + 2 (I)."""

    concepts: Sequence[str]
    intents: Sequence[str]  # empty for a corpus without intents

    @cached_property
    def tags(self) -> list[str]:
        return ["O", *(f"{edge}-{name}" for name in self.concepts for edge in "BI")]

    @cached_property
    def _first_tags(self) -> dict[str, int]:
        return {name: 2 * number + 1 for number, name in enumerate(self.concepts)}

    @cached_property
    def legal(self) -> NDArray[np.float32]:
        """(previous tag, tag): 0 or FORBIDDEN. A sentence starts as if after O."""
        legal = np.zeros((len(self.tags), len(self.tags)), np.float32)
        for inside in range(2, len(self.tags), 2):
            legal[:, inside] = FORBIDDEN
            legal[inside - 1 : inside + 1, inside] = 0
        return legal

    def numbers(self, spans: Iterable[Span], length: int) -> list[int]:
        """The tag number of each token. Unknown concepts are O."""
        tags = [0] * length
        for span in spans:
            if first := self._first_tags.get(span.name):
                tags[span.start : span.end] = [first] + [first + 1] * (span.end - span.start - 1)
        return tags

    def mentions(self, tags: Sequence[int], probabilities: Sequence[float]) -> list[Mention]:
        """The concepts in a legal sequence of tag numbers."""
        found = []
        length = len(tags)
        for start, tag in enumerate(tags):
            if tag & 1:
                end = start + 1
                while end < length and tags[end] == tag + 1:
                    end += 1
                # The next token's tag counts too, since it decides where the concept ends.
                found.append(
                    Mention(self.concepts[tag >> 1], start, end, min(probabilities[start : end + 1]))
                )
        return found
