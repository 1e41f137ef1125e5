"""Choosing a network's features and listed phrases from its training data."""

from collections import Counter
from collections.abc import Collection, Sequence
from copy import copy
from random import Random

import torch

from slu_stream.asr.graph import listed_phrases
from slu_stream.taggers.features.categories import Gazetteer, kind_of
from slu_stream.taggers.features.lexical import MARKS, VECTOR, WORD, Lexicon, mark_features, token_features
from slu_stream.training.samples import Sample
from slu_stream.training.system import Setup

GROUPS = {
    "words": ("word",),
    "morphology": ("first", "last"),
    "categories": ("general", "listed"),
    "confidence": ("confidence",),
}
_MIN_SHARE = 0.15  # of a phrase's occurrences that must be in a slot, for it to be listed there


def phrase_counts(setup: Setup) -> Counter[tuple[str, str]]:
    """How often each (phrase, kind) is annotated in train."""
    return Counter(
        (sample.phrase(span), kind_of(span.name)) for sample in setup.train for span in sample.spans
    )


def build_gazetteer(setup: Setup) -> Gazetteer:
    """Annotated phrases, less those that are mostly plain words, and every declared value."""
    annotated = phrase_counts(setup)
    everything = Gazetteer({phrase: [kind] for phrase, kind in annotated})
    occurrences = Counter(
        " ".join(sample.tokens[start:end])
        for sample in setup.train
        for _, start, end in everything.find(sample.tokens)
    )
    kinds: dict[str, list[str]] = {}
    for (phrase, kind), count in annotated.most_common():
        if count >= _MIN_SHARE * occurrences[phrase]:
            kinds.setdefault(phrase, []).append(kind)
    return Gazetteer(kinds).adding(
        (phrase, kind_of(name))
        for name, slot in setup.slots.items()
        for phrase in listed_phrases(slot, setup.language)
        if (phrase, kind_of(name)) not in annotated and phrase not in kinds
    )


def build_lexicon(
    setup: Setup, groups: Collection[str] = tuple(GROUPS), vectors: Sequence[str] = ()
) -> Lexicon:
    """The features of the chosen `groups`. An affix must be shared by two words to be one."""
    added = Counter(token for sample in setup.drawn if sample.in_domain for token in sample.tokens)
    words = {token for sample in setup.train for token in sample.tokens}
    words.update(token for token, count in added.items() if count >= 3)
    counts = Counter(name for word in words for name in token_features(word, setup.language) if name)
    names = sorted(
        name for name, count in counts.items() if count > 1 or name.startswith(("word ", "general "))
    )
    names += mark_features(sorted({kind_of(name) for name in setup.labels.concepts}))
    wanted = {prefix for group in groups for prefix in GROUPS[group]}
    gazetteer = build_gazetteer(setup) if "categories" in groups else Gazetteer({})
    return Lexicon(setup.language, [name for name in names if name.split()[0] in wanted], vectors, gazetteer)


class NoisyLexicon:
    """Features for training, with some words and listed values made to look unseen: rare ones most of all."""

    def __init__(
        self, setup: Setup, vectors: Sequence[str] = (), groups: Collection[str] = tuple(GROUPS)
    ) -> None:
        self.whole = build_lexicon(setup, groups, vectors)
        self._thinned, self._annotated = copy(self.whole), phrase_counts(setup)
        self._closed = {kind_of(name) for name, slot in setup.slots.items() if not slot.open}
        counts = Counter(f"word {token}" for sample in setup.train for token in sample.tokens)
        self._forget = torch.tensor([0] + [0.04 + 1 / (2 + counts[name]) for name in self.whole.features])

    def new_epoch(self, rng: Random) -> None:
        """New sentences have values that no list holds, so each epoch goes without some."""
        self._thinned.gazetteer = Gazetteer(
            {
                phrase: kinds
                for phrase, kinds in self.whole.gazetteer.phrases.items()
                if kinds[0] in self._closed
                or rng.random() > 0.05 + 0.8 / max(self._annotated[phrase, kinds[0]], 1) ** 1.5
            }
        )

    def noisy(self, batch: Sequence[Sample], affixes_lost: float = 0.15) -> torch.Tensor:
        features = torch.from_numpy(self._thinned.encode([sample.sentence for sample in batch])).long()
        chance = torch.rand(features.shape[:2])
        forget = self._forget[features[..., WORD]]
        features[..., WORD] *= chance > forget
        features[..., VECTOR] *= chance > forget / 4
        affixes = features[..., WORD + 1 : -MARKS - 1]
        affixes *= torch.rand(affixes.shape) > affixes_lost
        return features
