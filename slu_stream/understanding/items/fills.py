"""From a basket to fills, and what its items lack."""

from collections.abc import Iterator, Sequence
from math import prod

from slu_stream.frames import Doubt
from slu_stream.labels import Mention
from slu_stream.slots import ItemKind
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.items.basket import Basket
from slu_stream.understanding.items.catalogue import Catalogue
from slu_stream.understanding.items.item import Entry, Item
from slu_stream.understanding.items.scope import Doubter
from slu_stream.understanding.resolver import Resolver
from slu_stream.understanding.values import resolved


def meaning_of(
    utterance: Utterance, prediction: Prediction, basket: Basket, catalogue: Catalogue, resolver: Resolver
) -> Meaning:
    numbers = {item: number for number, item in enumerate(basket.standing, 1)}
    placed: list[tuple[Mention, Entry, str | None, int | None]] = []
    for item in (*basket.items, basket.whole):
        kind = catalogue.first(item.kinds) if item.kinds else None
        for entry in item.entries:
            part = entry.part
            if kind and part.role == "count" and not _shows(entry, item, kind, prediction, resolver):
                continue
            names = [name for name in part.names if not kind or name in kind.slots] or list(part.names)
            is_refused = entry.reason == "negated" and not item.is_dropped
            refusing = [name for name in names if name in catalogue.refusing and is_refused]
            mention = Mention((refusing or names)[0], part.start, part.end, part.confidence)
            placed.append((mention, entry, None if refusing else entry.reason, numbers.get(item)))
    placed.sort(key=lambda each: each[0].start)
    mentions = [mention for mention, *_ in placed]
    sure = prediction.tags_probability if prediction.literal else prod(m.confidence for m in mentions)
    prediction = prediction._replace(mentions=mentions, tags_probability=sure)
    fills, owners = resolved(utterance, prediction._replace(literal=True), resolver), utterance.owners
    for fill, (_, entry, reason, number) in zip(fills, placed, strict=True):
        fill.reason, fill.item = reason, number
        if entry.replaces:
            fill.replaces = (owners[entry.replaces.start], owners[entry.replaces.end - 1] + 1)
    return Meaning(prediction, fills, items=[catalogue.first(item.kinds).name for item in numbers])


def _shows(count: Entry, item: Item, kind: ItemKind, prediction: Prediction, resolver: Resolver) -> bool:
    """ "A" is a concept where the file counts it, where it corrects a number, or where nothing else is."""
    part = count.part
    if kind.count is None:
        return False
    if part.is_article:
        is_needed = (
            count.replaces or item.standing == [count] or (kind.counts_article and not prediction.literal)
        )
        return bool(is_needed and not count.reason and resolver.slot(kind.count).type)
    return True


def _filled(meaning: Meaning, number: int) -> set[str]:
    return {fill.name for fill in meaning.concepts if fill.item == number}


def missing(meaning: Meaning, items: Sequence[Item], catalogue: Catalogue) -> Iterator[Doubt]:
    for number, item in enumerate(items, 1):
        kind, own = catalogue.first(item.kinds), _filled(meaning, number)
        because = f"every {kind.name} has this slot, and item {number} does not"
        yield from (Doubt("missing", slot, because) for slot in kind.required if slot not in own)


def lacks(meaning: Meaning, items: Sequence[Item], catalogue: Catalogue, doubt: Doubter) -> Iterator[Doubt]:
    """What the concepts fail to say of the items."""
    if not items:
        yield Doubt("negated_request", None, "every item was refused or taken back")
    for number, item in enumerate(items, 1):
        kind = catalogue.first(item.kinds)
        if (not _filled(meaning, number) and len(items) > 1) or len({each.name for each in item.kinds}) > 1:
            yield Doubt("incomplete_item", None, f"no concept says what item {number} is")
        if not kind.count and item.count != 1:
            yield Doubt("unexplained_words", None, f"a {kind.name} has no slot for how many")
        if kind.count and _is_uncounted(item, catalogue, doubt):
            yield Doubt("missing", kind.count, f"no number says how many of item {number}")
        for name, *others in (entry.part.names for entry in item.standing):
            if name in catalogue.refusing and catalogue.refusing.issuperset(others):
                yield Doubt("maybe_negated", name, "the slot is only for what is left out")


def _is_uncounted(item: Item, catalogue: Catalogue, doubt: Doubter) -> bool:
    """A plural noun needs a number, though a plural value such as fries does not."""
    counts = [entry.part for entry in item.standing if entry.part.role == "count"]
    if not item.phrase or not all(count.is_article for count in counts):
        return False
    thing, gap = item.phrase.parts[-1], item.phrase.gap
    is_plural = thing.role == "noun" and doubt.is_plural(thing) and gap.article != "the" and not counts
    return is_plural or (gap.hides_a_number and not gap.changes and not item.is_under_repair)
