"""A saved stream of live results, reduced to one object for each finished turn."""

from slu_stream.formats.json_stream import Objects
from slu_stream.formats.recognisers import aws, deepgram, google
from slu_stream.formats.recognisers.fields import folded
from slu_stream.formats.records import TEXT_KEYS, Fields

_SIGNALS = (
    *("Metadata", "SpeechStarted", "UtteranceEnd", "Connected"),  # Deepgram
    *("Begin", "Termination", "SessionBegins", "SessionInformation", "SessionTerminated"),  # AssemblyAI
    *("PartialTranscript", "transcript.text.delta"),  # AssemblyAI, OpenAI
)


def finished_results(objects: Objects) -> Objects:
    """Deepgram sends a turn in final pieces, which are passed on together under "pieces"."""
    held: dict[str, tuple[int, Fields]] = {}  # by channel
    previous: Fields = {}
    for line, fields in objects:
        if not isinstance(fields, dict) or "result" in fields or "concepts" in fields:
            yield line, fields
        elif deepgram.is_live(fields):
            piece = folded(fields)
            channel = str(piece.get("channelindex"))
            if piece.get("isfinal", True) and _has_words(piece["channel"]):
                held.setdefault(channel, (line, {"channel": piece["channel"], "pieces": []}))
                held[channel][1]["pieces"].append(piece)
            if channel in held and piece.get("isfinal", True) and piece.get("speechfinal", True):
                yield held.pop(channel)
        elif fields.get("type") in ("UtteranceEnd", "Metadata"):
            ended = [str(fields.get("channel"))]
            yield from map(held.pop, ended if ended[0] in held else list(held))
        elif not _is_unfinished(fields):
            if not _repeats(fields, previous):
                yield line, fields
            previous = fields
    yield from held.values()


def _has_words(channel: Fields) -> bool:
    entries = channel["alternatives"]
    return not isinstance(entries, list) or any(folded(entry).get("transcript") for entry in entries)


def _is_unfinished(fields: Fields) -> bool:
    if fields.get("type", fields.get("message_type")) in _SIGNALS:
        return True
    if fields.get("type") == "TurnInfo":  # Deepgram's Flux
        return fields.get("event") != "EndOfTurn"
    if fields.get("end_of_turn") is False or fields.get("is_final") is False:
        return True
    if any(isinstance(fields.get(key), str) for key in TEXT_KEYS):
        return False
    if isinstance(results := fields.get("results"), list) and results:
        return all(google.is_interim(folded(result)) for result in results)
    is_event = bool(folded(fields).get("speecheventtype")) and not results
    return is_event or aws.streamed(fields) == []


def _repeats(fields: Fields, previous: Fields) -> bool:
    """AssemblyAI sends a turn again with punctuation, and OpenAI all its segments again as one text."""
    if fields.get("turn_is_formatted") and previous.get("turn_is_formatted") is False:
        return fields.get("turn_order") == previous.get("turn_order")
    return (previous.get("type"), fields.get("type")) == ("transcript.text.segment", "transcript.text.done")
