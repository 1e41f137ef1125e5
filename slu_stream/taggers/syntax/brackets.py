"""Bracketed trees as the Penn Treebank writes them, brought onto spoken tokens."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from slu_stream.errors import InputError
from slu_stream.taggers.syntax.trees import TOP, Builder, Tree

_PART = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)|\(\s*([^\s()]*)|(\))|([^\s()]+)")
_UNSPOKEN = re.compile(r"-(NONE|[LR][RSC]B)-")  # traces and escaped brackets


class Bracketed(NamedTuple):
    """A tree over its own words. A child is a word's index, or `~n` for phrase `n`, which comes earlier."""

    words: list[str]
    tags: list[str]
    phrases: list[tuple[str, list[int]]]


def read_brackets(path: str | Path, text: str) -> Iterator[Bracketed]:
    """Each tree of `text`, on one line or several."""
    tree = Bracketed([], [], [])
    pending: list[tuple[str, list[int]]] = []
    start = 0

    def fault(position: int, cause: str) -> InputError:
        return InputError(path, text.count("\n", 0, position) + 1, cause)

    for part in _PART.finditer(text):
        tag, word, label, closing, stray = part.groups()
        if stray:
            raise fault(part.start(), f"expected a bracket or (TAG word), not {stray[:40]!r}")
        if not pending:
            start = part.start()
            if label is None:
                raise fault(start, "a tree must start with a phrase, as in (S (NN word))")
        if label is not None:
            pending.append((re.sub(r"(?<=.)[-=].*", "", label), []))  # NP-SBJ-1 is an NP
        elif closing:
            tree.phrases.append(pending.pop())
            if pending:
                pending[-1][1].append(~(len(tree.phrases) - 1))
            else:
                yield tree
                tree = Bracketed([], [], [])
        elif not (_UNSPOKEN.fullmatch(tag) or _UNSPOKEN.fullmatch(word)):
            pending[-1][1].append(len(tree.words))
            tree.words.append(word)
            tree.tags.append(tag)
    if pending:
        raise fault(start, "this tree's brackets are never closed")


def spoken_tree(tree: Bracketed, said: Sequence[Sequence[int]]) -> Tree:
    """The tree over tokens, given the words that each says. A contraction sits where its first word did."""
    builder = Builder(["+".join(tree.tags[member] for member in members) for members in said])
    nodes: dict[int, list[int]] = {}
    for token, members in enumerate(said):
        nodes.setdefault(members[0], []).append(token)
    for number, (label, children) in enumerate(tree.phrases):
        kept = [node for child in children for node in nodes.get(child, ())]
        if label in ("", "TOP", TOP) or not kept:
            nodes[~number] = kept
        else:
            nodes[~number] = [builder.join(label, kept)]
    return builder.finish()
