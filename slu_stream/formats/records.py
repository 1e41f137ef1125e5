"""An utterance as a reader finds it, and the checks that make it a hypothesis.

Finding is cheap and sequential. Checking and building are not, so `tag --jobs` leaves them to its workers.
"""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from slu_stream.formats.lines import COLOUR, NOT_UTF8, is_undecoded
from slu_stream.frames import MAX_WORDS, Hypothesis, Word
from slu_stream.languages import is_noise

Fields = dict[str, Any]

MAX_WORD_LENGTH = 1000
UNHEARD = "[unk]"  # stands for a word that was said, but that the file does not give
TEXT_KEYS = ("text", "transcript", "transcription", "sentence", "utterance", "hypothesis", "hyp", "utt")
ID_KEYS = ("id", "utt_id", "uttid", "utterance_id", "key", "audio_filepath", "filename", "file", "path")
_CONFIDENCE_KEYS = ("conf", "confidence", "probability", "score")
_TOO_MANY = f"the utterance is over {MAX_WORDS:,} words long; split it into turns"


class BadRecord(ValueError):
    """What is wrong with one record. Its reader knows the file and the line."""


class Record(NamedTuple):
    line: int
    id: str
    content: str | Fields | BadRecord  # text, or fields as Vosk or Whisper name them
    source: str | None = None  # where the record names one of its own


Records = Iterator[Record]


def hypothesis_of(record: Record, source: str | None) -> Hypothesis:
    """Raises BadRecord."""
    _, id, content, own_source = record
    if isinstance(content, BadRecord):
        raise content
    if not id.isalnum() and is_undecoded(id):
        raise BadRecord(NOT_UTF8)
    if isinstance(content, str):
        return Hypothesis(_typed_words(content), id, own_source or source)
    entries = objects_in(content, "alternatives") or [content]
    best, *others = map(words_of, entries)
    return Hypothesis(best, id, own_source or source, tuple(others))


def words_of(fields: Mapping[str, Any]) -> tuple[Word, ...]:
    """The words of a JSON object: its timed words if it has any, or else its text."""
    items = objects_in(fields, "result" if "result" in fields else "words")
    if len(items) > MAX_WORDS:
        raise BadRecord(_TOO_MANY)
    if items:
        words = tuple([word for item in items for word in _timed_words(item)])
        if len(words) > MAX_WORDS:
            raise BadRecord(_TOO_MANY)
        return words
    text = next((fields[key] for key in TEXT_KEYS if key in fields), None)
    if text is None and ("result" in fields or "words" in fields):
        return ()
    if not isinstance(text, str):
        raise BadRecord('the record needs a "text" string, or a list of words under "result" or "words"')
    return _bounded(_typed_words(text), number_in(fields, "start"), number_in(fields, "end"))


def objects_in(fields: Mapping[str, Any], key: str) -> list[Fields]:
    items = fields.get(key)
    if items is None:
        return []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise BadRecord(f'"{key}" must be a list of objects')
    return items


def number_in(fields: Mapping[str, Any], key: str) -> float | None:
    value = fields.get(key)
    return value if value is None or type(value) is float else parse_number(value, f' for "{key}"')


def parse_number(value: object, place: str = "") -> float:
    """A time or a confidence, perhaps in quotes, with a decimal point or a decimal comma."""
    with suppress(ValueError):
        if not isinstance(value, dict | list) and abs(number := float(str(value).replace(",", "."))) < 1e15:
            return number
    raise BadRecord(f"expected a number{place}, not {brief(value)}")


def whole_number(value: object) -> int:
    if not (number := parse_number(value, " for a position")).is_integer():
        raise BadRecord(f"a position must be a whole number, not {number:g}")
    return int(number)


def string_in(fields: Mapping[str, Any], key: str) -> str | None:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise BadRecord(f'"{key}" must be a string, not {brief(value)}')
    return value


def id_in(fields: Mapping[str, Any], default: int) -> str:
    for key in ID_KEYS:
        if (value := fields.get(key)) is not None:
            if type(value) not in (str, int):
                raise BadRecord(f'"{key}" must be a string or a whole number, not {brief(value)}')
            return str(value).strip()
    return str(default)


def checked_confidence(confidence: float) -> float:
    if not 0 <= confidence <= 1.01:  # Kaldi's rounding can pass 1
        raise BadRecord(f"a confidence must be from 0 to 1, not {confidence:g}")
    return min(confidence, 1.0)


def brief(value: object, length: int = 40) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    shown = repr(value)
    return shown if len(shown) <= length else shown[: length - 1] + "…"


@lru_cache(maxsize=1 << 14)
def _typed_word(token: str) -> Word | None:
    """None for a recogniser's mark of a noise. Words are immutable, so one object serves every mention."""
    if len(token) > MAX_WORD_LENGTH:
        raise BadRecord(f"a word is over {MAX_WORD_LENGTH:,} characters long")
    if is_undecoded(token):
        raise BadRecord(NOT_UTF8)
    token = COLOUR.sub("", token)  # JSON holds them escaped
    return None if not token or is_noise(token) else Word(unicodedata.normalize("NFC", token))


def _typed_words(text: str) -> tuple[Word, ...]:
    tokens = text.split(None, MAX_WORDS)
    if len(tokens) > MAX_WORDS:
        raise BadRecord(_TOO_MANY)
    return tuple(filter(None, map(_typed_word, tokens)))


def _timed_words(item: Mapping[str, Any]) -> list[Word]:
    """One entry of a word list. It may be a marker, or hold a space."""
    text = item.get("word", item.get("text"))
    if not isinstance(text, str):
        raise BadRecord('each word needs a "word" string')
    start, end, confidence = number_in(item, "start"), number_in(item, "end"), confidence_in(item)
    return [Word(word.word, start, end, confidence) for word in _typed_words(text)]


def confidence_in(item: Mapping[str, Any]) -> float | None:
    for key in _CONFIDENCE_KEYS:
        if (confidence := number_in(item, key)) is not None:
            return checked_confidence(confidence)
    return None


def _bounded(words: tuple[Word, ...], start: float | None, end: float | None) -> tuple[Word, ...]:
    """Give a segment's start to its first word and its end to its last. The times between are unknown."""
    if not words or (start is None and end is None):
        return words
    if len(words) == 1:
        return (Word(words[0].word, start, end),)
    return (Word(words[0].word, start), *words[1:-1], Word(words[-1].word, None, end))
