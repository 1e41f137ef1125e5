"""How written French is said. Each rule gives every reading, the usual one first."""

import re
from collections.abc import Callable

from slu_stream.languages.numerals import is_identifier, spell, spell_digits
from slu_stream.languages.schema import SpokenForm

_ABBREVIATIONS = {
    "st": "saint", "ste": "sainte", "mme": "madame", "mlle": "mademoiselle", "mr": "monsieur",
    "dr": "docteur", "svp": "s' il vous plaît", "stp": "s' il te plaît", "rdv": "rendez vous",
    "plait": "plaît", "pourcent": "pour cent", "weekend": "week end", "km": "kilomètres",
    "min": "minutes", "mn": "minutes", "okay": "ok",
}  # fmt: skip
_SYMBOLS = {
    "&": "et", "%": "pour cent", "@": "arobase", "+": "plus", "°": "degrés", "=": "égale",
    "€": "euros", "$": "dollars", "£": "livres",
}  # fmt: skip
# "des" is left whole: it is far more often the plural article than "de les".
_CONTRACTIONS = {
    "au": "à le", "aux": "à les", "du": "de le", "auquel": "à lequel", "auxquels": "à lesquels",
    "auxquelles": "à lesquelles", "duquel": "de lequel", "desquels": "de lesquels",
    "desquelles": "de lesquelles",
}  # fmt: skip
_FEMININE = {"1": "une", "21": "vingt et une"}

_CONTEXTUAL = frozenset({"hui"})


def _whole(digits: str) -> list[str]:
    coded = [spell_digits(digits, "fr")]
    if len(digits) % 2 == 0:
        pairs = re.findall("..", digits)
        said = (spell_digits(pair, "fr") if pair[0] == "0" else spell(int(pair), "fr") for pair in pairs)
        coded.insert(0, " ".join(said))
    if is_identifier(digits):
        return coded
    number = int(digits)
    counted = [spell(number, "fr")]
    if digits in _FEMININE:
        counted.append(_FEMININE[digits])
    if 1100 <= number < 2000:
        rest = spell(number % 100, "fr") if number % 100 else ""
        counted.append(f"{spell(number // 100, 'fr')} cent {rest}")
    return counted if number < 100 else counted + coded


def _decimal(whole: str, fraction: str | None) -> list[str]:
    if fraction is None:
        return _whole(whole)
    return [f"{_whole(whole)[0]} virgule {_whole(fraction)[0]}"]


def _money(whole: str, cents: str | None, sign: str) -> list[str]:
    rest = spell(int(cents.ljust(2, "0")), "fr") if cents and int(cents) else ""
    return [f"{_whole(whole)[0]} {_SYMBOLS[sign]} {rest}"]


def _large_sum(whole: str, fraction: str | None, scale: str, sign: str) -> list[str]:
    of = "d'" if sign == "€" else "de"
    return [
        f"{_decimal(whole, fraction)[0]} {'mille' if scale == 'k' else f'millions {of}'} {_SYMBOLS[sign]}"
    ]


def _clock(hour: str, minute: str | None) -> list[str]:
    number = int(hour)
    said = _FEMININE.get(str(number)) or spell(number, "fr")
    rest = spell(int(minute), "fr") if minute and int(minute) else ""
    return [f"{said} {'heure' if number < 2 else 'heures'} {rest}"]


def _ordinal(digits: str, ending: str) -> list[str]:
    return ["première" if ending in ("re", "ère") else spell(int(digits), "fr", "ordinal")]


def _word(word: str) -> list[str]:
    return [_ABBREVIATIONS.get(word, word.replace("œ", "oe"))]


_RULES: list[tuple[re.Pattern[str], Callable[..., list[str]]]] = [
    (re.compile(pattern), rule)
    for pattern, rule in (
        (r"(\d{1,2})(?:h|:(?=\d\d))([0-5]\d)?\b", _clock),
        (r"(\d{1,3})(?:[,.](\d+))?([km])([€$£])", _large_sum),
        (r"(\d+)(?:[,.](\d\d?))?([€$£])", _money),
        (r"(\d{1,9})(er|ère|re|ème|eme|e)\b", _ordinal),
        (r"(\d+)(?:[,.](\d+))?", _decimal),
        (r"^[-−](?=\d)", lambda: ["moins"]),
        (r"((?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)')", lambda elided: [elided]),
        (r"([^\W\d_]+(?:'[^\W\d_]+)*)", _word),
        (r"([&%@+°=€$£])", lambda symbol: [_SYMBOLS[symbol]]),
    )
]


def _in_context(before: str, token: str, after: str) -> list[str]:
    return ["aujourd'hui"] if before == "aujourd" else [before, token]


def _syntactic_words(token: str) -> list[str]:
    return _CONTRACTIONS.get(token, token).split()


def _stem(token: str) -> str:
    return token if len(token) <= 3 or token.endswith("ss") else re.sub(r"s$|(?<=u)x$", "", token)


SPOKEN = SpokenForm(_RULES, _CONTEXTUAL, _in_context, _syntactic_words, _stem)
