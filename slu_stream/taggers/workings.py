"""What a network did with a sentence, for a person to look at."""

from collections.abc import Sequence
from typing import NamedTuple

from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Tagger

LONGEST = 60  # tokens; nobody could read the drawing of more


class Attention(NamedTuple):
    tokens: Sequence[str]
    tags: Sequence[str]
    weights: Sequence[Sequence[float]]  # for each token's tag, the share of attention on every token


class Node(NamedTuple):
    """A phrase and the intent that it would have alone, or a word and its tag."""

    label: str  # the phrase's type, or the word's part of speech
    text: str
    predicts: str | None  # None where the network was not trained for it
    probability: float
    children: Sequence["Node"] = ()


def workings_of(tagger: Tagger, sentence: Sentence) -> Attention | Node | None:
    if hasattr(tagger, "workings") and len(sentence.tokens) <= LONGEST:
        return tagger.workings(sentence)  # type: ignore[no-any-return]
    return None
