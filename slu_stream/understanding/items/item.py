"""An item in the making."""

from dataclasses import dataclass, field

from slu_stream.understanding.items.catalogue import Kinds
from slu_stream.understanding.items.parts import Part
from slu_stream.understanding.items.phrases import NounPhrase


@dataclass(slots=True, eq=False)
class Entry:
    """A value in one item. Several items may have an entry for the same words."""

    part: Part
    reason: str | None = None  # why it is withdrawn
    replaces: Part | None = None


@dataclass(slots=True, eq=False)
class Item:
    kinds: Kinds  # that it may still be
    phrase: NounPhrase | None = None  # that asks for it; None while it has only details
    entries: list[Entry] = field(default_factory=list)
    nouns: list[Part] = field(default_factory=list)
    is_dropped: bool = False

    @property
    def standing(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.reason]

    @property
    def details(self) -> list[Entry]:
        """All that it is said to have or to lack, but for its count."""
        return [e for e in self.entries if e.reason in (None, "negated") and e.part.role != "count"]

    @property
    def count(self) -> float:
        return next((entry.part.value for entry in self.standing if entry.part.role == "count"), 1) or 1

    @property
    def is_named(self) -> bool:
        """Whether a noun or a value says what thing it is."""
        return bool(self.nouns) or any(entry.part.role == "head" for entry in self.standing)

    def holding(self, part: Part) -> list[Entry]:
        """The entries with this value, in whichever slot."""
        return [entry for entry in self.standing if entry.part.value == part.value]

    def rivals(self, part: Part) -> list[Entry]:
        return [entry for entry in self.standing if entry.part.shares_slot(part)]

    def withdraw(self, reason: str) -> None:
        for entry in self.standing:
            entry.reason = reason
        self.nouns = []
