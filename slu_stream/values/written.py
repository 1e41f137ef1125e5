"""Text to the tokens that the rules read: spoken tokens, with written numbers left as they stand."""

import re
import unicodedata
from functools import cache, lru_cache

from slu_stream.languages import Language, tokenise

ORDINAL_MARK = "#th"

_ACCENTS = re.compile("[\u0300-\u036f]")
_NOT_SPOKEN = re.compile(r"[\d$£€¥₹%]| [-–] ")


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


@lru_cache(maxsize=1 << 14)
def plain(token: str) -> str:
    """A token without accents or a possessive ending."""
    return unaccented(token).removesuffix("'s")


def split(text: str, language: Language) -> list[str]:
    """The tokens of a value's text.

    >>> from slu_stream.languages import language
    >>> split("Friday's 21st, 7:30pm, $1,200.50", language("en"))
    ['friday', '21', '#th', '7:30', 'p', 'm', '$', '1200.50']
    """
    if not _NOT_SPOKEN.search(text):
        return _spoken(text, language)
    text = unaccented(text).lower()
    tokens: list[str] = []
    position = 0
    for match in _written(language).finditer(text):
        tokens += _spoken(text[position : match.start()], language)
        tokens += _tokens_of(match, language)
        position = match.end()
    return tokens + _spoken(text[position:], language)


def _spoken(text: str, language: Language) -> list[str]:
    return [plain(token) for token in tokenise(text, language.code)]


@cache
def _written(language: Language) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<number>{language.values.written_number})(?![\d/:]|[.-]\d+[.-]\d|\.\d|h\d*\b)"
        rf"(?P<ordinal>(?:{language.values.ordinal_endings})\b)?"
        r"|(?P<date>\d{1,4}(?P<mark>[/.-])\d\d?(?P=mark)\d{1,4}(?![./-]?\d)|\d\d?/\d\d?(?![\d/]))"
        r"|(?P<clock>\d\d?:\d\d)(?::\d\d)?(?!\d)"
        r"|(?P<hour>\d+)h(?P<minute>\d\d)?\b"
        r"|(?P<sign>(?:^|(?<=[a-z] ))[-−](?=[$£€]?\d))"
        r"|(?P<dash>(?<=[\d ])[-–](?![a-z])|[-–](?=\d))"
        r"|\d+|[$£€¥₹%]",
        re.ASCII,
    )


def _tokens_of(match: re.Match[str], language: Language) -> list[str]:
    if match["number"]:
        whole = re.sub(r"\D", "", match[2]) or "0"
        number = f"{whole}.{match[3]}" if match[3] else whole
        return [number, ORDINAL_MARK] if match["ordinal"] else [number]
    if match["date"]:
        return [match["date"].replace(match["mark"] or "/", "/")]
    if match["hour"]:  # "5h30" is on the 24-hour clock, as a leading zero shows
        return [match["hour"].zfill(2), "h", *filter(None, [match["minute"]])]
    if match["sign"]:
        return [language.values.names["minus"]]
    return ["-" if match["dash"] else match["clock"] or match[0]]
