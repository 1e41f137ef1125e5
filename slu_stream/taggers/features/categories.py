"""A domain's own semantic categories: its lists of values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence


def kind_of(slot: str) -> str:
    """What a slot holds, without its role: slots of one kind share their values.

    >>> kind_of("toloc.city_name"), kind_of("room")
    ('city_name', 'room')
    """
    return slot.rpartition(".")[2]


class Gazetteer:
    """Finds listed phrases in a sentence."""

    def __init__(self, phrases: Mapping[str, Sequence[str]]) -> None:
        self.phrases = phrases  # spoken phrase -> its kinds
        self._longest: dict[str, int] = {}
        for phrase in phrases:
            first, *rest = phrase.split(" ")
            self._longest[first] = max(self._longest.get(first, 0), len(rest) + 1)

    def adding(self, phrases: Iterable[tuple[str, str]]) -> "Gazetteer":
        """A copy that also lists these (phrase, kind) pairs."""
        merged = dict(self.phrases)
        for phrase, kind in phrases:
            merged[phrase] = list(dict.fromkeys([kind, *merged.get(phrase, ())]))
        return Gazetteer(merged)

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[Sequence[str], int, int]]:
        """The kinds, start and end of the longest phrase at each place, left to right, without overlap."""
        longest, phrases, free = self._longest, self.phrases, 0
        for start, token in enumerate(tokens):
            if token in longest and start >= free:
                for end in range(min(start + longest[token], len(tokens)), start, -1):
                    if kinds := phrases.get(" ".join(tokens[start:end])):
                        yield kinds, start, end
                        free = end
                        break
