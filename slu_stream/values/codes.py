"""Values that are said a symbol at a time: digits, codes and spellings."""

import re
from collections.abc import Callable
from functools import cache
from itertools import product

from slu_stream.languages import Language
from slu_stream.values.corrections import TossUp, last_repair, mended
from slu_stream.values.gloss import gloss
from slu_stream.values.shapes import Shape
from slu_stream.values.sounds import likeness
from slu_stream.values.written import plain

_REPEATED = re.compile(r"(double|triple) (\d\b|=\w|oh)")
_EXAMPLE = re.compile(r"(?:=(\w)|oh) as =(\w)")  # "b as in boy", once the word is cut to its initial
_WRITTEN_CODE = re.compile(r"\b(?:(?=[A-Za-z]*\d)[A-Za-z\d]+|[A-Z]{2,})\b", re.ASCII)
_LONGEST_NAME = 3  # tokens that are said beside their spelling
_ALIKE = 0.7  # of the sounds of the two
_MOST_OHS = 8  # that a pattern may tell apart


def read(kind: str, tokens: list[str], language: Language, shape: Shape | None) -> list[str]:
    """Every reading. The shape settles what the words leave open, and the caller holds the rest to it."""
    if not (cue := last_repair(tokens, language)):
        return _READERS[kind](tokens, language, shape)
    before, after = (read(kind, part, language, None) for part in (tokens[: cue[0]], tokens[cue[1] :]))
    if not (before and after):
        return []
    found = mended(before[0], after[0], shape, is_word=kind == "letters")
    if found == after[:1]:
        return read(kind, tokens[cue[1] :], language, shape)
    if isinstance(before, TossUp):
        found = TossUp(
            [value for each in before for value in mended(each, after[0], shape, kind == "letters")]
        )
    return type(found)(dict.fromkeys(found))


def _expand(said: str) -> str:
    return _REPEATED.sub(lambda match: " ".join([match[2]] * (2 if match[1] == "double" else 3)), said)


def _digits(tokens: list[str], language: Language, shape: Shape | None) -> list[str]:
    """French pairs may part in two ways: "trente quatre vingt deux" is 30 82 or 34 22."""
    said = _joined(tokens, language)
    if not re.fullmatch(r"\+?\d+", said):
        return []
    phrase = language.values.names["splits"].split()
    places = [at + 1 for at in range(len(tokens)) if phrase and tokens[at : at + len(phrase)] == phrase]
    others = [_joined([*tokens[:at], "-", *tokens[at:]], language) for at in places]
    return TossUp(
        [said, *(other for other in others if (shape.fits(other) if shape else len(other) == len(said)))]
    )


def _joined(tokens: list[str], language: Language) -> str:
    return re.sub("[ ./]", "", _expand(gloss(tokens, language, "digits")))


def spell_out(text: str) -> str:
    """Part the characters of written codes, so that "AB12" and "ONE" are not read as words."""
    if text.isupper() and " " in text and not re.search(r"\d", text):  # a recogniser that writes capitals
        return text
    return _WRITTEN_CODE.sub(lambda match: " ".join(match[0]), text)


def _code(tokens: list[str], language: Language, shape: Shape | None) -> list[str]:
    """Capitals and digits. "Oh" may be either, and is more likely to be like its neighbours."""
    spellings = _spellings(tokens, language, "code")
    if len(spellings) != 1:
        return TossUp(spelling.upper() for spelling in spellings)
    [joined] = spellings
    likely = re.sub(r"(?<=\d)o+|o+(?=\d)", lambda match: "0" * len(match[0]), joined).upper()
    if shape and not shape.fits(likely) and joined.upper().count("O") <= _MOST_OHS:
        ways = map("".join, product(*["O0" if symbol in "oO" else symbol for symbol in joined]))
        return TossUp([*filter(shape.fits, ways)] or [likely])
    return list(dict.fromkeys([likely, joined.upper(), joined.replace("o", "0")]))


def _letters(tokens: list[str], language: Language, shape: Shape | None) -> list[str]:
    """A word that is spelled, and perhaps said as well, before or after."""

    def spellings(part: list[str]) -> list[str]:
        return [found.upper() for found in _spellings(part, language, "letters") if found.isalpha()]

    alone = spellings(tokens)
    for size in range(1, min(_LONGEST_NAME + 1, len(tokens) - 1)):
        for name, rest in ((tokens[:size], tokens[size:]), (tokens[-size:], tokens[:-size])):
            if any(len(token) == 1 or token in _no_names(language) for token in name):
                continue
            for word in spellings(rest):
                # Where the name is a letter's too, as Mike is, only its exact spelling makes it a name.
                is_alike = likeness(name, [word.lower()], language, roughly=True) >= _ALIKE
                if word.lower() == "".join(name) if alone else is_alike:
                    return [word]
    return TossUp(alone)


@cache
def _no_names(language: Language) -> frozenset[str]:
    return language.cues.answering.union(cue[0] for cue in language.cues.negation if len(cue) == 1)


def _spellings(tokens: list[str], language: Language, topic: str) -> list[str]:
    """The symbols, with `o` for "oh". There is a second way if an example begins with another letter."""
    said = gloss(_with_initials(tokens, language), language, topic)
    if _is_everyday_speech(tokens, said, language, topic):
        return []
    ways = [_EXAMPLE.sub(r"=\2", said), _EXAMPLE.sub(lambda match: f"={match[1] or 'O'}", said)]
    return [
        way.replace("oh", "o").replace("=", "").replace(" ", "")
        for way in dict.fromkeys(map(_expand, ways))
        if re.fullmatch(r"(?:(?:\d+|=\w|oh) )+", way + " ")
    ]


def _with_initials(tokens: list[str], language: Language) -> list[str]:
    """The word after "as in" becomes its first letter. A lone letter there is no example."""
    tokens = list(tokens)
    for at in range(1, len(tokens)):
        link = next((link for link in _links(language) if tokens[at : at + len(link)] == link), None)
        if (
            link
            and (example := at + len(link)) < len(tokens)
            and tokens[example : example + 2] != ["x", "ray"]
        ):
            tokens[example] = tokens[example][0] if len(tokens[example]) > 1 else "?"
    return tokens


@cache
def _links(language: Language) -> list[list[str]]:
    return [link.split() for link in plain(language.values.topics["code"]["as"]).split("|")]


def _is_everyday_speech(tokens: list[str], said: str, language: Language, topic: str) -> bool:
    """ "I see" and "why" could be letters, but never are. A spelling of one letter has to be plain, too."""
    words = _sound_alikes(language)
    if topic == "letters" and " " not in said:
        return all(len(token) > 1 for token in tokens)
    everyday = words | language.cues.only_in_company
    return not words.isdisjoint(tokens) and everyday.issuperset(tokens)


@cache
def _sound_alikes(language: Language) -> frozenset[str]:
    return frozenset(language.values.names["letter_words"].split("|"))


_READERS: dict[str, Callable[[list[str], Language, Shape | None], list[str]]] = {
    "digits": _digits,
    "code": _code,
    "letters": _letters,
}
