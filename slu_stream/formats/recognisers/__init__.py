"""Recognisers' JSON. Each maker's module knows its own shapes, and gives turns in the shape of Vosk's."""

from slu_stream.formats.json_stream import read_objects
from slu_stream.formats.lines import Lines
from slu_stream.formats.recognisers import assemblyai, aws, deepgram, google, whisper
from slu_stream.formats.recognisers.live import finished_results
from slu_stream.formats.records import TEXT_KEYS, BadRecord, Fields, Record, Records, brief, id_in, string_in
from slu_stream.formats.saved_frames import settled_objects

_MAKERS = (aws, deepgram, google, assemblyai, whisper)
_UNFINISHED = ("queued", "processing", "in_progress", "error", "failed")


def read_records(lines: Lines) -> Records:
    count = 0
    for line, fields in finished_results(settled_objects(read_objects(lines))):
        try:
            records = _records_in(line, fields, count + 1)
        except BadRecord as fault:  # a bad record keeps its place, so that the ids after it stay right
            records = [Record(line, str(count + 1), fault)]
        count += len(records)
        yield from records


def _records_in(line: int, fields: Fields | BadRecord, number: int) -> list[Record]:
    if isinstance(fields, BadRecord):
        raise fields
    if "concepts" in fields:
        return [Record(line, id_in(fields, number), fields, string_in(fields, "source"))]
    is_flat = fields.get("text") and {list, dict}.isdisjoint(map(type, fields.values()))
    if is_flat or isinstance(fields.get("result"), list):  # the bulk of most input
        return [Record(line, id_in(fields, number), fields)]
    _check_success(fields)
    turns = next((found for maker in _MAKERS if (found := maker.turns_in(fields))), [fields])
    if len(turns) == 1 and not fields.get("segments"):
        return [Record(line, id_in(fields, number), turns[0])]
    name = id_in(fields, 0)  # the segments' own ids start again in each recording
    return [
        Record(line, str(number + index) if name == "0" else f"{name}#{index + 1}", turn)
        for index, turn in enumerate(turns)
    ]


def _check_success(fields: Fields) -> None:
    """A service's error, or its word that a job is not done, must not pass for silence."""
    if any(fields.get(key) for key in TEXT_KEYS):
        return
    if error := fields.get("error") or fields.get("err_msg"):
        message = error.get("message") if isinstance(error, dict) else error
        raise BadRecord(f"the recogniser reported an error: {brief(message, 200)}")
    if str(fields.get("status")).lower() in _UNFINISHED:
        raise BadRecord(f"the job has no transcript: its status is {brief(fields['status'])}")
