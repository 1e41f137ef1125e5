"""What a tagger can say about a sentence, and the batches that it reads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

from slu_stream.labels import Mention
from slu_stream.taggers.features.lexical import Sentence

Result = TypeVar("Result")

_BATCH_TOKENS = 512  # keeps a batch's activations in the processor's cache


class Prediction(NamedTuple):
    """A tagger's answer. Its probabilities are the network's own, before calibration."""

    mentions: Sequence[Mention]  # each with the probability of its least certain tag
    intent: str | None
    intent_probability: float  # 1.0 without intents
    tags_probability: float  # of all the tags together
    in_domain: float = 1.0  # that the sentence belongs to the domain at all
    runners_up: tuple["Prediction", ...] = ()  # for other intents, likeliest first
    literal: bool = False  # the domain spells the sentence out, so no general rule may alter this
    intent_chances: Sequence[float] = ()  # of every intent, where the tagger has them
    seams: Sequence[float] = ()  # for each token, the chance that one request of several has just ended


class Tagger(Protocol):
    reads_capitals: bool  # whether sentences must come with their `capitals`

    def add_phrases(self, phrases: Sequence[tuple[str, str]]) -> None:
        """List more (spoken phrase, kind of slot) pairs, without training."""

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        """One prediction for each sentence, in order. No sentence is empty."""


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
