"""Numbers as words, shared by the languages."""

from functools import lru_cache

MAX_DIGITS = 15  # longer runs are identifiers, and are read digit by digit


@lru_cache(maxsize=4096)
def spell(number: int, lang: str, kind: str = "cardinal") -> str:
    """A whole number as words with single spaces between them."""
    from num2words import num2words  # slow to import, and most lines have no digit

    return str(num2words(number, lang=lang, to=kind)).replace(",", "").replace("-", " ")


def spell_digits(digits: str, lang: str) -> str:
    return " ".join(spell(int(digit), lang) for digit in digits)


def is_identifier(digits: str) -> bool:
    """Whether a run of digits is a code or a phone number, rather than a quantity."""
    if len(digits) > 1 and digits[0] == "0":
        return True
    return len(digits) > MAX_DIGITS or (len(digits) > 6 and not digits.endswith("000"))
