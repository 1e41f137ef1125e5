"""What clients ask for, checked before any of it reaches a listener."""

import logging
import reprlib
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from slu_stream.audio.blocks import check_rate
from slu_stream.errors import SluError
from slu_stream.server.settings import MAX_ALTERNATIVES, MAX_PHRASE_LENGTH, MAX_PHRASES
from slu_stream.slots import Context

CONTEXT_KEYS = ("now", "timezone", "expect", "values")

log = logging.getLogger("slu_stream")


@dataclass(frozen=True, slots=True)
class Config:
    """The part of vosk-server's `config` that a listener is made with."""

    sample_rate: float
    phrases: tuple[str, ...] = ()
    alternatives: int = 0

    def updated(self, fields: Mapping[str, Any]) -> "Config":
        """Keys that mean nothing here, such as `model`, are passed over as vosk-server does."""
        sample_rate = _number(fields, "sample_rate", self.sample_rate)
        check_rate(sample_rate)
        alternatives = _number(fields, "max_alternatives", self.alternatives)
        phrases = read_phrases("phrase_list", fields.get("phrase_list", self.phrases))
        return Config(sample_rate, phrases, int(min(alternatives, MAX_ALTERNATIVES)))


def _number(fields: Mapping[str, Any], key: str, default: float) -> float:
    try:
        if (number := float(fields.get(key, default))) >= 0:
            return number
    except (TypeError, ValueError):
        pass
    raise SluError(f"{key} must be a number, 0 or more, not {reprlib.repr(fields[key])}")


def read_object(name: str, given: Any) -> dict[str, Any]:
    if not isinstance(given, dict | None):
        raise SluError(f"{name} must be a JSON object, not {reprlib.repr(given)}")
    return given or {}


def read_texts(name: str, given: Any) -> tuple[str, ...]:
    if not isinstance(given, list | tuple | None) or not all(isinstance(text, str) for text in given or ()):
        raise SluError(f"{name} must be a list of strings")
    return tuple(given or ())


def read_phrases(name: str, given: Any) -> tuple[str, ...]:
    phrases = read_texts(name, given)
    if len(phrases) > MAX_PHRASES or any(len(phrase) > MAX_PHRASE_LENGTH for phrase in phrases):
        raise SluError(f"{name} may have {MAX_PHRASES} entries of {MAX_PHRASE_LENGTH} characters at most")
    return phrases


def read_context(fields: Mapping[str, Any], usual: Context) -> Context:
    """A turn's context. What the client leaves out is as in `usual`."""
    given = read_object("values", fields.get("values"))
    values = {slot: read_texts(f"the values of {reprlib.repr(slot)}", texts) for slot, texts in given.items()}
    read_phrases("values", [text for texts in values.values() for text in texts])
    context = replace(usual, expect=fields.get("expect", usual.expect), values=values or usual.values)
    if not isinstance(context.expect, str | None):
        raise SluError("expect must be a slot's name, or null")
    if "now" in fields:
        context = replace(context, now=None if fields["now"] is None else _moment(fields["now"]))
    if fields.get("timezone") is not None:
        context = replace(context, timezone=_zone(fields["timezone"]))
    return context


def _moment(text: Any) -> datetime:
    try:
        if 1900 < (moment := datetime.fromisoformat(text)).year < 3000:
            return moment
    except (TypeError, ValueError):
        pass
    raise SluError(f"now must be a date or time such as 2027-01-08T09:00, not {reprlib.repr(text)}")


def _zone(name: Any) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, TypeError, ValueError, OSError):
        raise SluError(f"timezone must be a name such as Europe/Paris, not {reprlib.repr(name)}") from None


def explain(error: Exception) -> str:
    """What to tell the client. A fault of ours is logged by its place, as its text could quote a caller."""
    if isinstance(error, SluError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    log.error(f"a call failed with {type(error).__name__} at {place.filename}:{place.lineno}")
    return "the server failed on this call"
