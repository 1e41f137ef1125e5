"""What a tagger can say about a sentence, and how its tags are numbered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from slu_stream.corpus import Span
from slu_stream.features.lexical import Sentence
from slu_stream.meaning import Mention

Result = TypeVar("Result")

FORBIDDEN = -1e4
_BATCH_TOKENS = 512  # keeps a batch's activations in the processor's cache


class Reading(NamedTuple):
    """A tagger's answer. Its probabilities are the network's own, before calibration."""

    mentions: Sequence[Mention]  # each with the probability of its least certain tag
    intent: str | None
    intent_probability: float  # 1.0 without intents
    tags_probability: float  # of all the tags together
    in_domain: float = 1.0  # that the sentence belongs to the domain at all


class Tagger(Protocol):
    def read(self, sentences: Sequence[Sentence]) -> list[Reading]:
        """One reading for each sentence, in order. No sentence is empty."""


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


def equal_lengths(lengths: Iterable[int], size: Callable[[int], int]) -> Iterator[list[int]]:
    """Indexes in groups of one length, which need no padding. `size` gives a length's largest group."""
    groups: dict[int, list[int]] = {}
    for index, length in enumerate(lengths):
        groups.setdefault(length, []).append(index)
    for length, indexes in groups.items():
        step = size(length)
        for start in range(0, len(indexes), step):
            yield indexes[start : start + step]


def by_length(
    sentences: Sequence[Sentence], run: Callable[[Sequence[Sentence]], list[Result]]
) -> list[Result]:
    """Call `run` on batches of one length, and give its results in the sentences' order."""
    if len(sentences) == 1:
        return run(sentences)
    results: dict[int, Result] = {}
    lengths = [len(sentence.tokens) for sentence in sentences]
    for indexes in equal_lengths(lengths, lambda length: _BATCH_TOKENS // length + 1):
        results.update(zip(indexes, run([sentences[index] for index in indexes]), strict=True))
    return [results[index] for index in range(len(sentences))]
