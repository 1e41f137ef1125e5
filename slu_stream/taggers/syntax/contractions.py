"""Spoken tokens, to the syntactic words that parsers trained on written treebanks expect."""

from collections.abc import Sequence

from slu_stream.languages import language


def split(tokens: Sequence[str], lang: str) -> tuple[list[str], list[list[int]]]:
    """The syntactic words of a sentence, and which of them each token says.

    >>> split(["près", "du", "port"], "fr")
    (['près', 'de', 'le', 'port'], [[0], [1, 2], [3]])
    """
    words: list[str] = []
    said = []
    for token in tokens:
        parts = language(lang).spoken.syntactic_words(token)
        said.append(list(range(len(words), len(words) + len(parts))))
        words += parts
    return words, said
