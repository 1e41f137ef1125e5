"""Frames that were written as JSON, read back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast, get_args

from slu_stream.errors import InputError
from slu_stream.formats.json_stream import Objects, read_objects
from slu_stream.formats.lines import StrPath, display_name, read_lines
from slu_stream.formats.records import (
    BadRecord,
    Fields,
    brief,
    checked_confidence,
    id_in,
    number_in,
    objects_in,
    string_in,
    whole_number,
    words_of,
)
from slu_stream.frames import Concept, Frame, Intent, Rival, Status, Word


def read_frames(path: StrPath) -> Iterator[Frame]:
    """The final frames of a file, without those that the next one amends."""
    for count, (line, fields) in enumerate(settled_objects(read_objects(read_lines(path))), 1):
        try:
            if isinstance(fields, BadRecord):
                raise fields
            yield frame_of(fields, count)
        except BadRecord as fault:
            raise InputError(display_name(path), line, str(fault)) from None


def settled_objects(objects: Objects) -> Objects:
    """Without partial results, signals, and the final frames that the next one amends."""
    held: list[tuple[int, Fields]] = []
    for line, found in objects:
        fields = found if isinstance(found, dict) else {}
        is_partial = "text" not in fields and ("partial" in fields or "partial_result" in fields)
        if is_partial or fields.get("type") in ("partial", "speech_start", "no_input"):
            continue
        amended = fields.get("amends"), fields.get("source")
        yield from (one for one in held if (one[1].get("id", ""), one[1].get("source")) != amended)
        held = [(line, fields)] if fields.get("at") is not None and "amends" in fields else []  # from audio
        if not held:
            yield line, found
    yield from held


def frame_of(fields: Fields, number: int) -> Frame:
    """What scoring needs of a frame. Another system's frames may leave out all but `concepts`."""
    if "concepts" not in fields:
        raise BadRecord('not a frame: it has no "concepts"')
    words = _words(fields)
    status = fields.get("status", "ok")
    if status not in get_args(Status):
        raise BadRecord(f"unknown status {brief(status)}")
    return Frame(
        type="final",
        id=id_in(fields, number),
        source=string_in(fields, "source"),
        status=cast(Status, status),
        confidence=_chance(fields),
        text=" ".join(word.word for word in words),
        start=number_in(fields, "start"),
        end=number_in(fields, "end"),
        intent=intent_in(fields),
        concepts=tuple(_concept(item, words) for item in objects_in(fields, "concepts")),
        withdrawn=tuple(_concept(item, words) for item in objects_in(fields, "withdrawn")),
        words=words,
        at=number_in(fields, "at"),
        items=_kinds(fields),
        requests=tuple(_request(each, words, number) for each in objects_in(fields, "requests")),
    )


def _request(fields: Fields, words: tuple[Word, ...], number: int) -> Frame:
    """Its spans point into the turn's words, whether or not it repeats them."""
    frame = frame_of({**fields, "words": [word.to_dict() for word in words], "requests": None}, number)
    start, end = span = _span(fields, "a request", words)
    text = string_in(fields, "text") or " ".join(word.word for word in words[start:end])
    return replace(frame, text=text, span=span, sentence=string_in(fields, "sentence"))


def _kinds(fields: Fields) -> tuple[str, ...]:
    kinds = fields.get("items") or []
    if not isinstance(kinds, list) or not all(isinstance(kind, str) for kind in kinds):
        raise BadRecord('"items" must be a list of texts')
    return tuple(kinds)


def intent_in(fields: Mapping[str, Any]) -> Intent | None:
    intent = fields.get("intent")
    if isinstance(intent, dict):
        said_back = string_in(intent, "response"), string_in(intent, "reply")
        return Intent(_name(intent), string_in(intent, "domain"), _chance(intent), *said_back)
    name = (string_in(fields, "intent") or "").strip()
    return Intent(name) if name else None


def _words(fields: Fields) -> tuple[Word, ...]:
    """Spans point into these words, so markers stay."""
    items = objects_in(fields, "words")
    if not items:
        return tuple(map(Word, (string_in(fields, "text") or "").split()))
    return tuple(
        next(iter(words_of({"words": [item]})), None) or Word(str(item.get("word"))) for item in items
    )


def _name(fields: Mapping[str, Any]) -> str:
    if not (name := string_in(fields, "name")):
        raise BadRecord('an intent or a concept needs a "name"')
    return name


def _chance(fields: Mapping[str, Any]) -> float | None:
    confidence = number_in(fields, "confidence")
    return confidence and checked_confidence(confidence)


def _span(fields: Mapping[str, Any], owner: str, words: tuple[Word, ...]) -> tuple[int, int]:
    span = fields.get("span")
    match list(map(whole_number, span)) if isinstance(span, list) else span:
        case None:
            return 0, 0
        case [int(start), int(end)] if 0 <= start <= end and (end <= len(words) or not words):
            return start, end
    raise BadRecord(f"the span of {owner} must be two positions in the frame's {len(words)} words")


def _concept(fields: Mapping[str, Any], words: tuple[Word, ...]) -> Concept:
    name = _name(fields)
    start, end = _span(fields, brief(name), words)
    return Concept(
        name=name,
        text=string_in(fields, "text") or " ".join(word.word for word in words[start:end]),
        value=fields.get("value"),
        span=(start, end),
        start=number_in(fields, "start"),
        end=number_in(fields, "end"),
        confidence=_chance(fields),
        reason=string_in(fields, "reason"),
        item=None if fields.get("item") is None else whole_number(fields["item"]),
        rivals=tuple(Rival(item.get("value"), _chance(item) or 0.0) for item in objects_in(fields, "rivals")),
    )
