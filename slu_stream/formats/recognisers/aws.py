"""Amazon Transcribe: a batch job's transcript, Call Analytics, and streaming events."""

from collections.abc import Iterator

from slu_stream.formats.recognisers.fields import folded, folded_in, heard, number, timed_word
from slu_stream.formats.records import BadRecord, Fields
from slu_stream.formats.turns import NBest, Words, turns_of


def turns_in(fields: Fields) -> list[Fields] | None:
    if "TranscriptionJob" in fields:
        raise BadRecord("this describes a job; its transcript is the file at TranscriptFileUri")
    if isinstance(fields.get("Transcript"), list):
        return turns_of([_segment(folded(turn))] for turn in fields["Transcript"])
    if events := streamed(fields):
        return turns_of(list(map(_segment, folded_in(event, "alternatives"))) for event in events)
    results = folded(fields if "transcripts" in fields and "items" in fields else fields.get("results"))
    return turns_of(_batch(results)) if results.keys() & {"transcripts", "items", "channellabels"} else None


def streamed(fields: Fields) -> list[Fields] | None:
    """The final results of a streaming event. None if it is no such event."""
    event = folded(fields.get("TranscriptEvent", fields))
    results = [event] if "ispartial" in event else folded(event.get("transcript")).get("results")
    if not isinstance(results, list):
        return None
    return [result for result in map(folded, results) if not result.get("ispartial")]


def _batch(results: Fields) -> Iterator[NBest]:
    """The service's own segments if it gave any, or else each channel's words."""
    speakers = _speakers(results)
    items = folded_in(results, "items")
    channels = [
        folded_in(one, "items") for one in folded_in(folded(results.get("channellabels")), "channels")
    ]
    if segments := folded_in(results, "segments"):  # there only if alternatives were asked for
        for segment in segments:
            yield [_segment(segment | entry, speakers) for entry in folded_in(segment, "alternatives")]
    elif segments := folded_in(results, "audiosegments"):
        by_id = {str(item.get("id", place)): item for place, item in enumerate(items)}
        for segment in segments:
            ids = list(map(str, segment["items"])) if isinstance(segment.get("items"), list) else []
            own = [by_id[id] for id in ids] if all(id in by_id for id in ids) else []
            yield [_segment(segment | {"items": own}, speakers)]
    elif any(channels) or items:
        yield from ([heard("", _words(own, speakers))] for own in (channels if any(channels) else [items]))
    else:
        yield from ([_segment(transcript)] for transcript in folded_in(results, "transcripts"))


def _speakers(results: Fields) -> dict[float | None, object]:
    """Who starts a word at each time. Older transcripts say so only apart from the words."""
    labels = results.get("speakerlabels")
    return {
        number(item.get("starttime")): item.get("speakerlabel", segment.get("speakerlabel"))
        for channel in (labels if isinstance(labels, list) else [labels])
        for segment in folded_in(folded(channel), "segments")
        for item in folded_in(segment, "items")
    }


def _segment(fields: Fields, speakers: dict[float | None, object] | None = None) -> Fields:
    words = _words(folded_in(fields, "items"), speakers or {})
    return heard(fields.get("transcript", fields.get("content")), words, *_times(fields))


def _words(items: list[Fields], speakers: dict[float | None, object]) -> Words:
    """A punctuation mark is an item, with a confidence of 0. It joins the word before it."""
    words: Words = []
    for item in items:
        item = item | next(iter(folded_in(item, "alternatives")), {})
        start, end = _times(item)
        speaker = item.get("speakerlabel") or item.get("speaker") or speakers.get(start)
        word = timed_word(item.get("content"), start, end, item.get("confidence"), speaker)
        if (item.get("type") or item.get("itemtype")) != "punctuation":
            words.append(word)
        elif words:
            words[-1]["word"] += word["word"]
    return words


def _times(fields: Fields) -> tuple[float | None, float | None]:
    if "beginoffsetmillis" in fields:
        return number(fields["beginoffsetmillis"], 1000), number(fields.get("endoffsetmillis"), 1000)
    return number(fields.get("starttime")), number(fields.get("endtime"))
