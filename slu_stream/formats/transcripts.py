"""One utterance a line: plain text, Kaldi's `text`, and text after two times."""

import re

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import BadRecord, Record, Records, parse_number
from slu_stream.formats.subtitles import TIMING, timed_speech
from slu_stream.formats.tables import tsv_cells

LABEL = re.compile(r"\s*(\d+[.,]\d+)\t(\d+[.,]\d+)(?:\t|\s*$)")  # Audacity's
PRINTED_SEGMENT = re.compile(rf"\s*\[{TIMING.pattern}\]")  # as Whisper and whisper.cpp print one
_FIGURE = re.compile(r"[-+]?[\d.,:]+(?:e[-+]?\d+)?%?|N/?A|nan|null|none", re.IGNORECASE)
_WHICH_COLUMN = "cannot tell which column holds the words; add a header that calls it text"


def read_plain(lines: Lines) -> Records:
    """A blank line is an empty utterance, so ids are line numbers."""
    for number, line in lines:
        yield Record(number, str(number), line)


def read_kaldi(lines: Lines) -> Records:
    """Between tabs, columns of figures are scores or times, and not words."""
    for number, line in lines:
        if fields := line.split(None, 1):
            cells = tsv_cells(line.strip()[len(fields[0]) + 1 :])
            texts = [cell for cell in cells if len(cells) == 1 or not _FIGURE.fullmatch(cell.strip())]
            said = [text for text in texts if text.strip()] or texts[:1]
            yield Record(
                number, tsv_cells(fields[0])[0], said[0] if len(said) == 1 else BadRecord(_WHICH_COLUMN)
            )


def read_labels(lines: Lines) -> Records:
    """In Audacity's file, a line that starts with a backslash gives the frequencies of the label above."""
    filled = ((number, line) for number, line in lines if line.strip()[:1] not in ("", "\\", "#"))
    for count, (number, line) in enumerate(filled, 1):
        try:
            if printed := PRINTED_SEGMENT.match(line):
                yield Record(number, str(count), timed_speech(printed, [line[printed.end() :].strip()]))
                continue
            start, end, text = [*line.strip().split(None, 2), "", ""][:3]
            fields = {"text": text, "start": parse_number(start), "end": parse_number(end)}
            yield Record(number, str(count), fields)
        except BadRecord as fault:
            yield Record(number, str(count), fault)
