"""Each epoch's sentences: the training set, varied as the options say."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from slu_stream.corpus import Example
from slu_stream.languages import language, readings
from slu_stream.training.asr_errors import SimulatedRecogniser
from slu_stream.training.negatives import Negatives
from slu_stream.training.samples import Sample, spoken_sample
from slu_stream.training.swapping import Swapper
from slu_stream.training.system import Options, Setup
from slu_stream.training.talk import Rephraser


class Augmenter:
    def __init__(
        self,
        setup: Setup,
        options: Options,
        examples: Sequence[Example],
        pairs: Sequence[tuple[Sample, Sample]],
    ) -> None:
        """`examples` are the written form of `setup.train`, and `pairs` are as said and as heard."""
        self.setup, self.options, self._pairs = setup, options, pairs
        self._examples, self._lang = examples, setup.language
        self._has_numbers = [any(len(readings(w.word, self._lang)) > 1 for w in e.words) for e in examples]

    @cached_property
    def swapper(self) -> Swapper:
        return Swapper(self.setup)

    @cached_property
    def rephraser(self) -> Rephraser:
        return Rephraser(self.setup, self.swapper)

    @cached_property
    def negatives(self) -> Negatives:
        return Negatives(self.setup, self.swapper)

    @cached_property
    def recogniser(self) -> SimulatedRecogniser:
        return SimulatedRecogniser(self._lang, self.setup.train, self._pairs)

    def draw(self, rng: Random, taught: Sequence[Sample] = ()) -> list[Sample]:
        options, count = self.options, len(self.setup.train)
        size = options.epoch_size or count
        indexes = [*range(count)] * (size // count) + rng.sample(range(count), size % count)
        said = [self._vary(index, rng) for index in indexes]
        said += [self.negatives.draw(rng) for _ in range(round(options.negatives * size))]
        samples = [self.recogniser.hear(s, rng) if rng.random() < options.asr_errors else s for s in said]
        for sample in self.setup.heard:
            if rng.random() < options.transcripts:
                samples.append(sample if rng.random() < 0.8 else replace(sample, confidences=None))
        for sample in rng.sample(taught, min(round(options.taught * size), len(taught))):
            # Errors that were only made up are not worth the teacher's probabilities, which they would lose.
            is_heard = self._pairs and sample.is_annotated and rng.random() < options.asr_errors
            samples.append(self.recogniser.hear(sample, rng) if is_heard else sample)
        rng.shuffle(samples)
        return samples

    def reread(self, index: int, rng: Random) -> Sample:
        """A training sentence, with its numbers read in any of their ways."""
        if not self._has_numbers[index]:
            return self.setup.train[index]
        return spoken_sample(self._examples[index], self._lang, rng)

    def _vary(self, index: int, rng: Random) -> Sample:
        options = self.options
        sample = self.reread(index, rng) if rng.random() < options.readings else self.setup.train[index]
        if rng.random() < options.swap:
            sample = self._spell_code(self.swapper.swap(sample, rng), rng)
        if rng.random() < options.prefixes and len(sample.tokens) > 2:
            sample = sample.edit(rng.randrange(2, len(sample.tokens)), len(sample.tokens), ())
            if not sample.spans and sample.tokens[-1] in language(self._lang).phrases.dangling:
                sample = replace(sample, in_domain=False)  # "show me the" asks for nothing yet
        elif rng.random() < options.talk:
            sample = self.rephraser.talk(sample, rng)
        return sample

    def _spell_code(self, sample: Sample, rng: Random) -> Sample:
        """A value of two or three letters may be a code, which is heard letter by letter."""
        for span in reversed(sample.spans):
            code = sample.phrase(span)
            is_short = span.end - span.start == 1 and len(code) in (2, 3)
            if is_short and not self.setup.slots[span.name].type and rng.random() < 0.3:
                sample = sample.edit(span.start, span.end, list(code), span.name)
        return sample
