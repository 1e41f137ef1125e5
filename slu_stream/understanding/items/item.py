"""An item in the making, and what a new value does to those that it has."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from slu_stream.understanding.items.catalogue import Kinds
from slu_stream.understanding.items.parts import Part
from slu_stream.understanding.items.phrases import NounPhrase
from slu_stream.understanding.items.scope import Doubter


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
    is_under_repair: bool = False  # a slot's second value replaces its first
    stale: list[Entry] = field(default_factory=list)  # list values that go, if the repair brings others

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

    def refuse(self, parts: Sequence[Part], doubt: Doubter) -> None:
        """ "No cheese" takes back extra cheese too, but "no extra cheese" leaves the cheese."""
        for part in parts:
            wanted = [each for each in self.holding(part) if not part.mark or each.part.shares_slot(part)]
            if self.phrase and not self.is_named and any(each.part in self.phrase.parts for each in wanted):
                doubt("ambiguous_item", part, "may take out a detail, or the item")
            self._enter(Entry(part, "negated"), wanted)

    def add(self, parts: Sequence[Part], doubt: Doubter, repaired: Part | None = None) -> None:
        """`repaired` stands before a repair cue that brings in the first of them."""
        for part in parts:
            same = [e for e in self.details if e.part.value == part.value and e.part.shares_slot(part)]
            self._enter(
                Entry(part), same + self._replaced(part, doubt, repaired if part is parts[0] else None)
            )

    def _replaced(self, part: Part, doubt: Doubter, repaired: Part | None) -> list[Entry]:
        rivals = self.rivals(part)
        if not part.is_list:
            if self.is_under_repair or all(each.part.value == part.value for each in rivals):
                return rivals
            doubt("conflict", part, "is a second value where the item takes one")
        elif forms := [each for each in rivals if part.feature and each.part.feature == part.feature]:
            return forms[-1:] if repaired or forms[-1] in self.stale else []
        elif self.stale and not part.feature:
            stale, self.stale = self.stale, []
            return [each for each in stale if each in rivals or not each.part.feature]
        elif repaired and rivals:
            if part.gap.corrects and (rivals[-1].part is repaired or (len(rivals) == 1 and not part.feature)):
                return rivals[-1:]
            if part.gap.corrects or not part.feature:
                doubt("ambiguous_item", part, "may join the item's other values, or replace one")
        return []

    def _enter(self, entry: Entry, replaced: Sequence[Entry]) -> None:
        part = entry.part
        for old in dict.fromkeys(replaced):
            is_same = old.part.value == part.value and old.reason == entry.reason
            old.reason = "repeated" if is_same else "corrected"
            entry.replaces = entry.replaces or (None if is_same else old.part)
        self.kinds &= part.kinds
        self.entries.append(entry)
