"""NIST CTM: one word a line, as `recording channel start duration word [confidence]`."""

import math
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import BadRecord, Record, Records, brief, checked_confidence
from slu_stream.languages import is_noise

LONGEST_TURN = 30.0  # seconds; a recording that is no longer than this is one utterance
PAUSE = 1.0  # seconds of silence that end a turn in a longer recording
_REMEMBERED = 10_000  # recordings, for noticing an unsorted file in bounded memory

_Entry = dict[str, Any]  # a word as Vosk would write it, and its "line"


def is_comment(line: str) -> bool:
    return line.lstrip().startswith((";;", "#"))


def read_records(lines: Lines) -> Records:
    rows = ((number, line.split(None, 8)) for number, line in lines if line.strip() and not is_comment(line))
    finished: OrderedDict[str, None] = OrderedDict()
    name, channels = "", defaultdict[str, list[_Entry]](list)
    for recording, group in groupby(rows, key=lambda row: row[1][0]):
        for number, fields in group:
            try:
                entry = parse_entry(number, fields)
                if recording in finished:
                    raise BadRecord(f"{brief(recording)} came earlier; sort the file by its first column")
            except BadRecord as fault:
                yield Record(number, recording, fault)
                continue
            if recording != name:
                yield from _utterances(name, channels)
                finished[name] = None
                if len(finished) > _REMEMBERED:
                    finished.popitem(last=False)
                name, channels = recording, defaultdict(list)
            channels[fields[1]].append(entry)
    yield from _utterances(name, channels)


def parse_entry(line: int, fields: list[str]) -> _Entry:
    if len(fields) < 5:
        raise BadRecord("a CTM line needs a recording, a channel, a start, a duration and a word")
    start, duration = parse_number(fields[2]), parse_number(fields[3])
    if start < 0 or duration < 0:
        raise BadRecord("a start or a duration cannot be negative")
    given = len(fields) > 5 and fields[5].upper() not in ("NA", "<NA>", "-") and not is_comment(fields[5])
    confidence = parse_number(fields[5]) if given else None
    if confidence is not None and confidence < 0:  # some recognisers write a log probability
        confidence = math.exp(confidence)
    confidence = confidence and checked_confidence(confidence)
    word = "" if fields[4] == "@" else fields[4]  # NIST's sign for no word
    return {"word": word, "start": start, "end": round(start + duration, 6), "conf": confidence, "line": line}


def parse_number(text: str) -> float:
    """A time or a confidence, with a decimal point or a decimal comma."""
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not abs(number) < 1e15:
        raise BadRecord(f"expected a number, not {brief(text)}")
    return number


def _utterances(recording: str, channels: dict[str, list[_Entry]]) -> list[Record]:
    """The turns of every channel, in the order spoken."""
    found = []
    for channel, entries in channels.items():
        entries.sort(key=lambda entry: entry["start"])
        name = recording if len(channels) == 1 else f"{recording}-{channel}"
        turns = list(_cut(entries)) if _seconds(entries) > LONGEST_TURN else [entries]
        for index, turn in enumerate(turns, 1):
            id = name if len(turns) == 1 else f"{name}#{index}"
            found.append((turn[0]["start"], Record(turn[0]["line"], id, {"result": turn})))
    return [record for _, record in sorted(found, key=lambda pair: pair[0])]


def _seconds(entries: list[_Entry]) -> float:
    return float(entries[-1]["end"] - entries[0]["start"])


def _cut(entries: list[_Entry]) -> Iterator[list[_Entry]]:
    """Cut at every long pause, and where speech runs on, at the best pause late in the longest turn."""
    words = [entry for entry in entries if not is_noise(entry["word"])] or entries[:1]  # <sil> is a pause

    def pause_before(index: int) -> float:
        return round(float(words[index]["start"] - words[index - 1]["end"]), 3)

    first = 0
    for index in range(1, len(words)):
        if pause_before(index) >= PAUSE:
            cut = index
        elif words[index]["end"] - words[first]["start"] > LONGEST_TURN:
            cut = max(range(index, (first + index) // 2, -1), key=pause_before)
        else:
            continue
        yield words[first:cut]
        first = cut
    yield words[first:]
