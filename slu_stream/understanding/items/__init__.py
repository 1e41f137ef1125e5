"""Requests that list things: which words are values, which item each describes, and what was taken back."""

from slu_stream.bundle import Bundle
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Meaning, Utterance
from slu_stream.understanding.items.basket import Basket
from slu_stream.understanding.items.catalogue import Catalogue
from slu_stream.understanding.items.elisions import complete, share_out
from slu_stream.understanding.items.fills import lacks, meaning_of, missing
from slu_stream.understanding.items.leftovers import Leftovers, core
from slu_stream.understanding.items.parts import find_parts
from slu_stream.understanding.items.phrases import noun_phrases
from slu_stream.understanding.items.scope import Doubter
from slu_stream.understanding.resolver import Resolver

__all__ = ["Catalogue", "catalogues", "itemised"]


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
    doubt = Doubter(utterance, catalogue)
    basket = Basket(noun_phrases(parts, tail, catalogue), catalogue, doubt, prediction.literal)
    if not prediction.literal:
        share_out(basket.standing, doubt)
    items = basket.standing
    complete(items, doubt)
    meaning = meaning_of(utterance, prediction, basket, catalogue, resolver)
    if prediction.literal:
        if len(items) > 1:  # an item that lacks what its template needs was not cut out right
            meaning.doubts += missing(meaning, items, catalogue)
        return meaning if len(parts) > 1 or any(item.phrase for item in items) else None
    leftovers = Leftovers(utterance.tokens, parts, tail, [*basket.items, basket.whole], catalogue)
    found = [*missing(meaning, items, catalogue), *lacks(meaning, items, catalogue, doubt), *doubt.doubts]
    meaning.doubts += dict.fromkeys(found + leftovers.doubts)
    also = catalogue.words.links - catalogue.cues.both
    needed = (at for at in core(parts[0].gap, basket, catalogue) if utterance.tokens[at] not in also)
    meaning.gist = sorted(leftovers.kept.union(needed))
    if (cue := tail.cue("cancel")) and catalogue.cues.politeness.issuperset(utterance.tokens[cue.end :]):
        meaning.cancelled, meaning.doubts, meaning.items = True, [], ()
        for fill in meaning.concepts:
            fill.reason, fill.item = "cancelled", None
    return meaning
