"""The language packs' counts of word pairs in everyday requests, which every domain graph can fall back on.

The requests are MASSIVE's train split and the model-written ones in recipes/sentences, less any
that a benchmark holds.

    python -m recipes.bigrams en fr
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from recipes import massive
from recipes.common import Data, run
from recipes.held_out import benchmark_sentences
from recipes.requests import SENTENCES, spoken
from slu_stream.asr.general import REQUESTS
from slu_stream.asr.ngrams import START
from slu_stream.bundle import pack_folder, write_json

_WORD = re.compile(r"\w+(?:['-]\w+)*")  # as a recogniser's table writes it


def requests(lang: str, data: Path | None) -> Iterator[str]:
    held_out, texts = benchmark_sentences(data), [e.text for e in massive.corpus(lang, data).train]
    for path in sorted((SENTENCES / lang).glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            texts += re.sub(r"[][]", "", line.partition(": ")[2]).split("|")
    return (text for text in texts if spoken(text, lang) not in held_out)


def main(languages: list[str], data: Data = None) -> None:
    for lang in languages:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text in requests(lang, data):
            for word, following in pairwise([START, *_WORD.findall(text.lower())]):
                counts[word][following] += 1
        write_json(pack_folder(lang) / REQUESTS, counts)


if __name__ == "__main__":
    run(main)
