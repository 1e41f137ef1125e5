"""Accounting for the words around a list's parts.

Words that hold a list together change nothing. Any other word in a thing's or a value's place is a doubt.
The rest is the gist: the request with one bare item, short enough to be compared with the domain's wording.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from slu_stream.frames import Doubt
from slu_stream.understanding.items.basket import Basket
from slu_stream.understanding.items.catalogue import Catalogue
from slu_stream.understanding.items.gaps import Gap, set_phrases
from slu_stream.understanding.items.item import Item
from slu_stream.understanding.items.parts import Part
from slu_stream.understanding.outline import scan_for


class Leftovers:
    def __init__(
        self, tokens: list[str], parts: Sequence[Part], tail: Gap, items: Sequence[Item], catalogue: Catalogue
    ) -> None:
        self._tokens, self._catalogue, self._words = tokens, catalogue, catalogue.words
        self._names: dict[Part, set[str]] = {}  # of the slots and kinds that a part's item has
        for item in items:
            own = [entry.part for entry in item.entries] + item.nouns
            names = {name for part in own for name in part.names} | {kind.name for kind in item.kinds}
            self._names |= dict.fromkeys(own, names)
        self.doubts: list[Doubt] = []
        self.kept: set[int] = set()  # tokens that the gist needs
        for before, part in zip([None, *parts], [*parts, None], strict=True):
            self._account(part.gap if part else tail, before, part)

    def _account(self, gap: Gap, before: Part | None, part: Part | None) -> None:
        stray = self._stray(gap, before, part)
        if part and part.role == "whole":
            self.kept.update(range(gap.negation.start if gap.negation else gap.end)[gap.start :])
            stray = stray[:1] if before and stray[:1] == gap.places[:1] and not gap.starts_clause else []
            stray = stray if before and before.role == "count" else []
        runs = [[at for _, at in run] for _, run in groupby(enumerate(stray), lambda each: each[1] - each[0])]
        is_aside = False
        for run in runs:
            is_aside = self._is_aside(run, gap, before, part, is_aside)
            if not is_aside:
                said = " ".join(self._tokens[at] for at in run)
                self.doubts.append(Doubt("unexplained_words", None, f'"{said}" is in no item'))
        if runs and before:
            self.kept.update(range(gap.start, runs[-1][-1] + 1 if part else gap.end))
        if not part and gap.said and gap.said[-1] in self._catalogue.cues.both | self._catalogue.cues.but:
            self.doubts.append(Doubt("unfinished", None, f'the turn ends in "{gap.said[-1]}"'))

    def _stray(self, gap: Gap, before: Part | None, part: Part | None) -> list[int]:
        tokens, words, catalogue = self._tokens, self._words, self._catalogue
        known = set(self._used_cues(gap, part))
        asking: set[int] = set()
        for cue in scan_for(set_phrases(catalogue.lang), tokens, gap.start, gap.end):
            (asking if "remark" in cue.kinds else known).update(range(cue.start, cue.end))
        if gap.ordinal:
            known.update(range(gap.opener, gap.end))
        idle = {at for cue in gap.cues for at in range(cue.start, cue.end) if "changing" not in cue.kinds}

        def is_explained(at: int) -> bool:
            token = tokens[at]
            if at in known or token in catalogue.cues.either:
                return part is not None or at in known
            if at in asking or at in idle:
                return False
            if token in words.one:  # "and another" asks for something
                return (at == gap.opener and part is not None) or not before or self._is_for_intent(at)
            if token in words.every - words.those and before:  # "a coke each" is no number
                return (before.role == "detail" and gap.is_about_all) or bool(
                    part and (part.role == "detail" or gap.article == "the")
                )
            if token in catalogue.cues.modifiers and before and before.role == "count":
                return True
            return (
                token in catalogue.glue
                or catalogue.is_own(token)
                or self._names_a_slot(at, gap, before, part)
            )

        return [at for at in gap.places if not is_explained(at)]

    def _is_for_intent(self, at: int) -> bool:
        return any(map(self._catalogue.is_own, self._tokens[at + 1 : at + 2]))

    def _used_cues(self, gap: Gap, part: Part | None) -> Iterator[int]:
        is_over = any("ending" in cue.kinds for cue in gap.cues)
        for cue in gap.cues:
            is_afterthought = (
                "afterthought" in cue.kinds and "repair" not in cue.kinds and cue.start == gap.start
            )
            is_turn = not cue.kinds.isdisjoint(("repair", "cancel")) and (part is not None or is_over)
            is_change = "changing" in cue.kinds and part is not None and (gap.repair or gap.article == "the")
            if (
                cue is gap.negation
                or is_afterthought
                or is_turn
                or is_change
                or cue.kinds <= {"closer", "ending"}
            ):
                yield from range(cue.start, cue.end)

    def _names_a_slot(self, at: int, gap: Gap, before: Part | None, part: Part | None) -> bool:
        """ "For toppings" is harmless where toppings follow, but "and a drink" asks for something."""
        words = self._words
        is_for_next = not before or any(self._tokens[p] in words.links for p in gap.places if p < at)
        is_for_next |= at > gap.opener
        near = [part] if is_for_next else [before, part]
        is_asked_for = at < gap.opener and self._tokens[at - 1] in words.one | words.some
        named = self._catalogue.named_by(self._tokens[at])
        is_measure = not words.of.isdisjoint(self._tokens[at + 1 : at + 3]) and part is not None
        return (not is_asked_for or is_measure) and any(
            each and named & self._names.get(each, set()) for each in near
        )

    def _is_aside(
        self, run: list[int], gap: Gap, before: Part | None, part: Part | None, is_in_one: bool
    ) -> bool:
        """Whether words stand where a remark or the verb would, so that the comparison can judge them."""
        tokens, words = self._tokens, self._words
        earlier = [tokens[at] for at in gap.places if at < run[0]]
        later = [tokens[at] for at in gap.places if at > run[-1]]
        if part and not before:
            return self._may_ask(run, earlier, later, part)
        last = next((word for word in reversed(earlier) if word not in words.the), None)
        goes_on = is_in_one and last not in words.links | words.wanting | words.adding
        has_cue = any(cue.start in run and "changing" not in cue.kinds for cue in gap.cues)
        if has_cue or not (last in words.subjects or last in words.reasons or goes_on):
            return False
        return part is None or not words.links.isdisjoint(later)

    def _may_ask(self, run: list[int], earlier: list[str], later: list[str], first: Part) -> bool:
        """Opening words may be how the list is asked for, unless they describe a thing or are one."""
        catalogue, words = self._catalogue, self._words
        if tuple(self._tokens[at] for at in run) in words.remarks:
            return not words.wanting.isdisjoint(later)
        is_beside = all(word in words.of or catalogue.is_content(word) for word in later)
        is_after_article = not words.one.isdisjoint(earlier[-1:]) and words.wanting.isdisjoint(later)
        if first.role != "count" and not first.gap.article and (is_beside or is_after_article):
            return False
        is_listed = bool(later) and later[0] in catalogue.cues.both | catalogue.cues.having
        return not (is_listed and (not earlier or earlier[-1] in words.one | words.some | words.wanting))


def core(lead: Gap, basket: Basket, catalogue: Catalogue) -> Iterator[int]:
    """The opening words, the request's own values, and the least that asks for the first item."""
    item = next((item for item in basket.standing if item.phrase), next(iter(basket.items)))
    is_wanted = lead.negation and not item.is_dropped
    yield from range(lead.negation.start if lead.negation and is_wanted else lead.opener)
    required = catalogue.first(item.kinds).required
    parts = [e.part for e in item.standing if e.part.role in ("count", "head") or e.part.names[0] in required]
    parts += item.nouns[-1:]
    if not item.is_named:
        parts += item.phrase.parts if item.phrase else [entry.part for entry in item.entries]
    if item.phrase and item.phrase.gap.article and not any(part.role == "count" for part in parts):
        yield item.phrase.gap.opener
    for part in (*parts, *(entry.part for entry in basket.whole.standing)):
        is_introduced = part.role == "detail" and item.phrase is not None and part not in item.phrase.parts
        yield from range(part.gap.start if is_introduced else part.start - part.mark, part.end)
