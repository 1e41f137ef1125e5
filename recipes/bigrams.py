"""The language packs' counts of word pairs in everyday requests, which every domain graph can fall back on.

The requests are MASSIVE's train split and the model-written ones in recipes/sentences.

    python -m recipes.bigrams en fr
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from recipes import massive
from recipes.common import Data, run
from slu_stream.asr.general import REQUESTS
from slu_stream.asr.ngrams import START
from slu_stream.bundle import pack_folder, write_json

_SENTENCES = Path(__file__).parent / "sentences"
_WORD = re.compile(r"\w+(?:['-]\w+)*")  # as a recogniser's table writes it


def requests(lang: str, data: Path | None) -> Iterator[str]:
    yield from (example.text for example in massive.corpus(lang, data).train)
    for path in sorted((_SENTENCES / lang).glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            yield from re.sub(r"[][]", "", line.partition(": ")[2]).split("|")


def main(languages: list[str], data: Data = None) -> None:
    for lang in languages:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text in requests(lang, data):
            for word, following in pairwise([START, *_WORD.findall(text.lower())]):
                counts[word][following] += 1
        write_json(pack_folder(lang) / REQUESTS, counts)


if __name__ == "__main__":
    run(main)
