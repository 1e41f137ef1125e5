"""Spoken tokens, to the syntactic words that parsers trained on written treebanks expect."""

import re
from collections.abc import Sequence

_CLITIC = re.compile(r"(.+?)(n't|'(?:d|s|m|ll|re|ve))")
# "des" is left whole: it is far more often the plural article than "de les".
_FRENCH = {
    "au": "à le", "aux": "à les", "du": "de le", "auquel": "à lequel", "auxquels": "à lesquels",
    "auxquelles": "à lesquelles", "duquel": "de lequel", "desquels": "de lesquels",
    "desquelles": "de lesquelles",
}  # fmt: skip


def split(tokens: Sequence[str], lang: str) -> tuple[list[str], list[list[int]]]:
    """The syntactic words of a sentence, and which of them each token says.

    >>> split(["près", "du", "port"], "fr")
    (['près', 'de', 'le', 'port'], [[0], [1, 2], [3]])
    """
    words: list[str] = []
    said = []
    for token in tokens:
        if lang == "fr":
            parts = _FRENCH.get(token, token).split()
        else:
            parts = list(match.groups()) if (match := _CLITIC.fullmatch(token)) else [token]
        said.append(list(range(len(words), len(words) + len(parts))))
        words += parts
    return words, said
