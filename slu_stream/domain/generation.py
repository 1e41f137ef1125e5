"""A domain's source becomes a corpus."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from slu_stream.corpus import Corpus, Example
from slu_stream.domain.document import PlacedText, unknown_name
from slu_stream.domain.inventory import gather_lists, gather_slots
from slu_stream.domain.items import item_kinds
from slu_stream.domain.markup import MarkedSentence, to_example
from slu_stream.domain.overlaps import shared_sentences
from slu_stream.domain.sampling import Sampler
from slu_stream.domain.source import DomainSource
from slu_stream.domain.speaking import SpokenGrammar
from slu_stream.domain.templates import Pattern, TemplateParser, pattern_of
from slu_stream.errors import SluError
from slu_stream.languages import LANGUAGES, language_and_region
from slu_stream.slots import Slot
from slu_stream.values import DATED
from slu_stream.wordings import Wording, Wordings

_SKIPPING = 0.1  # the share of sentences that are given one of hassil's skip words
_PER_REFUSAL = 30  # sentences drawn for each template under `refuse`

log = logging.getLogger("slu_stream")


class _ParsedWording(NamedTuple):
    intent: str | None  # None under `refuse`
    pattern: Pattern
    line: PlacedText
    is_example: bool


def generate(source: DomainSource, seed: int, size: int, language: str | None) -> Corpus:
    language = _language(source, language)
    templates = TemplateParser(source.rules, source.items)
    written = [
        _ParsedWording(intent, templates.parse(line), line, is_example=False)
        for intent, lines in source.templates.items()
        for line in lines
    ]
    refused = [_ParsedWording(None, templates.parse(line), line, is_example=False) for line in source.refused]
    used = {blank for each in written for blank in each.pattern.blanks}
    lists = gather_lists(source, templates.first_use, language)
    if region := source.language and language_and_region(source.language.text)[1]:
        lists |= {name: replace(slot, region=region) for name, slot in lists.items() if slot.type in DATED}
    uses = {blank: line for blank, line in templates.first_use.items() if blank in used}
    written += [
        _ParsedWording(e.intent, pattern_of(e.pieces), e.line, is_example=True) for e in source.examples
    ]
    intents: dict[str, list[Pattern]] = {}
    for intent, pattern, line, _ in written:
        intents.setdefault(str(intent), []).append(pattern)
        for blank in pattern.blanks:
            uses.setdefault(blank, line)
    named = {name for each in written + refused for blank in each.pattern.blanks for name in blank}
    if unused := sorted(source.slots.keys() - named):
        log.warning(f"no template or example uses these slots, so they are left out: {', '.join(unused)}")

    slots = gather_slots(lists, uses, language)
    items = item_kinds(source, intents, templates.items, lists, slots, language)
    repeated = {name for patterns in intents.values() for p in patterns for name in _repeated(p)}
    for name in repeated.union(*(kind.slots for kinds in items.values() for kind in kinds)):
        slots[name] = replace(slots[name], multiple=True)
    required = {
        intent: tuple(name for name in slots if all(name in pattern.always for pattern in patterns))
        if intent in source.templates
        else ()
        for intent, patterns in intents.items()
    }

    sampler = Sampler(lists, language, Random(seed))
    sentences = list(
        zip((w.pattern for w in written if w.is_example), (e.pieces for e in source.examples), strict=True)
    )
    sentences += sampler.sample(intents.values(), size - len(sentences))
    if source.hassil:
        _add_skip_words(sentences, source.hassil["skip_words"], Random(seed))
    refusals = sampler.sample(
        [[each.pattern for each in refused]] if refused else [], _PER_REFUSAL * len(refused)
    )
    corpus = Corpus(
        _examples("", sentences, written),
        language=language,
        slots=slots,
        required=required,
        hassil=source.hassil,
        refused=list({e.text: e for e in _examples("refuse-", refusals, refused)}.values()),
        wordings=_wordings(source, written + refused, lists, slots, language),
        items=items,
    )
    for notice in () if source.hassil else shared_sentences(corpus):  # hassil has rules to choose by
        log.warning(notice)
    return corpus


def _add_skip_words(
    sentences: list[tuple[Pattern, MarkedSentence]], skip_words: list[str], rng: Random
) -> None:
    for _, pieces in rng.sample(sentences, int(_SKIPPING * len(sentences))) if skip_words else ():
        pieces.insert(rng.choice([0, len(pieces)]), f" {rng.choice(skip_words)} ")


def _examples(
    prefix: str, sentences: Iterable[tuple[Pattern, MarkedSentence]], written: list[_ParsedWording]
) -> list[Example]:
    sources = {each.pattern: (each.intent, each.line.origin) for each in written}
    examples = (
        to_example(f"{prefix}{id}", sources[pattern][0], pieces, sources[pattern][1])
        for id, (pattern, pieces) in enumerate(sentences, 1)
    )
    return [example for example in examples if example.words]


def _wordings(
    source: DomainSource,
    written: list[_ParsedWording],
    lists: dict[str, Slot],
    slots: dict[str, Slot],
    language: str,
) -> Wordings:
    shown: dict[str, list[str]] = {}
    for mention, _ in source.mentions():
        shown.setdefault(mention.source or mention.slot, []).append(mention.text)
    speaker = SpokenGrammar(lists, slots, shown, language)
    spoken = (Wording(w.intent, speaker.speak(w.pattern), w.line.origin, w.is_example) for w in written)
    return Wordings(language, tuple(spoken), frozenset(source.strict))


def _repeated(pattern: Pattern) -> list[str]:
    return [name for name, count in pattern.most.items() if count > 1]


def _language(source: DomainSource, asked: str | None) -> str:
    stated = source.language or (None if asked else source.default_language)
    if stated is None:
        if asked not in (None, *LANGUAGES):
            raise SluError(unknown_name("language", str(asked), LANGUAGES))
        return asked or "en"
    language = language_and_region(stated.text)[0]
    if language not in LANGUAGES:
        stated.fail(unknown_name("language", stated.text, LANGUAGES))
    if asked not in (None, language):
        stated.fail(f"the file says {language!r}, but {asked!r} was asked for; change one of them")
    return language
