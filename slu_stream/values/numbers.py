"""Numbers, ordinals, percentages, money, and yes or no."""

import re
from typing import Any

from slu_stream.languages import Language
from slu_stream.values.clock import Clock
from slu_stream.values.gloss import gloss
from slu_stream.values.written import plain

NUMBER = r"\d+(?:\.\d+)?"

_QUANTITY = re.compile(rf"(minus )?(?:({NUMBER})|([1-9]\d? (?:\d\d|0 \d)|[1-9](?: \d){{2,}}))")
_UNCOUNTED = {"half": 0.5, "dozen": 12}
_RATIO = re.compile(r"(\d+) over ([1-9]\d*)")
_CENTS = re.compile(rf"({NUMBER}) cent(?: ([A-Z]{{3}}))?")
_MONEY = re.compile(
    rf"(minus )?(?:([A-Z]{{3}}) )?(?:({NUMBER}) ?)??(?:([A-Z]{{3}}) ?)?"
    r"(?:(?<![\d.])(?:and )?(\d\d?|0 \d)( cent)?(?: ([A-Z]{3}))?)??"
)


def json_number(value: float) -> int | float:
    return int(value) if value == int(value) else value


def _quantity(said: str) -> list[int | float]:
    """One number, or one read in groups as flights and rooms are: "eight eleven", "eight one one"."""
    if said in _UNCOUNTED:
        return [_UNCOUNTED[said]]
    if not (match := _QUANTITY.fullmatch(said)):
        return []
    digits = match[2] or match[3].replace(" ", "")
    value = json_number(float(digits)) if "." in digits else int(digits)
    return [-value if match[1] else value]


def number(tokens: list[str], language: Language, clock: Clock) -> list[int | float]:
    said = gloss(tokens, language, "number")
    if not said and len(tokens) > 1 and _is_counted(tokens[-1], language):
        said = gloss(tokens[:-1], language, "number")
    if match := _RATIO.fullmatch(said):
        return [json_number(float(f"{int(match[1]) / int(match[2]):.15g}"))]
    return _quantity(said.removesuffix(" double"))  # "two double rooms", but not "double two"


def _is_counted(token: str, language: Language) -> bool:
    """Whether a word is a plural noun, as in "three pizzas"."""
    is_plural = len(token) > 3 and token.endswith("s") and token not in language.values.not_counted
    return is_plural and not gloss([token], language, "number")


def ordinal(tokens: list[str], language: Language, clock: Clock) -> list[int]:
    match = re.fullmatch(r"(\d+)(?: th(?: 1)?)?", gloss(tokens, language, "ordinal"))  # "the second one"
    return [int(match[1])] if match else []


def percent(tokens: list[str], language: Language, clock: Clock) -> list[int | float]:
    said = gloss(tokens, language, "percent")
    return [50] if said == "half" else _quantity(said.removesuffix(" %"))


def money(tokens: list[str], language: Language, clock: Clock) -> list[dict[str, Any]]:
    """An amount and its currency, which is None when it was not said."""
    return [price for said in _money_glosses(tokens, language) for price in _prices(said)]


def _money_glosses(tokens: list[str], language: Language) -> list[str]:
    """In French a last "cents" may be hundreds or coins: "deux cents", "cinquante cents", "quinze cents"."""
    said = gloss(tokens, language, "money")
    if len(tokens) < 2 or tokens[-1] not in language.values.hundred_or_cent:
        return [said]
    before = gloss(tokens[:-1], language, "money")
    if not (count := re.search(r"\d+$", before)):
        return [said]
    coins, last = f"{before} cent", int(count[0]) % 100
    if tokens[-2].isdigit() or re.search(r"\d [A-Z]{3}", before) or last == 10 or last >= 20:
        return [coins]
    return [said, coins] if last > 10 else [said]


def _prices(said: str) -> list[dict[str, Any]]:
    if match := _CENTS.fullmatch(said):
        return [{"amount": round(float(match[1]) / 100, 10), "currency": match[2]}]
    if not (match := _MONEY.fullmatch(said)):
        return []
    minus, before, whole, after, cents, cent_word, last = match.groups()
    currencies = {before, after, last} - {None}
    if len(currencies) > 1 or not (whole or cents) or (whole and cents and "." in whole):
        return []
    amounts = _amounts(whole, cents, marked=bool(after or cent_word), closed=bool(last))
    currency = currencies.pop() if currencies else None
    return [{"amount": -amount if minus else amount, "currency": currency} for amount in amounts]


def _amounts(whole: str | None, cents: str | None, marked: bool, closed: bool) -> list[float]:
    if cents is None:
        return [float(whole or 0)]
    small = int(cents.replace(" ", ""))
    if whole is None and not marked:
        return [float(small)]
    amount = float(f"{whole or 0}.{small:02}")
    if marked:
        return [amount]
    if len(cents) == 1:
        return []
    grouped = float(f"{whole}{small:02}")  # "twelve fifty" is 12.50 or 1250
    return [grouped, amount] if closed else [amount, grouped]


def is_hedge(tokens: list[str], language: Language) -> bool:
    """Whether some words hold a phrase that is neither yes nor no, though a part of it is: "not sure"."""
    return "?" in gloss([plain(token) for token in tokens], language, "yes_no", unknown="word").split()


def yes_no(tokens: list[str], language: Language, clock: Clock) -> list[bool]:
    answers = set(gloss(tokens, language, "yes_no").split())
    return [answers == {"yes"}] if answers in ({"yes"}, {"no"}) else []
