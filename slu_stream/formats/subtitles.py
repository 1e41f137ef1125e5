"""SRT and WebVTT. Each cue is an utterance, and ids count them from 1."""

import html
import re
from collections.abc import Iterator, Sequence

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import UNHEARD, BadRecord, Fields, Record, Records, brief
from slu_stream.languages import has_unheard

_CLOCK = r"(?:(\d{1,6}):)?(\d\d?):(\d\d?)[,.](\d{1,3})"
TIMING = re.compile(rf"\s*{_CLOCK}\s*-->\s*{_CLOCK}")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")
_STYLING = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
_ENTITY = re.compile(r"&#?\w{1,30};")
_SOUND = re.compile(r"\[[^\[\]]*\]|♪")
_NEW_SPEAKER = re.compile(r"(?:[-–—](?!\d)|>>+|\(speaker [\d?]+\))\s*")
_LABEL = re.compile(r"(\[[^\[\]]*\]|[^:()\[\]!?]{1,50}?)(?: \([^()]*\))? ?:(?:\s+|$)")
_NAME_PARTICLES = "de du des la le van von der den di da del al el bin".split()
_ROLE = re.compile(
    r"\[.*\]|(?:speaker|spk|caller|agent|user|guest|participant|voice|man|woman|locuteur)[ _]?\d*",
    re.IGNORECASE,
)
_FLASH = 0.05  # seconds; rolling captions show a finished line for this long at most before it moves up

_Block = list[tuple[int, str]]


def read_records(lines: Lines) -> Records:
    count, shown, until = 0, list[str](), -1.0
    for block in _blocks(lines):
        if _NOT_A_CUE.match(block[0][1]) and not any("-->" in line for _, line in block):
            continue
        texts = [line for _, line in block]
        below = 1 if TIMING.match(texts[0]) else 2
        if timing := TIMING.match("".join(texts[below - 1 : below])):
            start, end = _times(timing)
            above, shown = shown, [text for text in map(_unstyled, texts[below:]) if text]
            rolled = _rolled(above, shown, end - start) if start <= until + _FLASH else 0
            until = end
            if rolled == len(shown) and (rolled or end - start <= _FLASH):
                continue
            cue: Fields | BadRecord = timed_speech(timing, shown[rolled:])
        else:
            cue = BadRecord(
                f"expected a cue with times such as 00:00:01,000 --> 00:00:02,500 at {brief(texts[0])}"
            )
        count += 1
        yield Record(block[0][0], str(count), cue)


def timed_speech(timing: re.Match[str], lines: Sequence[str]) -> Fields:
    """What is said in a cue's lines, without its speakers' names and its sounds."""
    said, is_named = list[str](), False
    for line in lines:
        mark = _NEW_SPEAKER.match(line)
        line = line[mark.end() if mark else 0 :]
        may_be_named = mark or is_named or not said or said[-1].endswith((".", "?", "!"))
        if may_be_named and (label := _LABEL.match(line)) and _is_name(label[1]):
            line, is_named = line[label.end() :], True
        said.append(line)
    text = _SOUND.sub(lambda sound: f" {_if_unheard(sound[0])} ", " ".join(said))
    start, end = _times(timing)
    return {"text": text, "start": start, "end": end}


def _blocks(lines: Lines) -> Iterator[_Block]:
    """Runs of lines between blank ones. A timing needs no blank line before it, and may have one after."""
    block: _Block = []
    timed = spaced = False
    for number, raw in lines:
        line = raw.strip()
        is_timing = "-->" in line
        if block and not line and "-->" in block[-1][1]:  # YouTube leaves a cue's upper line blank
            spaced = True
            continue
        is_note = spaced and _NOT_A_CUE.match(line)
        if block and (not line or is_note or (is_timing and (timed or block[0][1].startswith("WEBVTT")))):
            is_label = block[-1][1].isdigit() or (spaced and len(block) > 1 and "-->" in block[-2][1])
            label = [block.pop()] if is_timing and is_label else []
            yield block
            block, timed, spaced = label, False, False
        if line:
            block.append((number, line))
            timed = timed or is_timing
    if block:
        yield block


def _rolled(above: list[str], shown: list[str], seconds: float) -> int:
    """How many of a cue's first lines only stay on from the cue before. A whole cue again is said again."""
    most = min(len(above), len(shown) - (seconds > _FLASH), 4)
    return next((count for count in range(most, 0, -1) if above[-count:] == shown[:count]), 0)


def _unstyled(line: str) -> str:
    plain = _STYLING.sub(lambda tag: _if_unheard(tag[0]), line)
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), plain).split())


def _if_unheard(mark: str) -> str:
    """The mark of an unheard word, such as `<unk>` or `[inaudible 00:12]`, as one word. Others go."""
    return mark if has_unheard(mark) else UNHEARD if has_unheard(mark.split()[0] + "]") else ""


def _is_name(label: str) -> bool:
    """
    >>> [_is_name(label) for label in ("Anne de Lisle", "SPEAKER_00", "speaker 2", "Here is what I need")]
    [True, True, True, False]
    """
    if has_unheard(label):
        return False
    parts = [part for part in label.split() if part not in _NAME_PARTICLES]
    is_capitalised = not any(part.islower() or part[0].isdigit() for part in parts)
    return bool(_ROLE.fullmatch(label)) or (
        is_capitalised and 0 < len(parts) <= (2 if label.isupper() else 4)
    )


def _times(timing: re.Match[str]) -> list[float]:
    clocks = timing.groups()[:4], timing.groups()[4:]
    return [round(int(h or 0) * 3600 + int(m) * 60 + float(f"{s}.{part}"), 3) for h, m, s, part in clocks]
