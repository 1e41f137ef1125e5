"""What the tagger found, and what it comes to."""

from dataclasses import dataclass
from typing import NamedTuple

from slu_stream.frames import Concept
from slu_stream.slots import Slot


class Meaning(NamedTuple):
    concepts: tuple[Concept, ...] = ()
    withdrawn: tuple[Concept, ...] = ()
    joined: tuple[Concept, ...] = ()
    doubts: tuple[str, ...] = ()  # any of them makes the frame unsure
    cancelled: bool = False
    dated: bool = False  # some value depends on `now`


@dataclass(slots=True)
class Item:
    """A concept while its fate is being decided."""

    concept: Concept
    slot: Slot
    start: int  # in tokens
    end: int
    doubt: str | None  # what is wrong with its value
    reason: str | None = None  # why it is withdrawn

    @property
    def name(self) -> str:
        return self.concept.name

    def agrees_with(self, other: "Item") -> bool:
        mine, theirs = self.concept, other.concept
        return mine.value == theirs.value and (mine.value is not None or mine.text == theirs.text)

    def is_like(self, other: "Item") -> bool:
        """Whether two slots take one kind of value, as `fromloc.city_name` and `toloc.city_name` do."""
        if self.name.rpartition(".")[2] == other.name.rpartition(".")[2]:
            return True
        if self.slot.type or other.slot.type:
            return self.slot.type == other.slot.type
        return bool(self.slot.values) and self.slot.values == other.slot.values
