"""Corpora in JSON: MASSIVE, id-intent-slots lines, Rasa's JSON, and our own frames."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from slu_stream.corpus import Example
from slu_stream.errors import InputError
from slu_stream.formats.json_stream import read_objects
from slu_stream.formats.lines import StrPath, display_name, read_lines
from slu_stream.formats.records import BadRecord, Fields, brief, id_in, objects_in, string_in, whole_number
from slu_stream.formats.saved_frames import frame_of, intent_in, settled_objects
from slu_stream.frames import Word
from slu_stream.labels import Span

_MASSIVE_SLOT = re.compile(r"\[([^\[\]:]+):([^\[\]]*)\]")


class Labelled(NamedTuple):
    """An example, with what its record says of it."""

    example: Example
    split: str | None = None
    language: str | None = None
    source: str | None = None


def read_json(path: StrPath) -> Iterator[Labelled]:
    count = 0
    for line, found in settled_objects(read_objects(read_lines(path, composed=False))):
        try:
            if isinstance(found, BadRecord):
                raise found
            rasa = found.get("rasa_nlu_data")
            for fields in objects_in(rasa, "common_examples") if isinstance(rasa, dict) else [found]:
                count += 1
                yield _labelled(dict(fields), count, is_rasa=rasa is not None)
        except BadRecord as fault:
            raise InputError(display_name(path), line, str(fault)) from None


def _composed(value: Any, depth: int = 9) -> Any:
    if isinstance(value, dict) and depth:
        return {_composed(key): _composed(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list) and depth:
        return [_composed(item, depth - 1) for item in value]
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _labelled(written: Fields, number: int, is_rasa: bool) -> Labelled:
    fields = _composed(written)
    if "concepts" in fields:
        return _from_frame(fields, number)
    if "annot_utt" in fields:
        words, spans = _from_pieces(_massive_pieces(string_in(fields, "annot_utt") or ""))
    elif "entities" in fields or is_rasa:
        words, spans = _from_pieces(
            _rasa_pieces(string_in(written, "text") or "", objects_in(fields, "entities"))
        )
    elif "slots" in fields or _has_only_intent(fields):
        words = tuple(map(Word, (string_in(fields, "text") or "").split()))
        spans = () if fields.get("slots") is None else _unplaced(fields["slots"])
    else:
        raise BadRecord('the record has no labels: expected "annot_utt", "slots", "entities" or "concepts"')
    intent = intent_in(fields)
    example = Example(
        id_in(fields, number), words, spans, intent.name if intent else None, string_in(fields, "scenario")
    )
    locale = string_in(fields, "locale")
    return Labelled(example, string_in(fields, "partition"), locale[:2].lower() if locale else None)


def _has_only_intent(fields: Fields) -> bool:
    """A list or an object under any other key may be slots, which must not be passed over."""
    return {"text", "intent"} <= fields.keys() and not any(
        isinstance(v, dict | list) for v in fields.values()
    )


def _from_frame(fields: Fields, number: int) -> Labelled:
    frame = frame_of(fields, number)
    spans = tuple(Span(concept.name, *concept.span, concept.value) for concept in frame.tagged)
    if not frame.words:
        spans = tuple(span._replace(start=0, end=0) for span in spans)
    intent, domain = (frame.intent.name, frame.intent.domain) if frame.intent else (None, None)
    return Labelled(Example(frame.id, frame.words, spans, intent, domain), source=frame.source)


_Piece = tuple[str, str | None, Any]  # some text, the slot that it fills, and its value


def _from_pieces(pieces: Sequence[_Piece]) -> tuple[tuple[Word, ...], tuple[Span, ...]]:
    words: list[Word] = []
    spans = []
    for text, name, value in pieces:
        start = len(words)
        words += map(Word, unicodedata.normalize("NFC", text).split())
        if name is not None:
            if not name.strip() or len(words) == start:
                raise BadRecord("a slot needs a name and at least one word")
            spans.append(Span(name.strip(), start, len(words), value))
    return tuple(words), tuple(spans)


def _massive_pieces(annotated: str) -> list[_Piece]:
    parts = _MASSIVE_SLOT.split(annotated)
    if any("[" in plain or "]" in plain for plain in parts[::3]):
        raise BadRecord('"annot_utt" has a bracket that is not part of a [slot : words] pair')
    pieces: list[_Piece] = [(parts[0], None, None)]
    for name, text, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += [(text, name, None), (after, None, None)]
    return pieces


def _rasa_pieces(written: str, entities: list[Fields]) -> list[_Piece]:
    """Offsets count the text as written, unless its accents have been composed or decomposed since."""
    for entity in entities:
        entity |= {key: whole_number(entity.get(key)) for key in ("start", "end")}
    entities.sort(key=lambda entity: entity["start"])
    edges = [0, *(entity[key] for entity in entities for key in ("start", "end"))]
    forms = [written, *(unicodedata.normalize(form, written) for form in ("NFC", "NFD"))]
    text = min(forms, key=lambda form: sum(_misfit(form, entity) for entity in entities))
    if edges != sorted(edges) or edges[-1] > len(text):
        raise BadRecord(f"the entities overlap, or lie outside the text {brief(written)}")
    stretches = [text[start:end] for start, end in pairwise([*edges, len(text)])]
    pieces: list[_Piece] = [(stretches[0], None, None)]
    for entity, said, after in zip(entities, stretches[1::2], stretches[2::2], strict=True):
        pieces += [(said, _entity_name(entity), entity.get("value")), (after, None, None)]
    return pieces


def _misfit(text: str, entity: Mapping[str, Any]) -> int:
    """How many signs there are that the entity's offsets do not count this text."""
    start, end = int(entity["start"]), int(entity["end"])
    said, pairs = text[start:end], (text[edge - 1 : edge + 1] for edge in (start, end) if edge)
    cuts = sum(len(two) == 2 and all(unicodedata.category(c)[0] in "LMN" for c in two) for two in pairs)
    is_value = _composed(said).lower() == str(entity.get("value")).lower()
    return cuts + (said != said.strip()) + (not is_value) + 9 * (end > len(text))


def _entity_name(entity: Mapping[str, Any]) -> str:
    return ".".join(filter(None, [string_in(entity, "entity"), string_in(entity, "role")]))


def _unplaced(slots: object) -> tuple[Span, ...]:
    """Slots that have a value but no place in the words. A list fills its slot more than once."""
    if not isinstance(slots, dict):
        raise BadRecord('"slots" must be an object of names and values')
    return tuple(
        Span(name, 0, 0, value)
        for name, given in slots.items()
        for value in (given if isinstance(given, list) else [given])
        if value is not None
    )
