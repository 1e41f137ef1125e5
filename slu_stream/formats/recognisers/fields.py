"""What the services' JSON has in common."""

import re
from collections.abc import Mapping
from typing import Any

from slu_stream.formats.records import UNHEARD, BadRecord, Fields, brief, objects_in, parse_number

_REDACTED = re.compile(r"\[[A-Z][A-Z_\d]+\]|^[*#]{3,}")  # [PII], [CREDIT_CARD_1], a filtered word


def folded(fields: Any) -> Fields:
    """An object whose `startTime`, `start_time` or `StartTime` is `starttime`, as SDKs differ. Or none."""
    if not isinstance(fields, dict):
        return {}
    return {key.replace("_", "").lower(): value for key, value in fields.items()}


def folded_in(fields: Mapping[str, Any], key: str) -> list[Fields]:
    return list(map(folded, objects_in(fields, key)))


def number(value: object, per_unit: int = 1) -> float | None:
    return None if value is None else parse_number(value) / per_unit


def timed_word(text: object, start: float | None, end: float | None, conf: object, speaker: object) -> Fields:
    if not isinstance(text, str):
        raise BadRecord(f"a word must be a string, not {brief(text)}")
    return {"word": unmasked(text), "start": start, "end": end, "conf": number(conf), "speaker": speaker}


def heard(text: object, words: list[Fields], start: float | None = None, end: float | None = None) -> Fields:
    """One entry of an n-best list. Its text serves where it has no words."""
    if not isinstance(text, str | None):
        raise BadRecord(f"a transcript must be a string, not {brief(text)}")
    said = "" if words else " ".join(map(unmasked, (text or "").split()))
    return {"text": said, "words": words, "start": start, "end": end}


def unmasked(word: str) -> str:
    """A word that the service has masked was said, but we did not hear it."""
    return UNHEARD if _REDACTED.search(word) else word
