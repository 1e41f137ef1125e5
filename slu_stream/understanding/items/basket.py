"""Noun phrases to items: each starts one, points back at one, corrects one, or is a detail of one."""

from collections.abc import Sequence
from itertools import pairwise

from slu_stream.understanding.items.catalogue import Catalogue
from slu_stream.understanding.items.item import Entry, Item
from slu_stream.understanding.items.parts import Part
from slu_stream.understanding.items.phrases import NounPhrase
from slu_stream.understanding.items.scope import Doubter, destinations, negated


class Basket:
    def __init__(
        self,
        phrases: Sequence[NounPhrase],
        catalogue: Catalogue,
        doubter: Doubter,
        is_literal: bool,
    ) -> None:
        self._catalogue, self._words, self._doubt = catalogue, catalogue.words, doubter
        self._is_literal = is_literal
        self.items: list[Item] = []
        self.whole = Item(frozenset())  # the values of no item
        self._focus: list[Item] = []  # where details go
        self._is_pointed = False  # the speaker named the focus
        self._negated = negated(phrases, catalogue, doubter)
        ahead = {} if is_literal else destinations(phrases, catalogue, doubter)
        changed: NounPhrase | None = None
        for before, phrase in pairwise([None, *phrases]):
            assert phrase
            if phrase in ahead:
                self._look_ahead(phrase, ahead[phrase])
            changed = self._take(phrase, before, changed)
        if changed:
            self._doubt("unfinished_repair", changed.parts[-1], "is to be changed, but not into anything")

    @property
    def standing(self) -> list[Item]:
        return [item for item in self.items if not item.is_dropped]

    def _take(
        self, phrase: NounPhrase, before: NounPhrase | None, changed: NounPhrase | None
    ) -> NounPhrase | None:
        """`changed` has just named what is to change. Returns this phrase if it does the same."""
        gap, first = phrase.gap, phrase.parts[0]
        if gap.cue("cancel") and not gap.repair and not gap.negation:
            self._start_over(first)
        is_repair = bool(before) and (bool(gap.repair) or self._has_afterthought(phrase))
        is_repair |= bool(before) and self._no_repairs(phrase)
        is_negated = phrase in self._negated and not self._no_repairs(phrase)
        if first.role == "whole":
            self._put(self.whole, phrase, is_negated, before if is_repair else None)
        elif is_negated and phrase.is_thing:
            self._refuse(phrase)
        elif changed and not is_negated:
            self._change(changed, phrase)
        elif not is_negated and (found := self._pointed_at(phrase)):
            return self._turn_to(found, phrase)
        elif is_repair and not is_negated and self._restates(phrase):
            self._alter(self._corrected(phrase), phrase)
        elif not is_negated and self._is_new(phrase):
            self._add(phrase, before)
        else:
            self._focus = self._described(phrase, is_negated)
            for item in self._focus:
                self._put(item, phrase, is_negated, before if is_repair else None)
        return None

    def _start_over(self, first: Part) -> None:
        if len(self.standing) > 1:
            self._doubt("ambiguous_item", first, "follows a cancellation that may be of one item or of all")
        for item in self.standing:
            self._drop(item, "cancelled")

    def _drop(self, item: Item, reason: str) -> None:
        item.withdraw(reason)
        item.is_dropped, self._focus = True, []

    def _has_afterthought(self, phrase: NounPhrase) -> bool:
        """ "A sprite instead"."""
        cue = phrase.after.cue("afterthought")
        return bool(cue and cue.start == phrase.after.start and "repair" not in cue.kinds)

    def _no_repairs(self, phrase: NounPhrase) -> bool:
        """Tell "a small, no large" and "two, no three" from "a burger, no onions"."""
        first, cue = phrase.parts[0], phrase.gap.negation
        if (
            not cue
            or "repair" not in cue.kinds
            or phrase.gap.is_linked
            or phrase.gap.has(self._catalogue.cues.but)
        ):
            return False
        if first.is_list or phrase.gap.has(self._catalogue.cues.having):
            return False
        items = [self.whole] if first.role == "whole" else self.standing[-1:]
        is_known = first.role == "head" and any(item.holding(first) for item in self.standing)
        return not is_known and (first.role == "count" or any(item.rivals(first) for item in items))

    def _adds(self, phrase: NounPhrase) -> bool:
        """ "Oh wait, and a coke", or "actually a coke too"."""
        gap, adding = phrase.gap, (self._words.links | self._words.adding) - self._catalogue.cues.having
        trailing = set(phrase.after.said[:1]) & (adding - self._catalogue.cues.both)
        return gap.has(adding, gap.repair.end if gap.repair else 0) or bool(
            trailing and len(phrase.after.said) < 3
        )

    def _restates(self, phrase: NounPhrase) -> bool:
        """Whether a phrase after a repair cue says the item anew, rather than one detail of it."""
        if not self.standing or (self._adds(phrase) and not phrase.gap.changes):
            return False
        return phrase.is_thing or (phrase.is_counted and not phrase.is_feature)

    def _matching(self, phrase: NounPhrase) -> list[Item]:
        """The items that the phrase describes."""
        found = [
            item
            for item in self.standing
            if item.kinds & phrase.kinds and all(item.holding(part) for part in phrase.values)
        ]
        if place := phrase.gap.ordinal:
            return found[place - 1 : place] if place > 0 else found[-1:]
        last = phrase.parts[-1]
        if len(found) > 1 and not self._doubt.is_plural(last) and not phrase.gap.has(self._words.every):
            self._doubt("ambiguous_item", last, "fits more than one item")
            return found[-1:]
        return found

    def _pointed_at(self, phrase: NounPhrase) -> list[Item]:
        gap = phrase.gap
        if self._is_literal or gap.article != "the" or not (phrase.is_thing or gap.changes or gap.is_about):
            return []
        found = self._matching(phrase)
        if not found and (gap.ordinal or (gap.changes and not gap.repair)):
            self._doubt("ambiguous_item", phrase.parts[-1], "points at no item that was asked for")
        return found

    def _turn_to(self, items: list[Item], phrase: NounPhrase) -> NounPhrase | None:
        for part in phrase.values:
            items[0].entries.append(Entry(part, "repeated"))
        self._focus, self._is_pointed = items, True
        for item in items:
            item.is_under_repair |= bool(phrase.gap.repair or phrase.gap.changes)
        if phrase.gap.changes:
            return phrase
        is_described = phrase.after.end < self._doubt.length and not phrase.after.is_linked
        if not phrase.gap.is_about and not is_described:
            self._doubt("ambiguous_item", phrase.parts[-1], "may be the same thing again, or one more")
        return None

    def _look_ahead(self, first: NounPhrase, thing: NounPhrase | None) -> None:
        """Details are for the thing that follows them ("olives on the small one"), or else for all."""
        if found := self._matching(thing) if thing else self._all_that_fit(first):
            self._focus, self._is_pointed = found, True

    def _all_that_fit(self, phrase: NounPhrase) -> list[Item]:
        found = [item for item in self.standing if item.kinds & phrase.kinds]
        if len(found) > 1 and found[-1].count > 1:
            self._doubt("ambiguous_item", phrase.parts[0], "may be for the last item, or for all")
        return found

    def _refuse(self, phrase: NounPhrase) -> None:
        """ "Not the coke" takes an item out. One that was never asked for is only negated."""
        found = self._matching(phrase)
        for item in found:
            self._drop(item, "negated")
        if not found and any(item.kinds & phrase.kinds for item in self.standing) and len(phrase.parts) > 1:
            self._doubt("ambiguous_item", phrase.parts[-1], "is refused, and no item is just that")
        self.items.append(Item(phrase.kinds, phrase, [Entry(p, "negated") for p in phrase.values], [], True))

    def _change(self, changed: NounPhrase, phrase: NounPhrase) -> None:
        """ "Make the coke a medium", or "change the ham to bacon"."""
        old, new = changed.parts[-1], phrase.parts[0]
        if phrase.gap.is_linked:
            self._doubt("unfinished_repair", old, "is to be changed, but not into anything")
        for item in self._focus:
            if old.is_list and new.is_list and not phrase.is_thing and old.feature == new.feature:
                item.stale = item.holding(old)
                item.add(phrase.values, self._doubt)
            elif phrase.is_thing or item.kinds & phrase.kinds:
                self._alter(item, phrase)
            else:
                self._doubt("foreign", new, "is no detail of the item that is to change")

    def _corrected(self, phrase: NounPhrase) -> Item:
        """The item that is said anew: the same thing, or else the last."""
        fitting = [item for item in self.standing if item.kinds & phrase.kinds]
        heads = [part for part in phrase.values if part.role == "head"]
        same = [item for item in fitting if heads and item.holding(heads[0])]
        last, gap = self._focus[-1] if self._focus else self.standing[-1], phrase.gap
        if same or last in fitting:
            return same[-1] if same and last not in same else last
        is_plain = (
            gap.changes or gap.has(self._catalogue.cues.no) or gap.cue("cancel")
        ) and not gap.is_linked
        if fitting or not (is_plain or self._has_afterthought(phrase)):
            self._doubt(
                "ambiguous_item", phrase.parts[-1], "follows a repair, and may replace any item or none"
            )
        return fitting[-1] if fitting else last

    def _alter(self, item: Item, phrase: NounPhrase) -> None:
        goes_on = phrase.after.starts_clause or phrase.after.has(self._catalogue.cues.having)
        if not item.kinds & phrase.kinds:
            item.withdraw("corrected")
            item.kinds = phrase.kinds
        elif phrase.values and all(map(item.holding, phrase.values)) and item.count == 1 and not goes_on:
            self._doubt("ambiguous_item", phrase.parts[-1], "follows a repair, and changes nothing")
        item.kinds &= phrase.kinds
        is_anew = phrase.is_thing or any(part.is_list and not part.feature for part in phrase.parts)
        item.stale = [entry for entry in item.standing if entry.part.is_list] if is_anew else []
        if len(self._focus) < 2 or item not in self._focus:
            self._focus = [item]
        self._is_pointed = item.is_under_repair = True
        if phrase.is_thing and phrase.parts[-1].role != "stand-in":
            item.phrase = phrase
            item.nouns += [part for part in phrase.parts if part.role == "noun"]
        item.add([*self._article(phrase), *phrase.values] if phrase.is_thing else phrase.values, self._doubt)

    def _article(self, phrase: NounPhrase) -> list[Part]:
        """ "A" as a count, which the frame shows only where it is needed."""
        if phrase.gap.article != "one" or phrase.parts[0].role == "count":
            return []
        at, catalogue = phrase.gap.opener, self._catalogue
        return [Part(at, at + 1, catalogue.counts or ("",), "count", phrase.kinds, 1, is_article=True)]

    def _is_new(self, phrase: NounPhrase) -> bool:
        """Tell "and a pepperoni" from "and a thin crust", and "with a coke" from a meal that has one."""
        last, has_with = self._focus[-1] if self._focus else None, phrase.gap.has(self._catalogue.cues.having)
        fits = bool(last and last.kinds & phrase.kinds)
        if not last or not fits:
            is_earlier = any(item.kinds & phrase.kinds for item in self.standing)
            is_feature = phrase.is_feature
            return phrase.is_thing or (phrase.is_counted and not (is_earlier and is_feature))
        clashes = any(last.rivals(part) and not part.is_list for part in phrase.values)
        if phrase.is_thing:
            is_part = last.is_named and all(part.role != "noun" for part in phrase.parts)
            return not (has_with and is_part and not clashes and phrase.parts[-1].role == "head")
        if not phrase.is_counted or phrase.parts[0].role == "count" or clashes:
            return phrase.is_counted
        if has_with or self._is_literal:
            return not has_with
        if not phrase.gap.is_linked and len(phrase.parts) == 1 and not phrase.parts[0].is_list:
            return False
        if all(part.feature or part.mark for part in phrase.parts):
            return False
        leading = last.phrase.values if last.phrase else []
        if len(phrase.parts) == 1 and not any(map(phrase.parts[0].shares_slot, leading)):
            self._doubt("ambiguous_item", phrase.parts[0], "may be a detail, or one more item")
        return True

    def _add(self, phrase: NounPhrase, before: NounPhrase | None) -> None:
        last = self._focus[-1] if self._focus else None
        nouns = [part for part in phrase.parts if part.role == "noun"]
        fits = last and last.kinds & phrase.kinds and not phrase.gap.is_linked
        is_bare = not phrase.is_counted and not phrase.gap.article
        if last and fits and (not last.phrase or (is_bare and nouns == phrase.parts and not last.nouns)):
            item = last  # its details came first
            item.phrase = last.phrase or phrase
        else:
            self.items.append(item := Item(phrase.kinds, phrase))
            is_beside = is_bare and phrase.gap.is_tight and phrase.parts[0].role == "noun"
            if is_beside and before and before.parts[-1].is_list and before.kinds & phrase.kinds:
                self._doubt("ambiguous_item", before.parts[-1], "may describe either of two items")
        item.nouns += nouns
        for earlier in self._focus:
            earlier.is_under_repair, earlier.stale = False, []
        self._focus, self._is_pointed = [item], False
        item.add([*self._article(phrase), *phrase.values], self._doubt)
        item.kinds &= phrase.kinds

    def _put(self, item: Item, phrase: NounPhrase, is_negated: bool, repaired: NounPhrase | None) -> None:
        """`repaired` stands before the repair cue, if there is one."""
        item.is_under_repair = bool(repaired) or (item.is_under_repair and item is not self.whole)
        if self._adds(phrase):
            item.stale, repaired = [], None
        if is_negated:
            item.refuse(phrase.values, self._doubt)
        else:
            item.add(phrase.values, self._doubt, repaired.parts[-1] if repaired else None)

    def _described(self, phrase: NounPhrase, is_negated: bool) -> list[Item]:
        """The items that a detail is for: those in focus, or else the only other that can have it."""
        gap, first, kinds = phrase.gap, phrase.parts[0], phrase.kinds
        fitting = [item for item in self.standing if item.kinds & kinds]
        is_one_plural = (
            bool(fitting) and fitting[-1].count > 1 and not gap.has(self._words.every - self._words.those)
        )
        if gap.has(self._words.every, gap.start + 2 * gap.is_about_all) and fitting and not is_one_plural:
            return self._all_that_fit(phrase)
        holders = [item for item in fitting if item.holding(first)]
        if is_negated and gap.repair and len(holders) == 1 and not self._is_pointed:
            return holders
        if found := [item for item in self._focus if item.kinds & kinds]:
            return found
        if not fitting:
            self.items.append(Item(kinds))
            return self.items[-1:]
        if not (gap.starts_clause or gap.is_linked) or (self._is_pointed and not gap.starts_clause):
            self._doubt("foreign", first, "is no detail of the item before it")
        elif len(fitting) > 1:
            self._doubt("ambiguous_item", first, "may describe more than one item")
        return fitting[-1:]
