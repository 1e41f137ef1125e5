"""Whether the words that are said after a prompt for a name, are a name at all."""

from collections.abc import Iterator, Sequence
from functools import cache

from slu_stream.bundle import pack_folder, parse_json
from slu_stream.frames import Doubt
from slu_stream.languages import language, tokenise
from slu_stream.slots import LONG_LIST, Slot
from slu_stream.understanding.analysis import Analysis
from slu_stream.understanding.outline import fillers
from slu_stream.understanding.resolver import Resolver, callers_listing
from slu_stream.values import parse

ORDINARY_WORDS = "ordinary.json.gz"
"""In a language pack: the words that everyday requests have outside their values."""

_SAMPLE = 50  # of a slot's values, which show whether they are names


@cache
def _ordinary_words(lang: str) -> frozenset[str]:
    return frozenset(parse_json((pack_folder(lang) / ORDINARY_WORDS).read_bytes()))


def _is_ordinary(tokens: Sequence[str], lang: str) -> bool:
    return _ordinary_words(lang).issuperset(tokens)


def _lists_names(slot: Slot, lang: str) -> bool:
    """Names have capitals, or else are seldom ordinary words."""
    sample = [listed.value for listed in slot.values[:: len(slot.values) // _SAMPLE + 1]]
    ordinary = sum(value.islower() and _is_ordinary(tokenise(value, lang), lang) for value in sample)
    return 4 * ordinary < len(sample)


def unlikely_names(analysis: Analysis, resolver: Resolver) -> Iterator[Doubt]:
    """Ordinary words are a name only if they are introduced as one, or are listed and stand alone."""
    utterance, meaning = analysis.utterance, analysis.meanings[0]
    tokens, lang, words = utterance.tokens, utterance.lang, language(utterance.lang)
    for fill in meaning.concepts:
        slot, said, before = fill.slot, tokens[fill.start : fill.end], tokens[: fill.start]
        if (
            fill.name != analysis.context.expect
            or slot.type
            or not (slot.open or len(slot.values) > LONG_LIST)
        ):
            continue
        if slot.spelled and parse("letters", " ".join(said), lang):
            continue
        links = {lead_in[-1] for lead_in in words.phrases.lead_ins if len(lead_in) > 2}
        is_introduced = len(before) > 1 and (before[-1] in links or analysis.is_spelled)
        listings = [resolver.listing(fill.name), callers_listing(utterance.values.get(fill.name, ()), lang)]
        is_listed = any(listing.exactly(said) for listing in listings)
        is_alone = _courteous(lang).issuperset([*before, *tokens[fill.end :]]) or len(meaning.fills) > 1
        if is_introduced or (is_listed and (is_alone or len(slot.values) <= LONG_LIST)):
            continue
        if _is_ordinary(said, lang) and _lists_names(slot, lang):
            yield Doubt(
                "unlikely_value", fill.name, f'"{fill.text}" is everyday talk, and the slot lists names'
            )


@cache
def _courteous(lang: str) -> frozenset[str]:
    return language(lang).cues.politeness.union(fillers(lang), *language(lang).phrases.lead_ins)
