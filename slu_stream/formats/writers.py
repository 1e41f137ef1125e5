"""Frames as JSON Lines, as CoNLL columns, or as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import orjson

from slu_stream.corpus import tags_of
from slu_stream.formats.lines import StrPath, plain_name
from slu_stream.formats.tables import FORMULA_STARTS, REQUEST_COLUMN
from slu_stream.frames import Concept, Event, Frame
from slu_stream.labels import Span
from slu_stream.slots import Slot

OutputFormat = Literal["jsonl", "conll", "csv"]

_COLUMNS = ("source", "id", "status", "confidence", "text", "start", "end", "intent")


def json_line(event: Event) -> bytes:
    return orjson.dumps(event.to_dict(), option=orjson.OPT_APPEND_NEWLINE)


def format_for(path: StrPath | None) -> OutputFormat:
    """The format that an output file's name asks for."""
    suffix = plain_name(path or "-").suffix.lower()
    return "csv" if suffix == ".csv" else "conll" if suffix == ".conll" else "jsonl"


@dataclass(frozen=True)
class Writer:
    format: OutputFormat = "jsonl"
    slots: tuple[str, ...] = ()  # CSV gives each a column

    @classmethod
    def for_slots(cls, format: OutputFormat, slots: Mapping[str, Slot]) -> "Writer":
        """With a column for each slot, and for each whole that slots are parts of."""
        return cls(
            format, tuple(sorted({slot.part_of for slot in slots.values() if slot.part_of}.union(slots)))
        )

    def header(self) -> bytes:
        if self.format != "csv":
            return b""
        slots = [f"slot:{name}" if name in (*_COLUMNS, REQUEST_COLUMN) else name for name in self.slots]
        return _csv([[*_COLUMNS, *slots, REQUEST_COLUMN]])

    def encode(self, frames: Iterable[Frame]) -> bytes:
        if self.format == "csv":
            return _csv(row for frame in frames for row in _rows(frame, self.slots))
        return b"".join(map(_conll if self.format == "conll" else json_line, frames))


def _conll(frame: Frame) -> bytes:
    """Every concept as it was tagged, withdrawn or not."""
    notes = {"source": frame.source, "id": frame.id, "intent": frame.intent and frame.intent.name}
    for number, each in enumerate(frame.requests, 1):
        notes[f"request-{number}"] = (
            f"{_place(each.span)} {each.status} {each.intent.name if each.intent else ''}"
        )
    for number, kind in enumerate(frame.items, 1):
        notes[f"item-{number}"] = " ".join(
            [kind, *(_place(c.span) for c in frame.tagged if c.item == number)]
        )
    lines = [f"# {key} = {' '.join(note.split())}" for key, note in notes.items() if note]
    tags = tags_of((Span(concept.name, *concept.span) for concept in frame.tagged), len(frame.words))
    lines += [f"{word.word}\t{tag}" for word, tag in zip(frame.words, tags, strict=True)]
    return "\n".join([*lines, "\n"]).encode()


def _place(span: tuple[int, int] | None) -> str:
    return "{}:{}".format(*span or (0, 0))


def _rows(frame: Frame, slots: Sequence[str]) -> Iterator[list[object]]:
    """Several requests have a row each, after one for the turn that has no meaning of its own."""
    turn = replace(frame, intent=None, concepts=(), joined=()) if frame.requests else frame
    for number, each in enumerate((turn, *frame.requests)):
        yield [*_row(each, slots), number or None]


def _row(frame: Frame, slots: Sequence[str]) -> list[object]:
    filled: dict[str, list[object]] = {}
    for concept in frame.concepts + frame.joined:
        cell = _cell(concept)
        filled.setdefault(concept.name, []).append(f"#{concept.item} {cell}" if concept.item else cell)
    cells = {
        name: found[0] if len(found) == 1 else " | ".join(map(str, found)) for name, found in filled.items()
    }
    intent = frame.intent and frame.intent.name
    common = [
        frame.source,
        frame.id,
        frame.status,
        frame.confidence,
        frame.text,
        frame.start,
        frame.end,
        intent,
    ]
    return [*common, *map(cells.get, slots)]


def _cell(concept: Concept) -> object:
    if concept.value is None:
        return f"? {concept.text}"
    return orjson.dumps(concept.value).decode() if isinstance(concept.value, dict | list) else concept.value


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_guarded(cell) if cell else cell for cell in row] for row in rows)
    return text.getvalue().encode()


def _guarded(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it. Numbers stay numbers."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
