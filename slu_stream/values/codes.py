"""Strings of digits, and codes spelled out in letters and digits."""

import re

from slu_stream.languages import Language
from slu_stream.values.clock import Clock
from slu_stream.values.gloss import gloss

_REPEATED = re.compile(r"(double|triple) (\d\b|=\w|oh)")
_EXAMPLE = re.compile(r"(=\w) as (?:\?|=\w)")  # "b as in boy"
_WRITTEN_CODE = re.compile(r"\b(?:(?=[A-Za-z]*\d)[A-Za-z\d]+|[A-Z]{2,})\b", re.ASCII)


def _expand(said: str) -> str:
    return _REPEATED.sub(lambda match: " ".join([match[2]] * (2 if match[1] == "double" else 3)), said)


def digits(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    """French pairs may part in two ways: "trente quatre vingt deux" is 30 82 or 34 22."""
    said = _digits(tokens, language)
    if not re.fullmatch(r"\+?\d+", said):
        return []
    phrase = language.values.names["splits"].split()
    places = [at + 1 for at in range(len(tokens)) if phrase and tokens[at : at + len(phrase)] == phrase]
    others = [_digits([*tokens[:at], "-", *tokens[at:]], language) for at in places]
    return [said, *(other for other in others if len(other) == len(said))]


def _digits(tokens: list[str], language: Language) -> str:
    return re.sub("[ ./]", "", _expand(gloss(tokens, language, "digits")))


def spell_out(text: str) -> str:
    """Part the characters of written codes, so that "AB12" and "ONE" are not read as words."""
    if text.isupper() and " " in text and not re.search(r"\d", text):  # a recogniser that writes capitals
        return text
    return _WRITTEN_CODE.sub(lambda match: " ".join(match[0]), text)


def code(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    """Capitals and digits. "Oh" may be either, and is more likely to be like its neighbours."""
    said = _expand(_EXAMPLE.sub(r"\1", gloss(tokens, language, "code", unknown="?")))
    if not re.fullmatch(r"(?:(?:\d+|=\w|oh) )+", said + " "):
        return []
    joined = said.replace("oh", "o").replace("=", "").replace(" ", "")
    likely = re.sub(r"(?<=\d)o+|o+(?=\d)", lambda match: "0" * len(match[0]), joined).upper()
    return list(dict.fromkeys([likely, joined.upper(), joined.replace("o", "0")]))
