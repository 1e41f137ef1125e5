"""What clients may send, checked before any of it reaches a listener."""

import logging
import traceback
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from slu_stream.audio.blocks import MAX_RATE, MIN_RATE
from slu_stream.errors import SluError
from slu_stream.server.settings import MAX_PHRASE_LENGTH, MAX_PHRASES
from slu_stream.slots import Context, read_moment, read_zone

T = TypeVar("T")
Phrases = Annotated[
    tuple[Annotated[str, Meta(max_length=MAX_PHRASE_LENGTH)], ...], Meta(max_length=MAX_PHRASES)
]

log = logging.getLogger("slu_stream")


class ContextFields(Struct):
    """Wyoming's clients keep keys of their own beside these."""

    now: str | UnsetType | None = UNSET
    timezone: str | None = None
    expect: str | UnsetType | None = UNSET
    values: dict[str, Phrases | None] | None = None
    intents: Phrases | UnsetType | None = UNSET
    facts: dict[str, str | int | float | bool | None] | None = None

    def over(self, usual: Context) -> Context:
        """What the client leaves out is as in `usual`."""
        values = {slot: texts or () for slot, texts in (self.values or {}).items()}
        if sum(map(len, values.values())) > MAX_PHRASES:
            raise SluError(f"a context may have {MAX_PHRASES} values at most")
        if self.now is not UNSET:
            usual = replace(usual, now=None if self.now is None else read_moment("now", self.now))
        return replace(
            usual,
            timezone=usual.timezone if self.timezone is None else read_zone("timezone", self.timezone),
            expect=usual.expect if self.expect is UNSET else self.expect,
            values={**usual.values, **values},
            intents=usual.intents if self.intents is UNSET else self.intents,
            facts={**usual.facts, **(self.facts or {})},
        )


class OnlyContextFields(ContextFields, forbid_unknown_fields=True):
    pass


class Config(Struct, frozen=True):
    """vosk-server's `config`. Keys that mean nothing here, such as `model`, are passed over as it does."""

    sample_rate: Annotated[float, Meta(ge=MIN_RATE, le=MAX_RATE)]
    phrase_list: Phrases | None = None
    max_alternatives: Annotated[int, Meta(ge=0)] = 0
    words: bool | None = True


class AudioFormat(Struct):
    rate: Annotated[int, Meta(ge=MIN_RATE, le=MAX_RATE)]
    width: Annotated[int, Meta(ge=1, le=4)]
    channels: Annotated[int, Meta(ge=1, le=16)]


class TranscribeRequest(Struct):
    language: str | None = None
    context: dict[str, Any] | None = None
    transcript_names: list[str] | None = None
    transcript_terms: list[str] | None = None


class RecognizeRequest(Struct):
    text: str
    context: dict[str, Any] | None = None
    language: str | None = None


def read(name: str, given: Any, shape: type[T]) -> T:
    """Parsed JSON as `shape`, where null is an empty object."""
    try:
        return msgspec.convert({} if given is None else given, shape, strict=False)
    except msgspec.ValidationError as error:
        raise SluError(f"{name}: {str(error)[:200]}") from None


def explain(error: Exception) -> str:
    """What to tell the client. A fault of ours is logged by its place, as its text could quote a caller."""
    if isinstance(error, SluError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    log.error(f"a call failed with {type(error).__name__} at {place.filename}:{place.lineno}")
    return "the server failed on this call"
