"""The language packs' lists of ordinary words, which are not taken on trust as somebody's name.

They are the words that requests have outside their values, in MASSIVE's train split and in the model-written
requests of recipes/sentences.

    python -m recipes.ordinary_words en fr
"""

import re
from collections import Counter

from recipes import massive
from recipes.common import Data, run
from recipes.requests import SENTENCES
from slu_stream.bundle import pack_folder, write_json
from slu_stream.languages import tokenise
from slu_stream.training.samples import spoken_samples
from slu_stream.understanding.unlisted import ORDINARY_WORDS

_NAMING = re.compile("person|name|artist")  # MASSIVE's slots


def main(languages: list[str], data: Data = None) -> None:
    for lang in languages:
        uses: Counter[str] = Counter()  # as an ordinary word, less those as a name
        for sample in spoken_samples(massive.corpus(lang, data).train, lang):
            uses.update(sample.tokens)
            for span in sample.spans:
                uses.subtract(
                    list(sample.tokens[span.start : span.end]) * (2 if _NAMING.search(span.name) else 1)
                )
        for path in sorted((SENTENCES / lang).glob("*.txt")):
            text = re.sub(r"(?m)^\w+: ", "", path.read_text("utf-8"))
            values = set(tokenise(" ".join(re.findall(r"\[(.*?)\]", text)), lang))
            uses.update(token for token in tokenise(text, lang) if token not in values)
        write_json(pack_folder(lang) / ORDINARY_WORDS, sorted(+uses))


if __name__ == "__main__":
    run(main)
