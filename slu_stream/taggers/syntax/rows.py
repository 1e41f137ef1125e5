"""Dependency rows, and how a treebank's or a parser's words are brought onto spoken tokens."""

from collections.abc import Sequence
from typing import NamedTuple

from slu_stream.languages import readings, speak

ROOT = -1


class Row(NamedTuple):
    form: str
    lemma: str
    pos: str
    head: int  # the index of its governor, or ROOT
    relation: str


class Written(NamedTuple):
    """A word as it is written, which may hold several syntactic words, as "du" holds "de le"."""

    text: str
    size: int = 1


def depths(heads: Sequence[int]) -> list[int]:
    """How far each word is from the root. Raises ValueError if its governors never get there."""
    found = [-1] * len(heads)
    for start in range(len(heads)):
        chain, index = [], start
        while index != ROOT and found[index] < 0:
            chain.append(index)
            if len(chain) > len(heads):
                raise ValueError("its governors form a cycle")
            index = heads[index]
        for depth, member in enumerate(reversed(chain), 0 if index == ROOT else found[index] + 1):
            found[member] = depth
    return found


def align(written: Sequence[Written], lang: str) -> tuple[list[str], list[list[int]]]:
    """The spoken tokens of a sentence, and the syntactic words that each one says.

    >>> align([Written("i"), Written("'d"), Written("take"), Written("21"), Written(".")], "en")
    (["i'd", 'take', 'twenty', 'one'], [[0, 1], [2], [3], [3]])
    """
    tokens, owners = speak([word.text for word in written], lang)
    said: list[list[int]] = []
    first = 0
    for index, word in enumerate(written):
        members = list(range(first, first + word.size))
        first += word.size
        start = len(said)
        while len(said) < len(owners) and owners[len(said)] == index:
            said.append(list(members))
        if len(said) == start and said and readings(word.text, lang)[0]:
            said[-1] += members  # a clitic, which is spoken as part of the token before it
    return tokens, said


def fold(words: Sequence[Row], tokens: Sequence[str], said: Sequence[Sequence[int]]) -> tuple[Row, ...]:
    """One row for each token, given the words that it says. The result is still one tree.

    A contraction takes the place of its highest word. A word said as several tokens
    is headed by the first, and a word that is not said hands its dependents to its governor.
    """
    depth = depths([word.head for word in words])
    place: dict[int, int] = {}
    for index, members in enumerate(said):
        for member in members:
            place.setdefault(member, index)
    rows: list[Row] = []
    root = ROOT
    for index, (token, members) in enumerate(zip(tokens, said, strict=True)):
        pos = "+".join(words[member].pos for member in members)
        if not (own := [member for member in members if place[member] == index]):
            rows.append(Row(token, token, pos, place[members[0]], "flat"))
            continue
        whole = index + 1 == len(said) or said[index + 1][0] != members[0]
        lemma = "+".join(words[member].lemma.lower() for member in members) if whole else token
        top = words[min(own, key=depth.__getitem__)]
        governor = top.head
        while governor != ROOT and place.get(governor, index) == index:
            governor = words[governor].head
        if governor != ROOT:
            rows.append(Row(token, lemma, pos, place[governor], top.relation))
        elif root == ROOT:
            root = index
            rows.append(Row(token, lemma, pos, ROOT, "root"))
        else:
            rows.append(Row(token, lemma, pos, root, "parataxis"))
    return tuple(rows)
