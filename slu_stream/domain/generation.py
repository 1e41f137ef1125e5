"""A domain's source becomes a corpus."""

import logging
from dataclasses import replace
from random import Random

from slu_stream.corpus import Corpus
from slu_stream.domain.document import unknown
from slu_stream.domain.inventory import gather_lists, gather_slots
from slu_stream.domain.markup import to_example
from slu_stream.domain.sampling import Sampler
from slu_stream.domain.source import DomainFile
from slu_stream.domain.templates import Pattern, Templates, pattern_of
from slu_stream.errors import SluError
from slu_stream.languages import LANGUAGES

log = logging.getLogger("slu_stream")


def generate(source: DomainFile, seed: int, size: int, language: str | None) -> Corpus:
    language = _language(source, language)
    templates = Templates(source.rules)
    intents = {intent: list(map(templates.parse, lines)) for intent, lines in source.templates.items()}
    used = {blank for patterns in intents.values() for pattern in patterns for blank in pattern.blanks}
    lists = gather_lists(source, templates.first_use, language)
    uses = {blank: line for blank, line in templates.first_use.items() if blank in used}
    for example in source.examples:
        pattern = pattern_of(example.pieces)
        intents.setdefault(example.intent, []).append(pattern)
        for blank in pattern.blanks:
            uses.setdefault(blank, example.line)
    if unused := sorted(source.slots.keys() - {name for blank in uses for name in blank}):
        log.warning(f"no template or example uses these slots, so they are left out: {', '.join(unused)}")

    slots = gather_slots(lists, uses, language)
    for name in {name for patterns in intents.values() for p in patterns for name in _repeated(p)}:
        slots[name] = replace(slots[name], multiple=True)
    required = {
        intent: tuple(name for name in slots if all(name in pattern.always for pattern in patterns))
        if intent in source.templates
        else ()
        for intent, patterns in intents.items()
    }

    sentences = [(example.intent, example.pieces) for example in source.examples]
    sentences += Sampler(lists, language, Random(seed)).sample(intents, size - len(sentences))
    examples = (to_example(str(id), intent, pieces) for id, (intent, pieces) in enumerate(sentences, 1))
    train = [example for example in examples if example.words]
    return Corpus(train, language=language, slots=slots, required=required, generated=True)


def _repeated(pattern: Pattern) -> list[str]:
    return [name for name, count in pattern.most.items() if count > 1]


def _language(source: DomainFile, asked: str | None) -> str:
    stated = source.language
    if stated is None:
        if asked not in (None, *LANGUAGES):
            raise SluError(unknown("language", str(asked), LANGUAGES))
        return asked or "en"
    language = stated.text.lower().replace("_", "-").partition("-")[0]  # en-GB is en
    if language not in LANGUAGES:
        stated.fail(unknown("language", stated.text, LANGUAGES))
    if asked not in (None, language):
        stated.fail(f"the file says {language!r}, but {asked!r} was asked for; change one of them")
    return language
