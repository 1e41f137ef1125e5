"""Requests that list things: which words are values, which item each describes, and what was taken back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod

from slu_stream.bundle import Bundle
from slu_stream.frames import Doubt
from slu_stream.labels import Mention
from slu_stream.slots import ItemKind
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.items.basket import Basket
from slu_stream.understanding.items.catalogue import Catalogue
from slu_stream.understanding.items.elisions import complete, share_out
from slu_stream.understanding.items.gaps import Gap
from slu_stream.understanding.items.item import Entry, Item
from slu_stream.understanding.items.leftovers import Leftovers
from slu_stream.understanding.items.parts import Part, find_parts
from slu_stream.understanding.items.phrases import noun_phrases
from slu_stream.understanding.items.scope import Doubter
from slu_stream.understanding.resolver import Resolver
from slu_stream.understanding.values import resolved

__all__ = ["Catalogue", "catalogues", "itemised"]

_FORMS = 2  # values of a slot that end in one word, for that word to name a feature


def catalogues(bundle: Bundle) -> dict[str, Catalogue]:
    """For each intent that has items."""
    manifest, wordings = bundle.manifest, bundle.wordings
    return {
        intent: Catalogue(intent, kinds, manifest.uses[intent], wordings.words(intent), manifest.language)
        for intent, kinds in manifest.items.items()
        if wordings
    }


def itemised(
    utterance: Utterance, prediction: Prediction, catalogue: Catalogue, resolver: Resolver
) -> Meaning | None:
    """None if the sentence has nothing of any item."""
    parts, tail = find_parts(utterance, prediction, catalogue, resolver)
    if all(part.role in ("whole", "stand-in") for part in parts):
        return None

    def sort_of(part: Part) -> str | None:
        stem = catalogue.stem(utterance.tokens[part.end - 1])
        is_feature = part.is_list and stem in _features(resolver, catalogue, part.names[0])
        return stem if is_feature and part.end - part.start > 1 else None

    doubt = Doubter(utterance, catalogue)
    basket = Basket(noun_phrases(parts, tail, catalogue), catalogue, doubt, sort_of, prediction.literal)
    if not prediction.literal:
        share_out(basket.standing, doubt)
    complete(basket.standing, doubt)
    meaning = _meaning(utterance, prediction, basket, catalogue, resolver)
    if prediction.literal:
        return meaning
    leftovers = Leftovers(utterance.tokens, parts, tail, [*basket.items, basket.whole], catalogue)
    lacks = _lacks(meaning, basket.standing, catalogue, doubt)
    meaning.doubts += dict.fromkeys([*lacks, *doubt.doubts, *leftovers.doubts])
    core = _core(parts[0].gap, basket, catalogue)
    also = catalogue.words.links - catalogue.cues.both
    meaning.gist = sorted(leftovers.kept.union(at for at in core if utterance.tokens[at] not in also))
    if (cue := tail.cue("cancel")) and catalogue.cues.politeness.issuperset(utterance.tokens[cue.end :]):
        meaning.cancelled, meaning.doubts, meaning.items = True, [], ()
        for fill in meaning.concepts:
            fill.reason = "cancelled"
    return meaning


@lru_cache(maxsize=256)
def _features(resolver: Resolver, catalogue: Catalogue, slot: str) -> frozenset[str]:
    """Words such as "crust", which end several of a slot's values and are none themselves."""
    listing = resolver.listing(slot)
    endings = {(catalogue.stem(said[-1]), listing.exactly(said)) for said in listing.phrases if len(said) > 1}
    counts = Counter(ending for ending, _ in endings)
    alone = {catalogue.stem(said[0]) for said in listing.phrases if len(said) == 1}
    return frozenset(ending for ending, count in counts.items() if count >= _FORMS) - alone


def _meaning(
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


def _lacks(meaning: Meaning, items: Sequence[Item], catalogue: Catalogue, doubt: Doubter) -> Iterator[Doubt]:
    if not items:
        yield Doubt("negated_request", None, "every item was refused or taken back")
    for number, item in enumerate(items, 1):
        kind, own = (
            catalogue.first(item.kinds),
            {fill.name for fill in meaning.concepts if fill.item == number},
        )
        because = f"every {kind.name} has this slot, and item {number} does not"
        yield from (Doubt("missing", slot, because) for slot in kind.required if slot not in own)
        if (not own and len(items) > 1) or len({each.name for each in item.kinds}) > 1:
            yield Doubt("incomplete_item", None, f"no concept says what item {number} is")
        counts = [entry.part for entry in item.standing if entry.part.role == "count"]
        if counts and not kind.count and counts[0].value != 1:
            yield Doubt("unexplained_words", None, f"a {kind.name} has no slot for how many")
        if item.phrase and kind.count and not counts and item.phrase.gap.article != "the":
            gap, thing = item.phrase.gap, item.phrase.parts[-1]
            is_counted = thing.role == "noun" or catalogue.words.about.intersection(gap.said[-1:])
            if is_counted and doubt.is_plural(thing):
                yield Doubt(
                    "missing", kind.count, f"item {number} is several things, and no number says how many"
                )
        for fill in meaning.concepts:
            is_bare = any(e.part.start == fill.start and e.reason != "negated" for e in item.entries)
            if fill.item == number and fill.name in catalogue.refusing and is_bare:
                yield Doubt(
                    "maybe_negated", fill.name, f'"{fill.text}" is only known as something to leave out'
                )


def _core(lead: Gap, basket: Basket, catalogue: Catalogue) -> Iterator[int]:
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
