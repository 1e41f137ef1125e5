"""Parts to noun phrases: "two large ham pizzas", or a detail that stands alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from slu_stream.understanding.items.catalogue import Catalogue, Kinds
from slu_stream.understanding.items.gaps import Gap
from slu_stream.understanding.items.parts import Part


@dataclass(eq=False)
class NounPhrase:
    parts: Sequence[Part]
    after: Gap

    @property
    def gap(self) -> Gap:
        return self.parts[0].gap

    @property
    def kinds(self) -> Kinds:
        return _kinds(self.parts)

    @property
    def values(self) -> list[Part]:
        return [part for part in self.parts if part.names]

    @property
    def is_thing(self) -> bool:
        return any(part.is_thing for part in self.parts)

    @property
    def is_counted(self) -> bool:
        """Whether a number or "a" brings it in."""
        return self.parts[0].role == "count" or self.gap.article == "one"

    @property
    def is_feature(self) -> bool:
        return all(part.feature for part in self.parts)

    @property
    def is_detail(self) -> bool:
        return not self.is_thing and self.parts[0].role == "detail"


def _kinds(parts: Sequence[Part]) -> Kinds:
    return frozenset.intersection(*(part.kinds for part in parts))


def noun_phrases(parts: Sequence[Part], tail: Gap, catalogue: Catalogue) -> list[NounPhrase]:
    """Each thing takes the words before it. Then a number or an article takes those that are left."""
    ends: dict[int, int] = {}
    end = len(parts)
    while end:
        start = _start(parts, end - 1, catalogue) if parts[end - 1].is_thing else end - 1
        if parts[end - 1].is_thing:
            ends[start] = end
        end = start
    found, start = [], 0
    while start < len(parts):
        end = ends.get(start, start + 1)
        if start not in ends and _opens(parts[start]) and not parts[start].gap.negation:
            is_pointing = parts[start].gap.article == "the"
            while end < len(parts) and end not in ends and not (is_pointing and parts[end - 1].is_list):
                if not _joins(parts[start:end], parts[end : end + 1], catalogue):
                    break
                end += 1
        found.append(NounPhrase(parts[start:end], parts[end].gap if end < len(parts) else tail))
        start = end
    return found


def _opens(part: Part) -> bool:
    return part.role == "count" or part.gap.article in ("one", "the")


def _start(parts: Sequence[Part], head: int, catalogue: Catalogue) -> int:
    """Without an article to show where it starts, a thing takes no list: "with ham, large coke"."""
    start = surest = head
    while start and _joins(parts[start - 1 : start], parts[start : head + 1], catalogue):
        start -= 1
        part = parts[start]
        is_first = start == 0 or _opens(part) or part.gap.has(catalogue.words.wanting)
        if is_first and not (part.is_list and part.gap.negation):
            surest = start
        elif not part.is_list and all(not each.gap.is_linked for each in parts[start + 1 : head + 1]):
            leads = any(
                name in kind.leading for name in part.names for kind in _kinds(parts[start : head + 1])
            )
            surest = start if leads or part.is_thing else surest
    return surest


def _joins(left: Sequence[Part], right: Sequence[Part], catalogue: Catalogue) -> bool:
    before, part = left[-1], right[0]
    is_pair = before.is_list and part.is_list and catalogue.cues.both.issuperset(part.gap.said)
    is_count_of = before.role == "count" and part.gap.is_tight
    if not (is_pair or is_count_of or (part.gap.is_tight and not part.gap.article)):
        return False
    if part.role == "count" or (part.gap.is_punctuated and not is_pair) or not _kinds([*left, *right]):
        return False
    if before.is_thing and not (part.is_thing and "noun" in (before.role, part.role) and not part.gap.said):
        return False
    return not any(one.shares_slot(other) and not one.is_list for one in left for other in right)
