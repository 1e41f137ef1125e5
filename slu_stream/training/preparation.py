"""From a corpus and its ASR transcripts to the material that every architecture trains on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from slu_stream.corpus import Corpus, Example
from slu_stream.errors import SluError
from slu_stream.frames import Hypothesis
from slu_stream.scoring import carry_over, word_errors
from slu_stream.training.augment import Augmenter
from slu_stream.training.inventory import infer_slots, labels_of, unlisted_slots
from slu_stream.training.profile import profile_of
from slu_stream.training.samples import Sample, spoken_sample, spoken_samples
from slu_stream.training.system import Options, Setup, Vectors

Pair = tuple[Sample, Sample]  # a sentence as it was said, and as it was heard

_HELD_OUT, _MOST_HELD_OUT = 0.1, 600


@dataclass(frozen=True)
class TrainingJob:
    """Everything that decides a bundle."""

    corpus: Corpus
    language: str = "en"
    arch: str | None = None  # None is the profile's
    seed: int = 0
    settings: Mapping[str, object] = field(default_factory=dict)  # changes to the architecture's options
    asr_train: Sequence[Hypothesis] = ()  # transcripts, by the corpus's ids; an id may come more than once
    asr_dev: Sequence[Hypothesis] = ()
    taught: Sequence[Sample] = ()  # sentences labelled by a teacher
    parser: str | None = None
    graph: bool = True  # whether the bundle recognises with its domain graph by default
    vectors: Vectors | None = None  # a teacher's word vectors


def hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Split off a dev set, leaving every label in train. A handful of sentences is its own dev set."""
    rng = Random(0)
    shuffled = rng.sample(examples, len(examples))
    wanted = min(int(_HELD_OUT * len(examples)), _MOST_HELD_OUT)
    train: list[Example] = []
    dev: list[Example] = []
    trained: set[str | None] = set()
    for example in shuffled:
        labels = {example.intent, *(span.name for span in example.spans)}
        (dev if labels <= trained and len(dev) < wanted else train).append(example)
        trained |= labels
    return train, dev or train


def as_written(corpus: Corpus, examples: Sequence[Example]) -> Sequence[Example]:
    """All of a corpus's sentences, or the first that was drawn from each example of a domain file."""
    if not corpus.wordings:
        return examples
    return list({e.origin: e for e in reversed(examples) if e.origin in corpus.wordings.examples}.values())


def _pairs(examples: Iterable[Example], transcripts: Iterable[Hypothesis], lang: str) -> list[Pair]:
    by_id = {example.id: example for example in examples}
    pairs = []
    for heard in transcripts:
        if example := by_id.get(heard.id):
            errors = word_errors(example, heard.words, lang)
            sample = spoken_sample(carry_over(example, heard.words, lang), lang, errors=errors)
            if sample.tokens:
                pairs.append((_nearest_reading(example, sample, lang), sample))
    return pairs


def _nearest_reading(example: Example, heard: Sample, lang: str) -> Sample:
    """We don't know how the speaker read each number, so take the way that is most like what was heard."""
    rng = Random(0)
    tries = [spoken_sample(example, lang)]
    if any(char.isdigit() for char in example.text):
        tries += [spoken_sample(example, lang, rng) for _ in range(8)]
    return min(tries, key=lambda said: len(set(said.tokens) ^ set(heard.tokens)))


def _check(job: TrainingJob) -> None:
    corpus = job.corpus
    if not any(example.spans or example.intent for example in corpus.train):
        raise SluError("there is nothing to learn: no training sentence has a concept or an intent")
    for split, examples, transcripts in (
        ("train", corpus.train, job.asr_train),
        ("dev", corpus.dev, job.asr_dev),
    ):
        if unknown := {heard.id for heard in transcripts} - {example.id for example in examples}:
            raise SluError(f"the ASR transcripts have the id {min(unknown)!r}, which the {split} split lacks")


class Prepared(NamedTuple):
    setup: Setup
    augmenter: Augmenter  # the source of each epoch
    dev: list[Pair]  # the dev sentences as written, and then their real transcripts


def prepare(job: TrainingJob, options: Options) -> Prepared:
    _check(job)
    lang, corpus, profile = job.language, job.corpus, profile_of(job.corpus)
    usable = [example for example in corpus.train if spoken_sample(example, lang).tokens]
    if not usable:
        raise SluError("there is nothing to learn: no training sentence has any words")
    if any(example.intent for example in usable):  # then a sentence without one is no request
        usable = [example for example in usable if example.intent or example.spans]
    train, dev = (usable, corpus.dev) if corpus.dev else hold_out(usable)
    heard = _pairs(train, job.asr_train, lang)
    heard_dev = _pairs(dev, job.asr_dev if corpus.dev else job.asr_train, lang)
    clean_dev = spoken_samples(dev, lang)
    setup = Setup(
        job.arch or profile.arch,
        lang,
        labels_of(train),
        infer_slots(replace(corpus, train=usable), lang),
        train=spoken_samples(train, lang),
        dev=(),
        heard=[sample for _, sample in heard],
        domains={example.intent: example.domain for example in train if example.intent and example.domain},
        parser=job.parser,
        required=corpus.required,
        items=corpus.items,
        profile=profile,
        written=spoken_samples(as_written(corpus, usable), lang),
        taught=job.taught,
        vectors=job.vectors,
    )
    augmenter = Augmenter(setup, options, train, heard)
    rng = Random(0)
    if profile.recasting and options.talk:  # templates alone are too easy to tell checkpoints apart
        if unlisted_slots(setup):
            clean_dev = [augmenter.swapper.swap(sample, rng) for sample in clean_dev]
        clean_dev = [augmenter.rephraser.talk(sample, rng) for sample in clean_dev]
    dev_pairs = [(sample, sample) for sample in clean_dev] + heard_dev
    setup = replace(setup, dev=[sample for _, sample in dev_pairs], drawn=augmenter.draw(rng))
    return Prepared(setup, augmenter, dev_pairs)
