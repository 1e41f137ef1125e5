"""A domain file with some of it left out, for a trial that meets wordings and values it has not seen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import NamedTuple

from slu_stream.corpus import Corpus, Example
from slu_stream.labels import Origin, Span
from slu_stream.languages import tokenise
from slu_stream.training.calibration import Outcome

_SHARE = 0.2  # of an intent's templates and examples
_SHARE_OF_INTENTS = 0.1  # whose sentences stand for requests that the domain lacks
_MOST, _PER_TEMPLATE = 500, 3  # sentences
_TEMPLATE_WEIGHT = 0.1  # of a sentence: templates are written to differ, so they are no sample of speech
_WRONG_WEIGHT = 1.7  # against a right frame: a wrong `ok` is worse than a refusal
_STRANGER_WEIGHT = 0.45  # a domain's own intents are nearer to each other than most other requests are
_ENOUGH = 3  # templates and examples of an intent


class Estimate(NamedTuple):
    """How a trial did on the wordings that it had not seen."""

    right: int
    wrong: int  # and `ok`
    refused: int
    strangers: int  # sentences of intents that were left out whole
    strangers_ok: int
    weak: list[str]  # intents that need more examples

    def __str__(self) -> str:
        if not (total := self.right + self.wrong + self.refused):
            return "no template or example could be spared, so there is no estimate"
        counts = (self.right / total, self.wrong / total, self.refused / total)
        line = "on {} sentences in unseen wordings: {:.0%} right, {:.0%} wrong and ok, {:.0%} refused"
        others = f"; {self.strangers_ok} of {self.strangers} other requests ok" if self.strangers else ""
        return line.format(total, *counts) + others


def held_out(corpus: Corpus) -> Corpus:
    """Its dev split has the left-out sentences. Those of a left-out intent have no intent and no concepts."""
    assert corpus.wordings
    rng, lang = Random(0), corpus.wordings.language
    drawn: defaultdict[Origin | None, list[Example]] = defaultdict(list)
    for example in corpus.train:
        drawn[example.origin].append(example)
    examples = corpus.wordings.examples
    by_intent: defaultdict[str | None, list[Sequence[Example]]] = defaultdict(list)
    for sentences in drawn.values():
        by_intent[sentences[0].intent].append(sentences)
    strangers = rng.sample(list(by_intent), int(_SHARE_OF_INTENTS * len(by_intent)))
    dev: list[Example] = []
    for intent, own in by_intent.items():
        for spared in own if intent in strangers else _spare(own, rng):
            # An example's first sentence is the one that was written.
            shown = spared[: 1 if spared[0].origin in examples else _PER_TEMPLATE]
            dev += [replace(e, intent=None, spans=()) for e in shown] if intent in strangers else shown
    gone = {example.origin for example in dev}

    def said(example: Example, span: Span) -> tuple[str, ...]:
        return tuple(tokenise(" ".join(word.word for word in example.words[span.start : span.end]), lang))

    def values(examples: Sequence[Example]) -> set[tuple[str, ...]]:
        return {said(e, span) for e in examples for span in e.spans if corpus.slots[span.name].open}

    written = [sentences[0] for origin, sentences in drawn.items() if origin not in gone]
    new = values([example for example in dev if example.origin in examples]) - values(written)
    train = [e for e in corpus.train if e.origin not in gone and not (new and new & values([e]))]
    slots = {
        name: replace(slot, values=tuple(v for v in slot.values if tuple(tokenise(v.value, lang)) not in new))
        for name, slot in corpus.slots.items()
    }
    wordings = tuple(wording for wording in corpus.wordings.wordings if wording.origin not in gone)
    return replace(
        corpus,
        train=train,
        dev=rng.sample(dev, min(len(dev), _MOST)),
        slots=slots,
        wordings=replace(corpus.wordings, wordings=wordings, strict=frozenset()),
    )


def _spare(own: Sequence[Sequence[Example]], rng: Random) -> list[Sequence[Example]]:
    """Some of an intent's templates and examples, such that the rest still show all its slots."""

    def slots(groups: Sequence[Sequence[Example]]) -> set[str]:
        return {span.name for sentences in groups for example in sentences for span in example.spans}

    kept, wanted = list(own), slots(own)
    spared: list[Sequence[Example]] = []
    for sentences in rng.sample(own, min(len(own), _MOST)):
        rest = [other for other in kept if other is not sentences]
        if len(spared) >= max(round(_SHARE * len(own)), 1):
            break
        if rest and slots(rest) == wanted:
            kept = rest
            spared.append(sentences)
    return spared


def weights_of(corpus: Corpus, spared: Sequence[Example], found: Sequence[Outcome]) -> list[float]:
    """How much each outcome weighs in calibration. They go through `spared` once or more."""
    assert corpus.wordings
    return [
        (1.0 if example.origin in corpus.wordings.examples else _TEMPLATE_WEIGHT)
        * (1.0 if example.intent else _STRANGER_WEIGHT)
        * (1.0 if outcome.right else _WRONG_WEIGHT)
        for outcome, example in zip(found, cycle(spared))
    ]


def estimate(corpus: Corpus, spared: Sequence[Example], found: Sequence[Outcome]) -> Estimate:
    counts: Counter[tuple[str | None, str]] = Counter()
    for example, outcome in zip(spared, found, strict=True):
        verdict = "refused" if outcome.analysis.status != "ok" else "right" if outcome.right else "wrong"
        counts[example.intent, verdict] += 1
    sizes = Counter(intent for intent, _ in dict.fromkeys((e.intent, e.origin) for e in corpus.train))
    right, wrong, refused = (sum(counts[name, v] for name in sizes) for v in ("right", "wrong", "refused"))
    weak = [
        name or ""
        for name, size in sizes.items()
        if counts[name, "right"] < counts[name, "wrong"] + counts[name, "refused"]
        or (size < _ENOUGH and not counts[name, "right"])
    ]
    strangers = counts[None, "wrong"] + counts[None, "refused"]
    return Estimate(right, wrong, refused, strangers, counts[None, "wrong"], weak)
