"""The language packs' counts of everyday requests, which every domain graph can fall back on.

The requests are MASSIVE's train split and the model-written ones in recipes/sentences, less any
that a benchmark holds.

    python -m recipes.everyday en fr
"""

import re
from collections.abc import Iterator
from pathlib import Path

from recipes import massive
from recipes.common import Data, run
from recipes.held_out import benchmark_sentences
from recipes.requests import SENTENCES, spoken
from slu_stream.asr.everyday import Everyday

_WORD = re.compile(r"\w+(?:['-]\w+)*")  # as a recogniser's table writes it


def requests(lang: str, data: Path | None) -> Iterator[str]:
    held_out, texts = benchmark_sentences(data), [e.text for e in massive.corpus(lang, data).train]
    for path in sorted((SENTENCES / lang).glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            texts += re.sub(r"[][]", "", line.partition(": ")[2]).split("|")
    return (text for text in texts if spoken(text, lang) not in held_out)


def main(languages: list[str], data: Data = None) -> None:
    for lang in languages:
        Everyday.count(_WORD.findall(text.lower()) for text in requests(lang, data)).write(lang)


if __name__ == "__main__":
    run(main)
