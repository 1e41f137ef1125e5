"""Made-up sentences for a teacher to label, and a trained bundle as that teacher."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import Bundle
from slu_stream.errors import SluError
from slu_stream.taggers.compact import CompactTagger
from slu_stream.taggers.features.lexical import Sentence
from slu_stream.taggers.prediction import by_length
from slu_stream.training.augment import Augmenter
from slu_stream.training.language import load_pack
from slu_stream.training.preparation import TrainingJob, prepare
from slu_stream.training.samples import Sample
from slu_stream.training.system import Options


def made_up_sentences(augmenter: Augmenter, rng: Random) -> Iterator[tuple[str, ...]]:
    """Sentences near the training ones: other values, words near in meaning, and n-gram recombinations."""
    train, pack = augmenter.setup.train, load_pack(augmenter.setup.language)
    recombined = Ngrams.count(((sample.tokens, sample.spans, 1) for sample in train), {}).sentences(rng, 0.3)
    by_intent: dict[str | None, list[Sample]] = {}
    for sample in train:
        by_intent.setdefault(sample.intent, []).append(sample)
    groups = list(by_intent.values())

    def varied(token: str, chance: float) -> Sequence[str]:
        roll = rng.random() / chance
        if roll >= 1:
            return [token]
        if roll < 0.7 and len(token) > 3 and (near := pack.neighbours(token)):
            return [rng.choice(near)]
        return [token] if roll < 0.7 else [] if roll < 0.88 else [pack.any_word(rng)]

    while True:
        group = rng.choice(groups) if rng.random() < 0.25 else train  # rare intents get more than their share
        sample, kind = rng.choice(group), rng.random()
        if kind < 0.2:
            tokens = next(recombined)
        elif kind < 0.4:  # the start of one sentence and the end of another with the same intent
            other = rng.choice(by_intent[sample.intent])
            tokens = [*sample.tokens[: rng.choice(sample.gaps())], *other.tokens[rng.choice(other.gaps()) :]]
        else:
            tokens = list(augmenter.swapper.swap(sample, rng).tokens)
        chance = rng.choice((0.05, 0.2, 0.4))
        if 0 < len(tokens := [said for token in tokens for said in varied(token, chance)]) <= 30:
            yield tuple(tokens)


def taught_by(bundle: Bundle, job: TrainingJob, count: int) -> list[Sample]:
    """Those of `count` made-up sentences that a compact bundle takes for its domain's, with its labels."""
    teacher, (setup, augmenter, _) = CompactTagger(bundle), prepare(job, Options())
    if bundle.manifest.labels != setup.labels:
        raise SluError(f"{bundle.folder}: a teacher needs the corpus's own concepts and intents")

    def label(batch: Sequence[Sentence]) -> list[Sample | None]:
        tags, intents, belongs, *_ = teacher.probabilities(batch)
        return [
            Sample(sentence.tokens, (), None, teacher=soft) if chance > 0.5 else None
            for sentence, chance, *soft in zip(batch, belongs, tags.astype(np.float16), intents, strict=True)
        ]

    made_up = dict.fromkeys(islice(made_up_sentences(augmenter, Random(0)), count))
    return list(filter(None, by_length(list(map(Sentence, made_up)), label)))
