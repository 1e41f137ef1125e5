"""The language packs in models/languages: word vectors, and n-grams of everyday requests.

The vectors are a sentence encoder's embeddings of single words, reduced by PCA. The words are the
encoder's own whole words and those of MASSIVE's train split, which also gives the n-grams.

    python -m recipes.language en fr
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from recipes import massive
from recipes.common import Data, run
from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import NGRAMS, pack_folder, write_json
from slu_stream.languages import language
from slu_stream.training.language import VECTOR_SCALE
from slu_stream.training.samples import spoken_samples
from slu_stream.training.system import mixed_precision
from slu_stream.word_vectors import VECTORS, WORDS

ENCODERS = {
    "en": "sentence-transformers/all-MiniLM-L12-v2",
    "fr": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
SIZE, WIDTH, BACKGROUND = 22_000, 128, 2000


def whole_words(tokenizer: Any, lang: str, known: Sequence[str]) -> list[str]:
    """The encoder's whole words. A multilingual one's are ranked by how much they look like `known`."""
    pieces = sorted(tokenizer.vocab, key=tokenizer.vocab.get)
    if lang == "en":
        return [piece for piece in pieces if re.fullmatch("[a-z]+", piece)]

    def grams(word: str, size: int) -> list[str]:
        padded = f"^^{word}$"
        return [padded[index : index + size] for index in range(len(word) + 1)]

    triples, pairs = (Counter(gram for word in known for gram in grams(word, size)) for size in (3, 2))

    def surprise(word: str) -> float:
        chances = [(triples[gram] + 0.02) / (pairs[gram[:2]] + 1) for gram in grams(word, 3)]
        return -sum(map(math.log, chances)) / len(chances)

    words = (piece[1:].lower() for piece in pieces if re.fullmatch("▁[a-zàâçéèêëîïôùû]{3,}", piece.lower()))
    return sorted(dict.fromkeys(words), key=surprise)


def embed(words: Sequence[str], tokenizer: Any, encoder: Any) -> torch.Tensor:
    rows = []
    for start in range(0, len(words), 256):
        batch = tokenizer(list(words[start : start + 256]), padding=True, return_tensors="pt")
        with torch.no_grad(), mixed_precision():
            states = encoder(**batch).last_hidden_state.float()
        rows.append((states * batch["attention_mask"][..., None]).sum(dim=1))
    return torch.nn.functional.normalize(torch.cat(rows))


def in_bytes(vectors: torch.Tensor) -> np.ndarray:
    """Reduced by PCA."""
    vectors = vectors - vectors.mean(dim=0)
    directions = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -WIDTH:].flip(1)
    reduced = vectors @ directions
    reduced /= reduced.std(dim=0).sqrt()  # half-way to whitening
    reduced *= VECTOR_SCALE / reduced.square().mean(dim=1, keepdim=True).sqrt()
    return reduced.round().clamp(-127, 127).to(torch.int8).numpy()


def build(lang: str, data: Path | None) -> None:
    samples = spoken_samples(massive.corpus(lang, data).train, lang)
    counts = Counter(token for sample in samples for token in sample.tokens)
    tokenizer = AutoTokenizer.from_pretrained(ENCODERS[lang])
    known = [word for word, _ in counts.most_common()]
    words = list(dict.fromkeys(known + whole_words(tokenizer, lang, known)))[:SIZE]
    vectors = embed(words, tokenizer, AutoModel.from_pretrained(ENCODERS[lang]).eval())
    background = dict(counts.most_common(BACKGROUND))
    background.update({filler[0]: counts.total() // 200 for filler in language(lang).cues.fillers[:2]})
    ngrams = Ngrams.count(((sample.tokens, sample.spans, 1) for sample in samples), background)
    folder = pack_folder(lang)
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / VECTORS, in_bytes(vectors))
    write_json(folder / WORDS, words)
    write_json(folder / NGRAMS, ngrams.to_dict())


def main(languages: list[str], data: Data = None) -> None:
    for lang in languages:
        build(lang, data)


if __name__ == "__main__":
    run(main)
