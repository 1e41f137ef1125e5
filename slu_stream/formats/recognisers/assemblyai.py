"""AssemblyAI: a transcript, its sentences or paragraphs, and streaming turns. Times are in milliseconds."""

from collections import defaultdict

from slu_stream.formats.recognisers.fields import heard, number, timed_word
from slu_stream.formats.records import Fields, objects_in
from slu_stream.formats.turns import Words, turns_of

_PARTS = ("utterances", "sentences", "paragraphs")
_SIGNS = {"audio_url", "audio_duration", "acoustic_model", "speech_model", "turn_order", "message_type"}
_LONGEST_WORD = 20  # seconds; a word that seems longer is timed in milliseconds


def turns_in(fields: Fields) -> list[Fields] | None:
    key = next((key for key in _PARTS if isinstance(fields.get(key), list) and fields[key]), None)
    parts = [part for part in fields[key] if isinstance(part, dict)] if key else []
    words = objects_in(fields, "words") or [word for part in parts for word in objects_in(part, "words")]
    is_signed = not _SIGNS.isdisjoint(fields)
    if not all("text" in word for word in words) or "segments" in fields:
        return None
    if not ((is_signed and (words or parts)) or any(map(_is_in_milliseconds, words))):
        return None
    if parts and (not words or all(part.get("words") for part in parts)):
        return turns_of([heard(part.get("text"), _words(part), *_times(part))] for part in parts)
    channels = defaultdict[str, Words](list)
    for item, word in zip(words, _words({"words": words}), strict=True):
        channels[str(item.get("channel"))].append(word)
    return turns_of([heard("", own)] for own in channels.values())


def _is_in_milliseconds(word: Fields) -> bool:
    start, end = word.get("start"), word.get("end")
    return isinstance(start, int | float) and isinstance(end, int | float) and end - start >= _LONGEST_WORD


def _words(fields: Fields) -> Words:
    return [
        timed_word(word.get("text"), *_times(word), word.get("confidence"), word.get("speaker"))
        for word in objects_in(fields, "words")
    ]


def _times(fields: Fields) -> tuple[float | None, float | None]:
    return number(fields.get("start"), 1000), number(fields.get("end"), 1000)
