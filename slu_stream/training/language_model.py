"""The sentences that a bundle's recognition graph is counted from."""

from collections.abc import Iterator, Sequence
from random import Random

from slu_stream.asr.ngrams import Ngrams
from slu_stream.corpus import Span
from slu_stream.meaning.cues import CUES
from slu_stream.training.augment import Augmenter
from slu_stream.training.language import load_pack
from slu_stream.training.samples import Sample

_TALK_SENTENCES = 6000
_TALK_SHARE = {True: 0.25, False: 0.05}  # by whether the sentences came from templates
_ANSWER_SHARE = 0.02  # bare values, and "never mind"


def domain_ngrams(augmenter: Augmenter, indexes: Sequence[int] | None = None) -> Ngrams:
    """From the training sentences (or only those at `indexes`), and from how people vary them."""
    setup = augmenter.setup
    weighted = _sentences(augmenter, range(len(setup.train)) if indexes is None else indexes)
    return Ngrams.count(
        ((s.tokens, s.spans, weight) for s, weight in weighted), load_pack(setup.language).common
    )


def _sentences(augmenter: Augmenter, indexes: Sequence[int]) -> Iterator[tuple[Sample, float]]:
    setup, rng = augmenter.setup, Random(0)
    for index in indexes:
        yield setup.train[index], 0.5
        yield augmenter.reread(index, rng), 0.5
    weight = _TALK_SHARE[setup.generated] * len(indexes) / _TALK_SENTENCES
    for index in rng.choices(indexes, k=_TALK_SENTENCES):
        yield augmenter.talker.talk(setup.train[index], rng, loosely=False), weight
    answers = [Sample(cue, (), None) for cue in CUES[setup.language].cancel]
    for name in setup.labels.concepts:
        values = [augmenter.swapper.value(name, rng) for _ in range(5)]
        answers += [Sample(tokens, [Span(name, 0, len(tokens))], None) for tokens in values]
    for answer in answers:
        yield answer, _ANSWER_SHARE * len(indexes) / len(answers)
