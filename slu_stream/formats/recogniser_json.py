"""Vosk's results, Whisper's and WhisperX's segments, and our own frames, as utterances."""

from collections.abc import Iterator

from slu_stream.formats.json_stream import Fields, Objects, read_objects
from slu_stream.formats.lines import Lines
from slu_stream.formats.records import BadRecord, Record, Records, id_in, objects_in, string_in

_PASSING_EVENTS = ("partial", "speech_start", "no_input")


def read_records(lines: Lines) -> Records:
    count = 0
    for line, fields in settled_objects(lines):
        try:
            for record in _records_in(line, fields, count + 1):
                count += 1
                yield record
        except BadRecord as fault:
            count += 1  # a bad record keeps its place, so that the ids after it stay right
            yield Record(line, str(count), fault)


def settled_objects(lines: Lines) -> Objects:
    """A file's objects, without partial results, signals, and the final frames that the next one amends."""
    held: tuple[int, Fields] | None = None
    for line, fields in read_objects(lines):
        if isinstance(fields, dict) and _is_passing(fields):
            continue
        if held and not (isinstance(fields, dict) and _amends(fields, held[1])):
            yield held
        held = None
        if isinstance(fields, dict) and fields.get("at") is not None and "amends" in fields:
            held = line, fields  # only frames from audio are ever amended
        else:
            yield line, fields
    if held:
        yield held


def _is_passing(fields: Fields) -> bool:
    return fields.get("type") in _PASSING_EVENTS or (
        "text" not in fields and ("partial" in fields or "partial_result" in fields)
    )


def _amends(later: Fields, earlier: Fields) -> bool:
    return later.get("amends") == earlier.get("id", "") and later.get("source") == earlier.get("source")


def _records_in(line: int, fields: Fields | BadRecord, number: int) -> Iterator[Record]:
    if isinstance(fields, BadRecord):
        raise fields
    if "segments" in fields:  # their own ids count from 0, and start again in each recording
        name = id_in(fields, 0)
        for index, segment in enumerate(objects_in(fields, "segments")):
            yield Record(line, str(number + index) if name == "0" else f"{name}#{index + 1}", segment)
    else:
        source = string_in(fields, "source") if "concepts" in fields else None
        yield Record(line, id_in(fields, number), fields, source)
