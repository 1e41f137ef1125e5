"""NIST's formats: CTM has a word a line, STM a segment, and sclite's trn an utterance and its id."""

import math
import re
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import UNHEARD, BadRecord, Fields, Record, Records, brief, parse_number
from slu_stream.formats.turns import Words, cut_if_long

TRN_ID = re.compile(r"\(([^()\s]+)(?: -?[\d.]+)?\)\s*$")  # Sphinx puts a score after the id
_ALTERNATION = re.compile(r"\{([^{}]*)\}")
_ALT_MARKS = ("<ALT_BEGIN>", "<ALT>", "<ALT_END>")
_UNSAID = re.compile(r"(?<!\S)@(?!\S)|(?<=\w)\(\d\)(?!\S)")  # the sign for no word; a pronunciation's number
_OPTIONAL = re.compile(r"(?<!\S)\(([^\s()]+)\)(?!\S)")  # a word that a recogniser may leave out
_MOST_CHOICES = 10
_REMEMBERED = 10_000  # recordings, for noticing an unsorted file in bounded memory


class _Turn(NamedTuple):
    start: float
    line: int
    content: Fields | BadRecord


def is_comment(line: str) -> bool:
    return line.lstrip().startswith((";;", "#"))


def read_ctm(lines: Lines) -> Records:
    return _read_recordings(lines, parse_ctm, _ctm_turns)


def read_stm(lines: Lines) -> Records:
    return _read_recordings(lines, parse_stm, _stm_turns)


def read_trn(lines: Lines) -> Records:
    for number, line in lines:
        if match := not line.startswith(";;") and TRN_ID.match(line, max(line.rfind("("), 0)):
            yield Record(number, match[1], {"alternatives": _text_choices(line[: match.start()])})
        elif line.strip() and not line.startswith(";;"):
            yield Record(number, "", BadRecord("a trn line must end with its id in parentheses"))


def parse_ctm(fields: list[str]) -> Fields:
    if len(fields) < 5:
        raise BadRecord("a CTM line needs a recording, a channel, a start, a duration and a word")
    if fields[4].upper() in _ALT_MARKS:
        return {"mark": fields[4].upper()}
    start, duration = parse_number(fields[2]), parse_number(fields[3])
    if start < 0 or duration < 0:
        raise BadRecord("a start or a duration cannot be negative")
    given = len(fields) > 5 and fields[5].upper() not in ("NA", "<NA>", "-") and not is_comment(fields[5])
    score = parse_number(fields[5]) if given else math.inf  # any number will do, so not all are chances
    confidence = math.exp(score) if score < 0 else score if score <= 1.01 else None
    word = _UNSAID.sub("", fields[4])
    return {"word": word, "start": start, "end": round(start + duration, 6), "conf": confidence}


def parse_stm(fields: list[str]) -> Fields:
    if len(fields) < 5:
        raise BadRecord("an STM line needs a recording, a channel, a speaker, a start and an end")
    start, end = parse_number(fields[3]), parse_number(fields[4])
    if not 0 <= start <= end:
        raise BadRecord("a segment cannot start before 0 or end before it starts")
    is_gap = fields[2].lower() in ("inter_segment_gap", "excluded_region")
    return {"text": " ".join(fields[5:]), "start": start, "end": end, "is_gap": is_gap}


def _read_recordings(
    lines: Lines, parse: Callable[[list[str]], Fields], turns_in: Callable[[Words], Iterator[_Turn]]
) -> Records:
    finished: OrderedDict[str, None] = OrderedDict()
    name, channels = "", defaultdict[str, Words](list)
    lost: list[Fields] = []  # the bad lines since the last good one

    def records() -> Records:
        """The turns of every channel, in the order spoken."""
        found = []
        for channel, entries in channels.items():
            stem, turns = name if len(channels) == 1 else f"{name}-{channel}", list(turns_in(entries))
            for index, turn in enumerate(turns, 1):
                id = stem if len(turns) == 1 else f"{stem}#{index}"
                found.append((turn.start, Record(turn.line, id, turn.content)))
        return (record for _, record in sorted(found, key=lambda pair: pair[0]))

    for number, line in lines:
        if not (fields := line.split()) or is_comment(line):
            continue
        recording, channel = fields[0], "".join(fields[1:2])
        try:
            entry = parse(fields) | {"line": number}
            if recording in finished:
                raise BadRecord(f"{brief(recording)} came earlier; sort the file by its first column")
        except BadRecord as fault:
            yield Record(number, recording, fault)
            gap = {"mark": UNHEARD, "line": number, "in": (recording, channel)}
            (channels[channel] if recording == name and channel in channels else lost).append(gap)
            del lost[:-1]
            continue
        if recording != name:
            yield from records()
            finished[name] = None
            if len(finished) > _REMEMBERED:
                finished.popitem(last=False)
            name, channels = recording, defaultdict(list)
        if lost and (gap := lost.pop())["in"] == (recording, channel):
            channels[channel].append(gap)
        channels[channel].append(entry)
    yield from records()


def _ctm_turns(entries: Words) -> Iterator[_Turn]:
    """Alternations become an n-best list, and a line that could not be read an unheard word."""
    words: Words = []
    choices: list[Words] = []  # of the open alternation
    opening = next((entry["start"] for entry in entries if "start" in entry), 0)
    for entry in entries:
        mark = entry.get("mark")
        if mark == "<ALT_BEGIN>" or (mark == "<ALT>" and choices):
            choices.append([])
        elif mark == "<ALT_END>" and choices:
            if said := list(chain.from_iterable(choices)):
                end = max(word["end"] for word in said)
                words.append(said[0] | {"word": "", "end": end, "choices": choices})
            choices = []
        else:
            if mark:
                now = words[-1]["start"] if words else opening
                entry = {"word": UNHEARD, "start": now, "end": now, "line": entry["line"]}
            (choices[-1] if choices else words).append(entry)
    if choices:
        yield _Turn(0, entries[-1]["line"], BadRecord("an <ALT_BEGIN> has no <ALT_END>"))
    elif words:
        for turn in cut_if_long(sorted(words, key=lambda word: word["start"])):
            options = [word.get("choices") or [[word]] for word in turn]
            n_best = [
                {"result": [word for option in options for word in option[min(rank, len(option) - 1)]]}
                for rank in range(min(max(map(len, options)), _MOST_CHOICES))
            ]
            yield _Turn(turn[0]["start"], turn[0]["line"], {"alternatives": n_best})


def _stm_turns(entries: Words) -> Iterator[_Turn]:
    """The label before a segment's words, such as `<o,f0,male>`, goes as a marker does."""
    for entry in entries:
        if "mark" in entry or entry["is_gap"] or "IGNORE_TIME_SEGMENT_IN_SCORING" in entry["text"].upper():
            continue
        n_best = [entry | choice for choice in _text_choices(entry["text"])]
        yield _Turn(entry["start"], entry["line"], {"alternatives": n_best})


def _text_choices(text: str) -> list[Fields]:
    """An n-best list: the first choice in every `{ a / b / @ }`, then the second, and so on."""

    def chosen(rank: int) -> str:
        def pick(alternation: re.Match[str]) -> str:  # without a slash it is a sound, such as {NOISE}
            return f" {alternation[1].split('/')[: rank + 1][-1]} " if "/" in alternation[1] else " "

        picked = _ALTERNATION.sub(pick, _ALTERNATION.sub(pick, text))  # one may hold another
        return " ".join(_UNSAID.sub("", _OPTIONAL.sub(r"\1", picked)).split())

    ranks = range(min(text.count("/") + 1, _MOST_CHOICES) if "{" in text else 1)
    return [{"text": choice} for choice in dict.fromkeys(map(chosen, ranks))]
