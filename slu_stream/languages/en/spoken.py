"""How written English is said. Each rule gives every reading, the usual one first."""

import re
from collections.abc import Callable

from slu_stream.languages.numerals import is_identifier, spell, spell_digits
from slu_stream.languages.schema import SpokenForm

_ABBREVIATIONS = {
    "mr": "mister", "mrs": "missus", "ms": "miss", "dr": "doctor", "ft": "fort", "mt": "mount",
    "vs": "versus", "ok": "okay", "oclock": "o'clock", "hr": "hour", "hrs": "hours", "mins": "minutes",
    "pls": "please", "plz": "please", "thx": "thanks", "oz": "ounce", "rd": "road", "blvd": "boulevard",
    "st": "st", "hmm": "hmm", "hm": "hmm", "mm": "hmm", "mhm": "hmm",
}  # fmt: skip
_SYMBOLS = {"&": "and", "%": "percent", "@": "at", "+": "plus", "°": "degrees", "=": "equals"}
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_SCALES = {"k": "thousand", "m": "million", "bn": "billion"}
_CLITICS = frozenset({"'d", "'s", "'m", "'ll", "'re", "'ve", "'t", "n't"})
_HOUR_ENDINGS = frozenset(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty hundred zero o'clock".split()
)
_AFTER_STREET = frozenset("and at by for from in is near on or please to with".split())
_AMOUNT = r"\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d+"

_CONTEXTUAL = _CLITICS | {"am", "st", *_SCALES.values()}


def _cardinal(number: int) -> str:
    return spell(number, "en").replace(" and ", " ")


def _pair(digits: str) -> str:
    """The last two digits of a time, a year or a flight number."""
    if digits == "00":
        return "hundred"
    return f"oh {_cardinal(int(digits))}" if digits[0] == "0" else _cardinal(int(digits))


def _whole(written: str) -> list[str]:
    digits = written.replace(",", "")
    one_by_one = spell_digits(digits, "en")
    coded = [one_by_one, one_by_one.replace("zero", "oh")]
    if is_identifier(digits) and "," not in written:
        return coded
    number = int(digits)
    counted = [_cardinal(number), spell(number, "en")]
    if number < 100 or "," in written:
        return counted
    if number < 200:
        counted.append("a" + counted[1].removeprefix("one"))
    if len(digits) > 4:
        return counted + coded
    if number % 1000 == 0:
        return counted
    paired = [f"{_cardinal(int(digits[:-2]))} {_pair(digits[-2:])}"]
    is_year = 1900 <= number < 2000 or 2010 <= number < 2100
    return (paired + counted if is_year else counted + paired) + coded


def _decimal(whole: str, fraction: str | None) -> list[str]:
    if fraction is None:
        return _whole(whole)
    return [f"{_whole(whole)[0]} point {spell_digits(fraction, 'en')}"]


def _money(sign: str, whole: str, cents: str | None) -> list[str]:
    unit = _CURRENCIES[sign] + ("" if whole == "1" else "s")
    if cents is None or not cents.strip("0"):
        return [f"{amount} {unit}" for amount in _whole(whole)]
    if len(cents) > 2:
        return [f"{_decimal(whole, cents)[0]} {unit}"]
    return [f"{_whole(whole)[0]} {unit} {_cardinal(int(cents.ljust(2, '0')))}"]


def _large_sum(sign: str, whole: str, fraction: str | None, scale: str) -> list[str]:
    return [f"{_decimal(whole, fraction)[0]} {_SCALES[scale]} {_CURRENCIES[sign]}s"]


def _clock(hour: str, minute: str) -> list[str]:
    said = _cardinal(int(hour))
    if minute != "00":
        return [f"{said} {_pair(minute)}"]
    return [f"{said} o'clock", said] if 0 < int(hour) <= 12 else [f"{said} hundred"]


def _time_of_day(hour: str, minute: str | None, half: str) -> list[str]:
    said = _cardinal(int(hour)) if minute in (None, "00") else _clock(hour, minute or "")[0]
    return [f"{said} {half} m"]


def _word(word: str) -> list[str]:
    if word in _ABBREVIATIONS:
        return [_ABBREVIATIONS[word]]
    unsayable = word.isascii() and word.isalpha() and len(word) <= 5 and not set(word) & set("aeiouy")
    return [" ".join(word) if unsayable else word]


_RULES: list[tuple[re.Pattern[str], Callable[..., list[str]]]] = [
    (re.compile(pattern), rule)
    for pattern, rule in (
        (r"(\d{1,2})(?:[:.]?([0-5]\d))?([ap])\.?m\b", _time_of_day),
        (r"(\d{1,2}):([0-5]\d)(?::00)?(?!\d)", _clock),
        (r"([$£€])(\d{1,3})(?:\.(\d+))?(k|m|bn)\b", _large_sum),
        (rf"([$£€])({_AMOUNT})(?:\.(\d+))?", _money),
        (rf"({_AMOUNT})(?:\.(\d+))?([$£€])", lambda whole, cents, sign: _money(sign, whole, cents)),
        (r"(\d{1,9})(?:st|nd|rd|th)\b", lambda digits: [spell(int(digits), "en", "ordinal")]),
        (rf"({_AMOUNT})(?:\.(\d+))?", _decimal),
        (r"^[-−](?=\d)", lambda: ["minus"]),
        (r"([a-z]{1,3})(?=\d)", lambda letters: [" ".join(letters)]),
        (r"(?<=[a-z]{2})\.(?=(?:com|org|net)\b)", lambda: ["dot"]),
        (r"^('(?:d|s|m|ll|re|ve|t))\b", lambda clitic: [clitic]),
        (r"([^\W\d_]+(?:'[^\W\d_]+)*)", _word),
        (r"([&%@+°=])", lambda symbol: [_SYMBOLS[symbol]]),
        (r"([$£€])", lambda sign: [_CURRENCIES[sign] + "s"]),
    )
]


def _in_context(before: str, token: str, after: str) -> list[str]:
    if token == "am":
        return [before, "a", "m"] if before in _HOUR_ENDINGS else [before, token]
    if token in _SCALES.values():  # "$5 million"
        is_sum = before.removesuffix("s") in _CURRENCIES.values()
        return [token, before.removesuffix("s") + "s"] if is_sum else [before, token]
    if token == "st":
        return [before, "saint" if after and after not in _AFTER_STREET else "street"]
    return [before + token] if before else [before, token]


def _syntactic_words(token: str) -> list[str]:
    match = re.fullmatch(r"(.+?)(n't|'(?:d|s|m|ll|re|ve))", token)
    return list(match.groups()) if match else [token]


def _stem(token: str) -> str:
    token = token.removesuffix("'s")
    if len(token) <= 3 or token.endswith("ss"):
        return token
    return re.sub(r"(?<=[^aeiou])ies?$", "y", re.sub(r"(?:(?<=[sc]h)|(?<=ss)|(?<=[xo]))es$|s$", "", token))


SPOKEN = SpokenForm(_RULES, _CONTEXTUAL, _in_context, _syntactic_words, _stem)
