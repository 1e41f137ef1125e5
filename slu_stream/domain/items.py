"""What each kind of item is made of, read off its uses: those that `items` spell, or Rasa's groups."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from random import Random

from slu_stream.domain.markup import FilledSlot, MarkedSentence
from slu_stream.domain.sampling import Sampler
from slu_stream.domain.source import DomainSource
from slu_stream.domain.templates import Pattern
from slu_stream.languages import language, tokenise
from slu_stream.slots import ItemKind, Slot
from slu_stream.values import parse

_USES = 400  # drawn from each item's template

Use = Sequence[str | FilledSlot]  # one item, as tokens and values

log = logging.getLogger("slu_stream")


def item_kinds(
    source: DomainSource,
    intents: Mapping[str, Sequence[Pattern]],
    items: Mapping[str, Pattern],
    lists: Mapping[str, Slot],
    slots: Mapping[str, Slot],
    lang: str,
) -> dict[str, list[ItemKind]]:
    """For each intent that has any."""
    used = {name: {item for each in patterns for item in each.items} for name, patterns in intents.items()}
    if unused := [name for name in items if not any(name in own for own in used.values())]:
        log.warning(f"no template uses these items, so they are left out: {', '.join(unused)}")
    reader, sampler = _Reader(slots, lang), Sampler(lists, lang, Random(0))
    declared = {
        name: reader.kinds([_spoken(pieces, lang) for _, pieces in sampler.sample([[pattern]], _USES)], name)
        for name, pattern in items.items()
        if name not in unused
    }
    found = {}
    for intent, names in used.items():
        examples = [_spoken(example.pieces, lang) for example in source.examples if example.intent == intent]
        own = [kind for name in declared if name in names for kind in declared[name]]
        if kinds := own or reader.kinds(list(_groups(examples, lang))):
            found[intent] = kinds
    return found


def _spoken(pieces: MarkedSentence, lang: str) -> Use:
    use: list[str | FilledSlot] = []
    for is_text, run in groupby(pieces, lambda piece: isinstance(piece, str)):
        if not is_text:
            use += run
            continue
        text = "".join(map(str, run))
        is_suffix = bool(use) and text[:1].isalpha()  # as in `{thing}s`
        use += tokenise(text.partition(" ")[2] if is_suffix else text, lang)
    return use


def _values(use: Use) -> list[FilledSlot]:
    return [piece for piece in use if isinstance(piece, FilledSlot)]


def _slots(use: Use) -> list[str]:
    return [value.slot for value in _values(use)]


def _groups(examples: Sequence[Use], lang: str) -> Iterator[Use]:
    """Each group, with the words in and around it. An example without groups may be one item."""
    grouped = {value.slot for example in examples for value in _values(example) if value.group}
    words = language(lang).orders
    for example in examples:
        has_groups = any(value.group for value in _values(example))
        places: defaultdict[str | None, list[int]] = defaultdict(list)
        for at, piece in enumerate(example):
            if isinstance(piece, FilledSlot) and (piece.group if has_groups else piece.slot in grouped):
                places[piece.group].append(at)
        for own in places.values():
            start, end = own[0], own[-1] + 1
            if any(isinstance(example[at], FilledSlot) and at not in own for at in range(start, end)):
                yield [example[at] for at in own]
                continue
            near = range(start - 1, max(start - 4, -1), -1)
            plain = takewhile(lambda at: isinstance(example[at], str), near)  # noqa: B023
            start = next((at for at in plain if example[at] in words.one), start)
            has_noun = end < len(example) and isinstance(example[end], str) and example[end] not in words.glue
            use = example[start : end + has_noun]
            if has_groups or words.one.isdisjoint(use[1:]):
                yield use


class _Reader:
    def __init__(self, slots: Mapping[str, Slot], lang: str) -> None:
        self._slots, self._lang, self._glue = slots, lang, language(lang).orders.glue
        self._words, self._cues = language(lang).orders, language(lang).cues
        self._adjectives_follow = language(lang).values.adjectives_follow
        known = [*self._cues.negation, *(phrase for degree in self._words.degrees for phrase in degree)]
        self._known_marks = sorted(known, key=len, reverse=True)
        self._after_head = (self._cues.prepositions | self._cues.excluding) - self._words.of

    def kinds(self, uses: Sequence[Use], name: str | None = None) -> list[ItemKind]:
        """One template, or one intent's groups, may stand for several things: "{dish}|[{size}] {drink}"."""
        names = sorted({slot for use in uses for slot in _slots(use)}, key=self._by_variety, reverse=True)
        for slot in names:
            own, rest = ([use for use in uses if (slot in _slots(use)) == side] for side in (True, False))
            nouns, others = self._nouns(own), self._nouns(rest)
            known = {other for use in own for other in _slots(use)}
            is_other = (not known.issuperset(_slots(use)) or self._noun(use) in others for use in rest)
            if rest and set(nouns).isdisjoint(others) and all(is_other):
                return self.kinds(own, name) + self.kinds(rest, name)
        return [self._kind(uses, name)] if uses else []

    def _by_variety(self, slot: str) -> tuple[int, str]:
        return len(self._slots[slot].values), slot

    def _kind(self, uses: Sequence[Use], name: str | None) -> ItemKind:
        slots = list(dict.fromkeys(slot for use in uses for slot in _slots(use)))
        nouns = self._nouns(uses)
        count = self._count(uses, nouns)
        always = [slot for slot in slots if all(slot in _slots(use) for use in uses)]
        lists = {slot for use in uses for slot in self._listed(use)} - {count}
        head = self._head([use for use in uses if self._noun(use) not in nouns], always, count)
        head = None if head in lists and nouns else head
        return ItemKind(
            name=name or next(iter([*nouns, head or slots[0]])),
            slots=slots,
            required=always if name else [],
            lists=[slot for slot in slots if slot in lists and slot != head],
            leading=[slot for slot in slots if any(slot in self._leading(use, head, nouns) for use in uses)],
            count=count,
            counts_article=not any(use and use[0] in self._words.one for use in uses),
            head=head,
            nouns=nouns,
            marks=self._marks(uses, nouns),
        )

    def _count(self, uses: Sequence[Use], nouns: Sequence[str]) -> str | None:
        """The slot of the numbers with which uses start, unless a unit follows them."""
        starts = {noun.split()[0] for noun in nouns} | self._glue
        firsts = Counter(
            first.slot
            for first, *rest in filter(None, uses)
            if isinstance(first, FilledSlot) and self._slots[first.slot].type in ("number", None)
            if parse("number", first.text, self._lang) is not None
            if not rest or _values(rest[:1]) or rest[0] in starts or not self._words.of.isdisjoint(rest[1:2])
        )
        return max(firsts, key=firsts.__getitem__, default=None)

    def _head(self, nounless: Sequence[Use], always: Sequence[str], count: str | None) -> str | None:
        """Where there may be no noun, the most varied of the slots that are then always there."""
        shared = [set(_slots(use)) - {count} for use in nounless]
        head = max(set.intersection(*shared), key=self._by_variety, default=None) if shared else None
        return head if head in always else None

    def _listed(self, use: Use) -> Iterator[str]:
        """Slots that are declared for several values, that come twice, or that a thing comes "with"."""
        names = _slots(use)
        yield from (name for name in names if self._slots[name].multiple or names.count(name) > 1)
        for at, piece in enumerate(use):
            if piece in self._cues.having or (piece,) in self._cues.negation:
                yield from (name for name in _slots(use[at:])[:1] if not self._slots[name].type)

    def _leading(self, use: Use, head: str | None, nouns: Sequence[str]) -> list[str]:
        ends = {noun.split()[0] for noun in nouns} if head is None else ()
        before = takewhile(lambda p: p.slot != head if isinstance(p, FilledSlot) else p not in ends, use)
        return _slots(self._opening(list(before)))

    def _opening(self, use: Use) -> Use:
        return list(takewhile(lambda piece: piece not in self._after_head, use))

    def _noun(self, use: Use) -> str | None:
        """The file's own words before any preposition, unless they are a unit, a measure or a mark."""
        pieces, found, end = self._opening(use), [], 0
        for is_own, run in groupby(pieces, lambda piece: isinstance(piece, str) and piece not in self._glue):
            words = list(map(str, run))
            start, end = end, end + len(words)
            is_unit = start > 1 and any(self._slots[name].type for name in _slots(pieces[start - 1 : start]))
            if is_own and not is_unit and not self._leads_on(use, end):
                found.append(" ".join(words[: len(words) - len(self._known_mark(words))]))
        return next(filter(None, found if self._adjectives_follow else found[::-1]), None)

    def _leads_on(self, use: Use, at: int) -> bool:
        """Whether the words that end here are about what follows: "boxes" of screws, "double" cheese."""
        is_measure = not self._words.of.isdisjoint(use[at : at + 1])
        if self._adjectives_follow:  # then a noun's details follow it, perhaps after "of"
            return is_measure and len(_values(use[at:])) == 1 and len(_values(use[:at])) < 2
        return is_measure or bool(_values(use[at : at + 1]))

    def _nouns(self, uses: Sequence[Use]) -> list[str]:
        """The commonest first."""
        return [noun for noun, _ in Counter(filter(None, map(self._noun, uses))).most_common()]

    def _known_mark(self, before: Use) -> tuple[str, ...]:
        return next((mark for mark in self._known_marks if tuple(before[-len(mark) :]) == mark), ())

    def _marks(self, uses: Sequence[Use], nouns: Sequence[str]) -> dict[str, list[str]]:
        """A preposition or a measure is a mark only if it tells apart two slots with the same values."""
        names = {slot for use in uses for slot in _slots(use) if not self._slots[slot].type}
        values = Counter(self._slots[name].values for name in names)
        stops = self._words.links | self._cues.having | {word for noun in nouns for word in noun.split()}
        found: defaultdict[str, set[str]] = defaultdict(set)
        for use in uses:
            for at, piece in enumerate(use):
                if isinstance(piece, FilledSlot) and piece.slot in names:
                    plain = takewhile(
                        lambda word: isinstance(word, str) and word not in stops, use[:at][::-1]
                    )
                    words = [str(word) for word in plain if word not in self._cues.determiners][::-1]
                    is_small = self._glue.issuperset(words) or words[-1] in self._words.of
                    is_twin = values[self._slots[piece.slot].values] > 1
                    mark = self._known_mark(use[:at]) or (words if is_twin or not is_small else ())
                    found[piece.slot].add(" ".join(mark))
        return {slot: sorted(marks) for slot, marks in sorted(found.items()) if marks != {""}}
