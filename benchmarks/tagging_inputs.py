"""Endless lines for `tag` to be timed on. No sentence comes twice, so a cache of sentences would not help."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from slu_stream.corpus import Example
from slu_stream.formats import read_corpus


def _fillers(examples: Sequence[Example]) -> dict[str, list[list[str]]]:
    fillers = defaultdict(list)
    for example in examples:
        for span in example.spans:
            fillers[span.name].append(example.text.split()[span.start : span.end])
    return fillers


def clean(data: Path) -> Iterator[str]:
    """ATIS's training sentences, with their slots filled afresh."""
    examples = read_corpus(data / "atis").train
    fillers, rng, seen = _fillers(examples), Random(0), set()
    while True:
        example = rng.choice(examples)
        words = example.text.split()
        for span in reversed(example.spans):
            words[span.start : span.end] = rng.choice(fillers[span.name])
        if (sentence := " ".join(words)) not in seen:
            seen.add(sentence)
            yield sentence


def stray(data: Path) -> Iterator[str]:
    """The same, each with two of MASSIVE's words put in anywhere. Rare words are as likely as common ones."""
    examples = read_corpus(data / "massive" / "en-US.jsonl").train
    vocabulary, rng = sorted({word for example in examples for word in example.text.split()}), Random(1)
    for words in map(str.split, clean(data)):
        for word in rng.sample(vocabulary, 2):
            words.insert(rng.randint(0, len(words)), word)
        yield " ".join(words)


def recognised(data: Path) -> Iterator[str]:
    """Vosk's results for ATIS test, with times and confidences.

    Values that it heard right are filled afresh. Its errors stay where they are, and so they recur.
    """
    corpus, rng, seen = read_corpus(data / "atis"), Random(2), set()
    fillers = _fillers(corpus.train)
    lines = (data / "atis-asr" / "test.jsonl").read_text(encoding="utf-8").splitlines()
    results = [result for result in map(json.loads, lines) if result.get("result")]
    while True:
        result = rng.choice(results)
        example, heard = corpus.test[int(result["id"]) - 1], list(result["result"])
        for span in example.spans:
            said, words = example.text.split()[span.start : span.end], [each["word"] for each in heard]
            places = [at for at in range(len(words)) if words[at : at + len(said)] == said]
            if places and span.name in fillers:
                old, new = heard[places[0] : places[0] + len(said)], rng.choice(fillers[span.name])
                start, step = old[0]["start"], (old[-1]["end"] - old[0]["start"]) / len(new)
                times = [round(start + step * n, 2) for n in range(len(new) + 1)]
                heard[places[0] : places[0] + len(said)] = [
                    {**old[n % len(old)], "start": times[n], "end": times[n + 1], "word": word}
                    for n, word in enumerate(new)
                ]
        if (text := " ".join(each["word"] for each in heard)) not in seen:
            seen.add(text)
            yield json.dumps({"text": text, "result": heard})


class Input(NamedTuple):
    what: str
    suffix: str
    lines: Callable[[Path], Iterator[str]]


INPUTS = {
    "clean": Input("clean sentences", ".txt", clean),
    "stray": Input("sentences with two stray words", ".txt", stray),
    "asr": Input("results of Vosk", ".jsonl", recognised),
}
