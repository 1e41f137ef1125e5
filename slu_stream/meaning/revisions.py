"""Which concepts the speaker took back: by cancelling, by negating, or by saying another value."""

from collections.abc import Sequence
from dataclasses import replace

from slu_stream.frames import Word
from slu_stream.meaning.cues import CUES
from slu_stream.meaning.mentions import Item
from slu_stream.meaning.scanning import Cue, scan, without_fillers
from slu_stream.text import Spoken

_PAUSE = 0.25  # seconds of silence that stand for a comma
_NEGATION_REACH = 6  # words between a negation and a value that it may still be about
_BREAKS = tuple(",.;:!?…—")


class Revisions:
    """One sentence's cues. `apply` sets the reason of each item that is withdrawn."""

    def __init__(self, words: Sequence[Word], spoken: Spoken, items: list[Item], lang: str) -> None:
        self.words, self.items, self.lang = words, items, lang
        self.tokens, self.owners = spoken
        self.cues = CUES[lang]
        self.doubts: list[str] = []
        self.cancelled = False
        # Gap i lies before item i; the last one follows the last item.
        starts, ends = [0, *(item.end for item in items)], [*(item.start for item in items), len(self.tokens)]
        self.gaps = list(zip(starts, ends, strict=True))
        self.found = [list(scan(self.tokens, start, end, lang)) for start, end in self.gaps]

    def apply(self) -> None:
        repair_from: int | None = None  # the first item after the latest repair cue
        negation: Cue | None = None
        for index, item in enumerate(self.items):
            self._look_back(index)
            negation = self._negation_before(index) or self._carried_on(negation, index)
            if any("repair" in cue.kinds and cue is not negation for cue in self.found[index]):
                repair_from = index
            if negation:
                self._negate(index)
            elif repair_from is not None:
                self._repair(index, repair_from)
            if not item.reason and self._has_afterthought(index):
                self._repair(index, index)
        self._look_back(len(self.items))
        self._check_ending()

    def _said(self, start: int, end: int) -> list[str]:
        return without_fillers(self.tokens[start:end], self.lang)

    def _standing(self, before: int) -> list[Item]:
        """The items before an index that are not withdrawn, the nearest first."""
        return [item for item in reversed(self.items[:before]) if not item.reason]

    def _breaks_after(self, position: int) -> bool:
        """Whether punctuation or a pause comes before the token at `position`."""
        if not 0 < position < len(self.tokens):
            return False
        before, after = self.owners[position - 1], self.owners[position]
        end, start = self.words[before].end, self.words[after].start
        if end is not None and start is not None and start - end >= _PAUSE:
            return True
        return any(word.word.endswith(_BREAKS) for word in self.words[before:after])

    # Cues that bear on what came before them

    def _look_back(self, index: int) -> None:
        for cue in self.found[index]:
            if "cancel" in cue.kinds:
                self._cancel(cue, index)
            elif "rejection" in cue.kinds and index and not self._said(self.gaps[index][0], cue.start):
                self.items[index - 1].reason = "negated"

    def _cancel(self, cue: Cue, index: int) -> None:
        if any("negation" in other.kinds and other.end == cue.start and self.tokens[other.start] not in self.cues.no
               for other in self.found[index]):  # fmt: skip
            return  # "don't forget it"
        is_last = index == len(self.items) and self.cues.politeness.issuperset(
            self._said(cue.end, len(self.tokens))
        )
        opens = index == 0 and not self.cues.politeness.issuperset(self._said(0, cue.start))
        if is_last and not (opens and "repair" in cue.kinds):  # "please can you cancel that" is a request
            self.cancelled = True
        elif "repair" in cue.kinds or self._names_next(cue, index) or self._continues(cue):
            return
        for item in self._standing(index):
            item.reason = "cancelled"

    def _continues(self, cue: Cue) -> bool:
        """ "Forget that" may go on as "forget that meeting"."""
        return self.tokens[cue.end - 1] == "that" and not self._breaks_after(cue.end)

    def _names_next(self, cue: Cue, index: int) -> bool:
        """Whether a cancel cue is about the value after it: "never mind the sugar"."""
        if index == len(self.items) or self._breaks_after(cue.end):
            return False
        between, item = self._said(cue.end, self.gaps[index][1]), self.items[index]
        return self.cues.determiners.issuperset(between) and any(map(item.agrees_with, self._standing(index)))

    def _check_ending(self) -> None:
        """A turn that ends in "no, wait" has not yet said what was wrong."""
        last = self.found[-1][-1] if self.found[-1] else None
        if not last or not self.items or self.items[-1].reason or self.items[-1].concept.replaces:
            return
        unfinished = "repair" in last.kinds and "afterthought" not in last.kinds
        if unfinished and not self._said(last.end, len(self.tokens)):
            self.doubts.append(f"unfinished_repair:{self.items[-1].name}")

    # Negation

    def _negation_before(self, index: int) -> Cue | None:
        item = self.items[index]
        for cue in reversed(self.found[index]):
            if "cancel" in cue.kinds and self._names_next(cue, index):
                return cue
            if "negation" in cue.kinds:
                return cue if item.slot.type != "yes_no" and self._negates(cue, index) else None
            if "repair" in cue.kinds and self.tokens[cue.start] not in self.cues.bridges:
                return None
        return None

    def _negates(self, cue: Cue, index: int) -> bool:
        item, cues = self.items[index], self.cues
        between = self._said(cue.end, item.start)
        if self._breaks_after(cue.end) and self.tokens[cue.end - 1] != "not":
            return False
        if self._is_comparison(cue, between, item) or not cues.shields.isdisjoint(between):
            return False
        if self._is_shielded(cue):
            return False
        unknown = [
            token for token in between
            if token not in cues.bridges and token not in cues.prepositions and token not in cues.determiners
        ]  # fmt: skip
        if self.tokens[cue.start] in cues.no:
            return not unknown and self._no_negates(cue, between, index)
        if any(self._breaks_after(position) for position in range(cue.end + 1, item.start + 1)):
            return False
        if not unknown or (len(between) == 1 and self.tokens[cue.start] in cues.excluding):
            return True
        if len(between) <= _NEGATION_REACH:
            self.doubts.append(f"maybe_negated:{item.name}")
        return False

    def _is_shielded(self, cue: Cue) -> bool:
        """ "Why not Monday" proposes it, and "n'oubliez pas le lait" asks for it."""
        return cue.start > 0 and self.tokens[cue.start - 1] in self.cues.shields_before

    def _is_comparison(self, cue: Cue, between: list[str], item: Item) -> bool:
        """ "No later than five" keeps five. Where "later" is itself a concept, its value takes the "no"."""
        if self.tokens[cue.start] in self.cues.excluding:
            return False
        if self.tokens[item.start] in self.cues.comparisons and not between:
            if isinstance(item.concept.value, str) and not item.slot.type:
                item.concept = replace(item.concept, value=" ".join(self.tokens[cue.start : item.end]))
            return item.slot.type != "range" or self._invert(item)
        return not self.cues.comparisons.isdisjoint(between) and (
            item.slot.type is not None or len(between) > 1
        )

    def _invert(self, item: Item) -> bool:
        """ "Not" before "before five" turns the open end round."""
        if not item.concept.value:
            return True
        turned = [
            {"start": r["end"], "end": r["start"]} for r in item.concept.readings or [item.concept.value]
        ]
        item.concept = replace(item.concept, value=turned[0], readings=tuple(turned) if turned[1:] else ())
        return True

    def _no_negates(self, cue: Cue, between: list[str], index: int) -> bool:
        """Tell "a latte, no sugar" from "to boston, no, denver" and from "no, to denver"."""
        item, cues = self.items[index], self.cues
        if between not in ([], ["more"], ["extra"]) or item.slot.type or item.start > cue.end + len(between):
            return False
        lead = self._said(self.gaps[index][0], cue.start)
        if lead and lead[-1] in cues.additions:
            return True
        if any(map(item.agrees_with, self._standing(index))):
            return True
        earlier = self._target(index, index)
        if earlier is None:
            return not _is_place(item)
        return earlier.slot.multiple and not _is_place(item) and self._preposition(earlier) in (None, "with")

    def _carried_on(self, negation: Cue | None, index: int) -> Cue | None:
        """The negation of the item before, if it covers this one too: "without milk or sugar"."""
        if negation is None or self.found[index]:
            return None
        before, item, cues = self.items[index - 1], self.items[index], self.cues
        between = self._said(*self.gaps[index])
        links = [
            token for token in between if token not in cues.determiners and token not in cues.prepositions
        ]
        excluding = self.tokens[negation.start] in cues.excluding
        if not links:
            if _is_part_with(before, item) and not self._breaks_after(item.start):
                return (
                    negation
                    if not any(other.name == item.name for other in self._negated_run(index))
                    else None
                )
            if (
                not between
                and self._is_in_list(index)
                and (excluding or self.tokens[negation.start] in cues.no)
            ):
                return negation
            if between and self._is_clause(negation) and before.name != item.name:
                self.doubts.append(f"maybe_negated:{item.name}")
        elif len(links) == 1 and links[0] in cues.either:
            return negation
        elif len(links) == 1 and links[0] in cues.both and cues.additions.isdisjoint(between[1:]):
            if len(between) == 1 and item.slot.type is None:
                if not excluding and not self._is_clause(negation):
                    self.doubts.append(f"maybe_negated:{item.name}")
                return negation
            if before.name == item.name:
                self.doubts.append(f"maybe_negated:{item.name}")
        return None

    def _negated_run(self, index: int) -> list[Item]:
        """The negated items just before an index, back to the last "or" or cue."""
        run = []
        for at in range(index - 1, -1, -1):
            run.append(self.items[at])
            if self.found[at] or not self.cues.either.isdisjoint(self._said(*self.gaps[at])):
                break
        return run

    def _is_clause(self, negation: Cue) -> bool:
        """Whether the cue negates a verb, and so perhaps all that follows."""
        return self.tokens[negation.start].endswith("n't") or not self.cues.bridges.isdisjoint(
            self.tokens[negation.end : negation.end + 1]
        )

    def _is_in_list(self, index: int) -> bool:
        """Whether items follow one another from here up to an "or" or an "and"."""
        for start, end in self.gaps[index + 1 : -1]:
            if between := self._said(start, end):
                return len(between) == 1 and between[0] in self.cues.either | self.cues.both
        return False

    def _negate(self, index: int) -> None:
        item = self.items[index]
        item.reason = "negated"
        for earlier in self._standing(index):
            if earlier.name == item.name and earlier.agrees_with(item):
                earlier.reason = "negated"

    # Repairs

    def _has_afterthought(self, index: int) -> bool:
        start, end = self.gaps[index + 1]
        return any(
            "afterthought" in cue.kinds
            and not self._said(start, cue.start)
            and (index + 1 == len(self.items) or "repair" not in cue.kinds)
            and self.cues.politeness.issuperset(self._said(cue.end, end))
            for cue in self.found[index + 1]
        ) and not self.items[index].concept.replaces and self.items[index].name in {
            item.name for item in self._standing(index)
        }  # fmt: skip

    def _preposition(self, item: Item) -> str | None:
        for token in reversed(self.tokens[max(item.start - 2, 0) : item.start]):
            if token not in self.cues.determiners:
                return token if token in self.cues.prepositions else None
        return None

    def _target(self, index: int, cue_at: int) -> Item | None:
        """The item before the cue that the one at `index` would replace."""
        item, standing = self.items[index], self._standing(cue_at)
        if (
            index == cue_at
            and standing
            and standing[0] is self.items[index - 1]
            and self._stands_for(standing[0], item)
        ):
            return standing[0]
        return next((earlier for earlier in standing if earlier.name == item.name), None)

    def _stands_for(self, before: Item, item: Item) -> bool:
        """Whether an item takes the place of the one just before the cue, whatever it was tagged as."""
        if not _are_siblings(before, item):
            return False
        if before.agrees_with(item):  # "to boston, no, from boston"
            return True
        following = self.tokens[item.end : item.end + 1]
        counts_other = item.slot.type == "number" and not self.cues.politeness.issuperset(following)
        return self._preposition(item) in (None, self._preposition(before)) and not counts_other

    def _repair(self, index: int, cue_at: int) -> None:
        item, earlier = self.items[index], self._target(index, cue_at)
        if item.slot.multiple and earlier and earlier.name == item.name:
            adds = not self.cues.additions.isdisjoint(
                set(self._said(*self.gaps[index])) - {self._preposition(earlier)}
            )
            taken = any(other.name == item.name for other in self.items[cue_at:index])
            if adds or taken:
                return
        replaced = [earlier] if earlier else []
        replaced += [
            other for other in self._standing(cue_at) if other is not earlier and _outdates(item, other)
        ]
        if not replaced:
            return
        for other in replaced:
            other.reason = "corrected"
        item.concept = replace(item.concept, replaces=replaced[0].concept.span)
        if earlier and earlier.name != item.name and not earlier.agrees_with(item):
            item.concept, item.slot = replace(item.concept, name=earlier.name), earlier.slot


def _role(item: Item) -> str:
    return item.name.rpartition(".")[0]


def _is_place(item: Item) -> bool:
    """Whether the slot is named for a place. Nobody orders a flight with "no Denver"."""
    name = item.name.lower()
    return any(
        word in name for word in ("city", "loc", "place", "destination", "origin", "airport", "country")
    )


def _are_siblings(one: Item, other: Item) -> bool:
    """Whether two slots take the same kind of value, as `fromloc.city_name` and `toloc.city_name` do."""
    if one.name.rpartition(".")[2] == other.name.rpartition(".")[2]:
        return True
    if one.slot.type or other.slot.type:
        return one.slot.type == other.slot.type
    return bool(one.slot.values) and one.slot.values == other.slot.values


def _is_part_with(one: Item, other: Item) -> bool:
    """Whether two items name one thing between them: "june third", "monday morning", "portland oregon"."""
    if one.name == other.name:
        return False
    timely = ("date", "weekday", "date_or_range")
    return (
        bool(one.slot.part_of and other.slot.part_of)
        or bool(_role(one) and _role(one) == _role(other))
        or (one.slot.type in timely and other.slot.type in ("period_of_day", "time", "when"))
    )


def _outdates(item: Item, other: Item) -> bool:
    """Whether a new part of a date leaves an old one no use: "monday, no, tomorrow"."""
    if not item.slot.part_of or item.slot.part_of != other.slot.part_of:
        return False
    kinds = {item.slot.type, other.slot.type}
    return (
        "date" in kinds
        or kinds == {"weekday", "day_of_month"}
        or (item.slot.type, other.slot.type) == ("weekday", "month")
    )
