"""Templates and examples in spoken form: trees of tokens and blanks, in which equal branches are shared."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice, permutations, product, zip_longest
from math import factorial, prod
from random import Random
from typing import Literal, NamedTuple, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from slu_stream.labels import Origin
from slu_stream.slots import Slot

MOST_PHRASES = 128  # that are written out for one group
MOST_ORDERS = 24  # of an `any_order` group that are written out; matching takes them all
MOST_STEPS = 5000  # ways to go on from one place in one wording, which only a contrived template reaches

Kind = Literal["all", "any_order", "one"]
T = TypeVar("T")


class Blank(NamedTuple):
    """A place for a slot's value."""

    slot: str
    rules: Slot  # the type, range and openness of the list that it draws from, without the values
    longest: int  # tokens in that list's longest value
    shown: frozenset[str] = frozenset()  # phrases that fill it although the slot does not list them
    barred: frozenset[str] = frozenset()  # values that the slot has only from other lists
    suffix: str = ""  # letters stuck to the value, as in `{thing}s`


Node: TypeAlias = "str | Blank | Group"
Step: TypeAlias = "tuple[str | Blank, tuple[Node, ...]]"  # what is said next, and what is then left to say


class Phrase(NamedTuple):
    """One of the things that a group spells."""

    items: tuple[str | Blank, ...]
    needed: frozenset[str | Blank]  # those that are not optional


class Group:
    """Parts that are all said in order, all said in any order, or of which one is said. Made by `group`."""

    def __init__(self, kind: Kind, parts: tuple[Node, ...]) -> None:
        self.kind, self.parts = kind, parts
        inner = [part for part in parts if isinstance(part, Group)]
        self.optional: bool = (any if kind == "one" else all)(map(is_optional, parts))
        self.leaves: frozenset[str | Blank] = frozenset(
            part for part in parts if not isinstance(part, Group)
        ).union(*(part.leaves for part in inner))
        sizes = [part.size if isinstance(part, Group) else 1 for part in parts]
        orders = factorial(len(parts)) if kind == "any_order" else 1
        self.size: int = sum(sizes) if kind == "one" else orders * prod(sizes)  # how many phrases it spells

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(leaf.slot for leaf in self.leaves if isinstance(leaf, Blank))

    @cached_property
    def first_steps(self) -> list[Step]:
        return list(islice(dict.fromkeys(self._first_steps()), MOST_STEPS))

    def _first_steps(self) -> Iterator[Step]:
        if self.kind == "all":
            yield from steps(self.parts)
            return
        for part in dict.fromkeys(self.parts):
            rest: tuple[Node, ...] = ()
            if self.kind == "any_order":
                at = self.parts.index(part)
                rest = (group("any_order", self.parts[:at] + self.parts[at + 1 :]),)
            yield from ((said, left + rest) for said, left in steps((part,)))

    @cached_property
    def sequences(self) -> list[tuple[Node, ...]]:
        """The runs of parts of which one is said."""
        if self.kind == "one":
            return [(part,) for part in self.parts]
        return [self.parts] if self.kind == "all" else list(islice(permutations(self.parts), MOST_ORDERS))

    @cached_property
    def phrases(self) -> list[Phrase]:
        """All that it spells, or else a varied sample."""
        found = take_turns([_phrases_of(sequence) for sequence in self.sequences], MOST_PHRASES)
        return [Phrase(phrase.items, frozenset()) for phrase in found] if self.optional else found


class Wording(NamedTuple):
    """A template or an example."""

    intent: str | None  # None under `refuse`
    sentences: Group
    origin: Origin
    is_example: bool


_groups: WeakValueDictionary[tuple[Kind, tuple[Node, ...]], Group] = WeakValueDictionary()


def group(kind: Kind, parts: Iterable[Node]) -> Group:
    """The one group of these parts, so that groups can be compared by identity."""
    key = (kind, tuple(parts))
    return _groups.get(key) or _groups.setdefault(key, Group(*key))


def is_optional(node: Node) -> bool:
    return isinstance(node, Group) and node.optional


def steps(left: tuple[Node, ...]) -> Iterator[Step]:
    """Each way to start on what is left to say."""
    for at, node in enumerate(left):
        after = left[at + 1 :]
        if isinstance(node, Group):
            yield from ((said, inside + after) for said, inside in node.first_steps)
        else:
            yield node, after
        if not is_optional(node):
            return


def take_turns(rows: Sequence[Sequence[T]], limit: int) -> list[T]:
    """Up to `limit` different items: the first of each row, then the second of each, and so on."""
    in_turn = (item for column in zip_longest(*rows) for item in column if item is not None)
    return list(islice(dict.fromkeys(in_turn), limit))


def _phrases_of(sequence: Sequence[Node]) -> list[Phrase]:
    choices = [n.phrases if isinstance(n, Group) else [Phrase((n,), frozenset([n]))] for n in sequence]
    picks: Iterable[Sequence[Phrase]] = product(*choices)
    if prod(map(len, choices)) > MOST_PHRASES:
        rng = Random(0)
        picks = ([rng.choice(choice) for choice in choices] for _ in range(MOST_PHRASES))
    return [
        Phrase(tuple(chain(*(p.items for p in pick))), frozenset(chain(*(p.needed for p in pick))))
        for pick in picks
    ]
