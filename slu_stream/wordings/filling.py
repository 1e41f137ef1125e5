"""Which words may fill a blank."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Literal

from slu_stream.languages import language
from slu_stream.slots import Slot
from slu_stream.values import SAID_AT, Listing, resolve
from slu_stream.values.written import plain
from slu_stream.wordings.grammar import Blank

LONGEST_VALUE = 40  # tokens, unless a listed value has more

ValueOf = Callable[[str, Sequence[str]], str | None]
"""(slot, tokens) to the listed value that is said with just these tokens, or None."""


def listed_in(slots: Mapping[str, Slot], lang: str) -> ValueOf:
    listings = {name: Listing(slot.values, lang) for name, slot in slots.items()}
    return lambda name, tokens: listings[name].exactly(tokens) if name in listings else None


def fills(
    blank: Blank, tokens: tuple[str, ...], value_of: ValueOf, lang: str
) -> Literal["known", "unlisted"] | None:
    if blank.suffix:
        if not tokens[-1].endswith(blank.suffix):
            return None
        tokens = (*tokens[:-1], tokens[-1].removesuffix(blank.suffix))
    value = value_of(blank.slot, tokens)
    if value is None and blank.rules.spelled:
        spellings = resolve(Slot("letters"), " ".join(tokens), lang).readings
        value = value_of(blank.slot, [spellings[0].lower()]) if len(spellings) == 1 else None
    if (
        (value is not None and value not in blank.barred)
        or (blank.shown and " ".join(tokens) in blank.shown)
        or (blank.rules.type and _is_bare_value(blank.rules, tokens, lang))
    ):
        return "known"
    return "unlisted" if blank.rules.open else None


@lru_cache(maxsize=1 << 14)
def _is_bare_value(slot: Slot, tokens: tuple[str, ...], lang: str) -> bool:
    """Whether the type reads the tokens without passing over any: "by twenty percent" has a word more."""
    found = resolve(slot, " ".join(tokens), lang, SAID_AT)
    if not found.readings and not (found.impossible and found.dated):  # a weekday may fit in another year
        return False
    return all(
        resolve(slot, " ".join(tokens[:start] + tokens[end:]), lang, SAID_AT)[:2] != found[:2]
        for start, end in _possible_carriers(slot.type or "", tokens, lang)
    )


def _possible_carriers(kind: str, tokens: tuple[str, ...], lang: str) -> Iterator[tuple[int, int]]:
    """The places of words that the type may skip, and that its usual forms do not have in such a place."""
    carriers, forms = _carriers_and_forms(kind, lang)
    words = [plain(token) for token in tokens]
    for start in range(len(words)):
        for end in range(start + 1, min(start + 5, len(words)) + 1):
            phrase = " ".join(words[start:end])
            placed = f"{'' if start else '^'} {phrase} {'$' if end == len(words) else ''}"
            is_determiner = start == 0 and phrase in language(lang).cues.determiners
            if phrase in carriers and placed not in forms and not is_determiner:
                yield start, end
    if kind == "number" and len(words) > 1:  # it also skips what is counted: "three pizzas"
        yield len(words) - 1, len(words)


@cache
def _carriers_and_forms(kind: str, lang: str) -> tuple[frozenset[str], str]:
    words = language(lang).values
    topics = [words.topics[kind]] if kind in words.topics else words.topics.values()
    carriers = [words.carriers, *(topic.get("", "") for topic in topics), *language(lang).cues.prepositions]
    forms = words.forms.get(kind) or [form for table in words.forms.values() for form in table]
    marked = "".join(f"^ {' '.join(map(plain, form.split()))} $" for form in forms)
    return frozenset(plain("|".join(carriers)).split("|")), marked
