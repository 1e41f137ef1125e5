"""SRT and WebVTT. Each cue is an utterance, and ids count the cues from 1."""

import html
import re
from collections.abc import Callable, Iterator

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import BadRecord, Record, Records, brief
from slu_stream.languages import has_unheard

_CLOCK = r"(?:(\d{1,6}):)?(\d\d?):(\d\d?)[,.](\d{1,3})"
TIMING = re.compile(rf"\s*{_CLOCK}\s*-->\s*{_CLOCK}")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")
_STYLING = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
_ENTITY = re.compile(r"&#?\w{1,30};")
_NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|♪|^(?:-(?!\d)|>>)")  # sounds, music, and the mark of a new speaker

_Block = list[tuple[int, str]]


def read_records(lines: Lines) -> Records:
    cues = (block for block in _blocks(lines) if not _NOT_A_CUE.match(block[0][1]))
    for count, block in enumerate(cues, 1):
        yield Record(block[0][0], str(count), _cue(block))


def _blocks(lines: Lines) -> Iterator[_Block]:
    """Runs of lines between blank ones. A second timing starts a new cue even without a blank line."""
    block: _Block = []
    timed = False
    for number, raw in lines:
        line = raw.strip()
        is_timing = "-->" in line
        if block and (not line or (is_timing and (timed or block[0][1].startswith("WEBVTT")))):
            counter = [block.pop()] if line and block[-1][1].isdigit() else []
            yield block
            block, timed = counter, False
        if line:
            block.append((number, line))
            timed = timed or is_timing
    if block:
        yield block


def _cue(block: _Block) -> dict[str, object] | BadRecord:
    texts = [line for _, line in block]
    for index, line in enumerate(texts[:2]):
        if timing := TIMING.match(line):
            said = map(_speech_in, texts[index + 1 :])
            clocks = timing.groups()
            return {"text": " ".join(said), "start": _seconds(*clocks[:4]), "end": _seconds(*clocks[4:])}
    return BadRecord(f"expected a cue with times such as 00:00:01,000 --> 00:00:02,500 at {brief(texts[0])}")


def _speech_in(line: str) -> str:
    plain = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _STYLING.sub(_unheard_or(""), line))
    return _NOT_SPEECH.sub(_unheard_or(" "), plain)


def _unheard_or(nothing: str) -> Callable[[re.Match[str]], str]:
    """A mark such as `[inaudible]` stands for speech, and a frame must account for it."""
    return lambda mark: f" {mark[0]} " if has_unheard(mark[0]) else nothing


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str) -> float:
    return round(int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}"), 3)
