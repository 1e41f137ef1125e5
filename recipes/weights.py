"""Fits each language pack's weights.json: what each kind of evidence says about a frame, in any domain.

    python -m recipes.weights --data DIR

It trains the domains in benchmarks/domains/dev, and two made of a few MASSIVE train sentences an intent.
Those are tried on MASSIVE's dev split, with other intents and spoilt sentences to refuse.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import orjson
import yaml

from benchmarks.domains import DOMAINS, bundle_of
from recipes import massive
from recipes.common import WORK, Data, Work, run
from recipes.requests import Lessons, Said, read_groups
from slu_stream.bundle import Bundle, pack_folder
from slu_stream.corpus import Corpus, Example
from slu_stream.frames import Hypothesis
from slu_stream.languages import LANGUAGES, tokenise
from slu_stream.scoring.cases import Case, Request, read_cases
from slu_stream.scoring.judging import outcome
from slu_stream.slots import Context
from slu_stream.taggers.loading import load_tagger
from slu_stream.training.exemplars import WEIGHTS
from slu_stream.training.fitting import fit_logistic
from slu_stream.understanding.analysis import Fit
from slu_stream.understanding.pipeline import Understanding
from slu_stream.understanding.status import frame_of
from slu_stream.values import SAID_AT

_START = Fit(
    -0.5, 0.6, 1, 1, 0.6, 0.2, 0.5, -0.5, -0.5, -3, -0.5, -0.5, -1, -0.7
)  # each weight's sign and rough size
_PULL = 1.5
_COST_OF_WRONG = {"en": 1.7, "fr": 2.5}  # against a right frame that is refused; the French encoder errs more

Row = tuple[list[float], bool, float]


def from_massive(corpus: Corpus, path: Path, count: int, with_slots: bool) -> list[Case]:
    """Write a domain of `count` examples an intent, and give its cases."""
    rng = Random(count)
    by_intent: dict[str | None, list[Example]] = {}
    for example in rng.sample(corpus.train, len(corpus.train)):
        by_intent.setdefault(example.intent, []).append(example)
    usual = sorted(
        name for name, own in by_intent.items() if name and len(own) > 100 and "general" not in name
    )
    kept = rng.sample(usual, 12 if with_slots else 30)

    def written(example: Example) -> str:
        words = [word.word for word in example.words]
        for span in reversed(example.spans) if with_slots else ():
            words[span.start : span.end] = [f"[{' '.join(words[span.start : span.end])}]({span.name})"]
        return " ".join(words)

    def wanted(example: Example) -> Request:
        slots: dict[str, list[str]] = {}
        for span in example.spans if with_slots else ():
            said = " ".join(word.word for word in example.words[span.start : span.end])
            slots.setdefault(span.name, []).append(" ".join(tokenise(said, "en")))
        return Request(example.intent, slots)

    intents = {name: {"examples": [written(example) for example in by_intent[name][:count]]} for name in kept}
    path.write_text(yaml.safe_dump({"intents": intents}), "utf-8")
    own = rng.sample([example for example in corpus.dev if example.intent in kept], 400)
    others = [
        example.text for example in corpus.dev if example.intent in usual and example.intent not in kept
    ]
    lessons = Lessons(read_groups("en"), "en")
    spoilt = [
        lessons.wrapped(Said(e.text, "same", ()), rng.choice(("back", "later", "two")), rng).text
        for e in own[:80]
    ]
    cases = [(e.text, (wanted(e),)) for e in own] + [(text, ()) for text in rng.sample(others, 80) + spoilt]
    return [Case(path.name, 0, text, None, requests) for text, requests in cases]


def rows(folder: Path, cases: Sequence[Case], weight: float) -> Iterator[Row]:
    """One for each meaning that was compared: its evidence, that times the breadth, and its language."""
    understanding = Understanding(bundle := Bundle(folder), load_tagger(bundle))
    for case in cases:
        context = Context(case.now or SAID_AT, expect=case.expect)
        [analysis] = understanding.analyse([Hypothesis.from_text(case.text or "")], context)
        for meaning in analysis.meanings:
            if meaning.comparison:
                sure = [1.0] * len(meaning.prediction.mentions)
                frame = frame_of(
                    replace(analysis, meanings=[meaning], status="ok", concept_confidences=sure),
                    bundle.manifest,
                )
                is_right = outcome(case.requests, [frame], understanding.slots) == "right"
                fit, breadth = meaning.comparison.fit, meaning.comparison.breadth
                is_in = [float(understanding.language == lang) for lang in LANGUAGES]
                evidence = [*map(float, fit), *(breadth * x for x in fit), *is_in]
                yield evidence, is_right, weight * (1 if is_right else _COST_OF_WRONG[understanding.language])


def write_weights(found: Sequence[Row]) -> None:
    """Languages differ only in their constant."""
    size = len(_START)
    weights = fit_logistic(found, [*_START, *[0.0] * (size + len(LANGUAGES))], _PULL)
    for lang, own in zip(LANGUAGES, weights[2 * size :], strict=True):
        narrow = [round(weights[0] + own, 4), *weights[1:size]]
        broad = [round(base + more, 4) for base, more in zip(narrow, weights[size:], strict=False)]
        stored = orjson.dumps({"narrow": narrow, "broad": broad}, option=orjson.OPT_APPEND_NEWLINE)
        (pack_folder(lang) / WEIGHTS).write_bytes(stored)


def main(data: Data = None, work: Work = WORK / "domains") -> None:
    work.mkdir(parents=True, exist_ok=True)
    found: list[Row] = []
    for path in sorted((DOMAINS / "dev").glob("*.yaml")):
        found += rows(bundle_of(path, work), read_cases(path.with_suffix(".cases.jsonl")), 1)
    for name, count, with_slots in (("massive-intents", 10, False), ("massive-slots", 20, True)):
        cases = from_massive(massive.corpus("en", data), path := work / f"{name}.yaml", count, with_slots)
        found += rows(bundle_of(path, work), cases, 0.5)
    write_weights(found)


if __name__ == "__main__":
    run(main)
