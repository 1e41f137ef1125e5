"""A wording's outlines for some slots: where the blanks go is settled, and the words are left to choose."""

from collections import Counter
from collections.abc import Iterable
from heapq import nsmallest
from itertools import islice, product
from typing import NamedTuple

from slu_stream.wordings.grammar import MOST_PHRASES, Blank, Group, Node, take_turns

_MOST_OUTLINES = 48  # of one group, for one set of slots
_MOST_SLOT_SETS = 64  # of one group


class Spot(NamedTuple):
    """A blank, as an outline uses it."""

    slot: str
    filled: bool = True


Outline = tuple[str | Spot | Group, ...]  # its groups have no blanks, and few phrases
Slots = tuple[str, ...]  # sorted, with a name for each mention


class Outlines(NamedTuple):
    unfilled: int  # blanks in each
    outlines: list[Outline]


class Outliner:
    def __init__(self, wanted: Slots) -> None:
        self._wanted = Counter(wanted)
        self._known: dict[Group, dict[Slots, Outlines]] = {}

    def outlines(self, node: Node) -> dict[Slots, Outlines]:
        """For each part of the wanted slots that the node can hold, the outlines with fewest unfilled."""
        if isinstance(node, Blank):
            found: dict[Slots, Outlines] = {(): Outlines(1, [(Spot(node.slot, filled=False),)])}
            if node.slot in self._wanted:
                found[node.slot,] = Outlines(0, [(Spot(node.slot),)])
            return found
        if isinstance(node, str) or (node.kind != "all" and not node.slots and node.size <= MOST_PHRASES):
            return {(): Outlines(0, [(node,)])}
        if node not in self._known:
            self._known[node] = _best(pair for run in node.sequences for pair in self._joined(run).items())
        return self._known[node]

    def _joined(self, run: Iterable[Node]) -> dict[Slots, Outlines]:
        found: dict[Slots, Outlines] = {(): Outlines(0, [()])}
        for node in run:
            found = _best(
                (tuple(sorted(held + more)), _followed_by(first, second))
                for (held, first), (more, second) in product(found.items(), self.outlines(node).items())
                if all(held.count(slot) + more.count(slot) <= self._wanted[slot] for slot in more)
            )
        return found


def _followed_by(first: Outlines, second: Outlines) -> Outlines:
    pairs = islice(product(first.outlines, second.outlines), _MOST_OUTLINES)
    return Outlines(first.unfilled + second.unfilled, [head + tail for head, tail in pairs])


def _best(options: Iterable[tuple[Slots, Outlines]]) -> dict[Slots, Outlines]:
    rivals: dict[Slots, list[Outlines]] = {}
    for held, option in options:
        rivals.setdefault(held, []).append(option)
    best = {}
    for held, found in rivals.items():
        fewest = min(option.unfilled for option in found)
        rows = [option.outlines for option in found if option.unfilled == fewest]
        best[held] = Outlines(fewest, take_turns(rows, _MOST_OUTLINES))
    if len(best) <= _MOST_SLOT_SETS:
        return best
    return dict(nsmallest(_MOST_SLOT_SETS, best.items(), key=lambda pair: pair[1].unfilled - len(pair[0])))
