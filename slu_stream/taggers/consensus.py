"""Several taggers as one: each votes for its concepts and intent with its own probabilities."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from statistics import fmean

from slu_stream.bundle import Bundle
from slu_stream.errors import SluError
from slu_stream.labels import Mention
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.loading import load_tagger
from slu_stream.taggers.prediction import Prediction, Tagger


def as_one(bundles: Sequence[Bundle]) -> tuple[Bundle, Tagger]:
    """The first bundle, with the slots of them all, and a tagger that speaks for them all."""
    first, *others = bundles
    if not others:
        return first, load_tagger(first)
    own = first.manifest
    for other in others:
        shared = other.manifest.slots.keys() & own.slots.keys()
        if other.manifest.language != own.language or 2 * len(shared) < len(own.slots):
            raise SluError(f"{other.folder}: a consensus needs the language and slots of {first.folder}")
    taggers = [load_tagger(bundle) for bundle in bundles]
    merged = copy(first)
    slots = {name: slot for bundle in reversed(bundles) for name, slot in bundle.manifest.slots.items()}
    merged.manifest = replace(own, slots=slots)
    return merged, Consensus(taggers)


class Consensus:
    def __init__(self, taggers: Sequence[Tagger]) -> None:
        self.taggers = taggers
        self.reads_capitals = any(tagger.reads_capitals for tagger in taggers)

    def add_phrases(self, phrases: Sequence[tuple[str, str]]) -> None:
        for tagger in self.taggers:
            tagger.add_phrases(phrases)

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return [
            vote(predictions) for predictions in zip(*(t.read(sentences) for t in self.taggers), strict=True)
        ]


def vote(predictions: Sequence[Prediction]) -> Prediction:
    intents: defaultdict[str | None, float] = defaultdict(float)
    with_intent = [prediction for prediction in predictions if prediction.intent is not None]
    for prediction in with_intent:
        intents[prediction.intent] += prediction.intent_probability / len(with_intent)
    intent = max(intents, key=intents.__getitem__, default=None)
    mentions = _elect(predictions)
    chosen = [mention[:3] for mention in mentions]
    # A tagger that read something else still leaves the winner part of its own doubt.
    support = fmean(
        r.tags_probability if [m[:3] for m in r.mentions] == chosen else (1 - r.tags_probability) / 2
        for r in predictions
    )
    return Prediction(
        mentions, intent, intents.get(intent, 1.0), support, fmean(r.in_domain for r in predictions)
    )


def _elect(predictions: Sequence[Prediction]) -> list[Mention]:
    """The best-supported concepts that do not overlap, each outvoting those who saw nothing there."""
    votes: defaultdict[tuple[str, int, int], float] = defaultdict(float)
    for prediction in predictions:
        for name, start, end, confidence in prediction.mentions:
            votes[name, start, end] += confidence
    elected: list[Mention] = []
    for (name, start, end), support in sorted(votes.items(), key=lambda item: -item[1]):
        blank = [r for r in predictions if not _overlaps(r.mentions, start, end)]
        beats_nothing = 2 * len(blank) < len(predictions) or support > sum(r.tags_probability for r in blank)
        if beats_nothing and not _overlaps(elected, start, end):
            elected.append(Mention(name, start, end, support / len(predictions)))
    return sorted(elected, key=lambda mention: mention.start)


def _overlaps(mentions: Sequence[Mention], start: int, end: int) -> bool:
    return any(mention.start < end and start < mention.end for mention in mentions)
