"""The sentences that a bundle's recognition graph is counted from."""

from collections.abc import Iterator
from random import Random

from slu_stream.asr.ngrams import Ngrams
from slu_stream.labels import Span
from slu_stream.languages import language
from slu_stream.training.augment import Augmenter
from slu_stream.training.language import load_pack
from slu_stream.training.samples import Sample

_TALK_SENTENCES = 6000
_LISTS_IN_GRAPH = 1.5  # people seldom list things just as a template does
_ANSWER_SHARE = 0.02  # bare values, and "never mind"


def domain_ngrams(augmenter: Augmenter) -> Ngrams:
    """From the training sentences, and from how people vary them."""
    weighted = ((sample.tokens, sample.spans, weight) for sample, weight in _sentences(augmenter))
    return Ngrams.count(weighted, load_pack(augmenter.setup.language).common)


def _sentences(augmenter: Augmenter) -> Iterator[tuple[Sample, float]]:
    setup, rng = augmenter.setup, Random(0)
    for index, sample in enumerate(setup.train):
        yield sample, 0.5
        yield augmenter.reread(index, rng), 0.5
    for sample in rng.choices(setup.train, k=_TALK_SENTENCES):
        weight = _LISTS_IN_GRAPH if sample.intent in setup.items else setup.profile.talk_in_graph
        yield (
            augmenter.rephraser.talk(sample, rng, loosely=False),
            weight * len(setup.train) / _TALK_SENTENCES,
        )
    answers = [Sample(cue, (), None) for cue in language(setup.language).cues.cancel]
    for name in setup.labels.concepts:
        values = [augmenter.swapper.value(name, rng) for _ in range(5)]
        answers += [Sample(tokens, [Span(name, 0, len(tokens))], None) for tokens in values]
    for answer in answers:
        yield answer, _ANSWER_SHARE * len(setup.train) / len(answers)
