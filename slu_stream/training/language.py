"""What training knows of a language before it sees a domain: word vectors, and everyday sentences."""

from collections import Counter
from functools import cache
from random import Random

from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import NGRAMS, parse_json
from slu_stream.word_vectors import WordVectors, pack_folder

VECTOR_SCALE = 32  # int8 steps to one standard deviation


class LanguagePack(WordVectors):
    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self.ngrams = Ngrams(**parse_json((pack_folder(lang) / NGRAMS).read_bytes()))

    @property
    def common(self) -> Counter[str]:
        """The commonest words, which every domain graph can fall back on."""
        return Counter(self.ngrams.background)

    def neighbours(self, word: str) -> list[str]:
        return list(self.nearest(word, 12))

    def any_word(self, rng: Random) -> str:
        """A word that carries meaning, and is unlikely to be the domain's."""
        return self.words[rng.randrange(150, len(self.words) if rng.random() < 0.5 else 2500)]


load_pack = cache(LanguagePack)
