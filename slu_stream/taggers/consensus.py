"""Several taggers as one: each votes for its concepts and intent with its own probabilities."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from slu_stream.labels import Mention
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import Prediction, Tagger


class Consensus:
    def __init__(self, taggers: Sequence[Tagger]) -> None:
        self.taggers = taggers

    def read(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return [vote(readings) for readings in zip(*(t.read(sentences) for t in self.taggers), strict=True)]


def vote(readings: Sequence[Prediction]) -> Prediction:
    intents: defaultdict[str | None, float] = defaultdict(float)
    with_intent = [reading for reading in readings if reading.intent is not None]
    for reading in with_intent:
        intents[reading.intent] += reading.intent_probability / len(with_intent)
    intent = max(intents, key=intents.__getitem__, default=None)
    mentions = _elect(readings)
    chosen = [mention[:3] for mention in mentions]
    # A tagger that read something else still leaves the winner part of its own doubt.
    support = fmean(
        r.tags_probability if [m[:3] for m in r.mentions] == chosen else (1 - r.tags_probability) / 2
        for r in readings
    )
    return Prediction(
        mentions, intent, intents.get(intent, 1.0), support, fmean(r.in_domain for r in readings)
    )


def _elect(readings: Sequence[Prediction]) -> list[Mention]:
    """The best-supported concepts that do not overlap, each outvoting those who saw nothing there."""
    votes: defaultdict[tuple[str, int, int], float] = defaultdict(float)
    for reading in readings:
        for name, start, end, confidence in reading.mentions:
            votes[name, start, end] += confidence
    elected: list[Mention] = []
    for (name, start, end), support in sorted(votes.items(), key=lambda item: -item[1]):
        blank = [r for r in readings if not _overlaps(r.mentions, start, end)]
        beats_nothing = 2 * len(blank) < len(readings) or support > sum(r.tags_probability for r in blank)
        if beats_nothing and not _overlaps(elected, start, end):
            elected.append(Mention(name, start, end, support / len(readings)))
    return sorted(elected, key=lambda mention: mention.start)


def _overlaps(mentions: Sequence[Mention], start: int, end: int) -> bool:
    return any(mention.start < end and start < mention.end for mention in mentions)
