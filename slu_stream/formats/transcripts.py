"""One utterance a line: plain text, Kaldi's `text`, and sclite's `trn`."""

import re

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import BadRecord, Record, Records

TRN_ID = re.compile(r"\(([^()\s]+)(?: -?[\d.]+)?\)\s*$")  # Sphinx puts a score after the id


def read_plain(lines: Lines) -> Records:
    """A blank line is an empty utterance, so ids are line numbers."""
    for number, line in lines:
        yield Record(number, str(number), line)


def read_kaldi(lines: Lines) -> Records:
    for number, line in lines:
        if fields := line.split(None, 1):
            yield Record(number, fields[0], fields[1] if len(fields) > 1 else "")


def read_trn(lines: Lines) -> Records:
    for number, line in lines:
        if not line.strip() or line.startswith(";;"):
            continue
        if match := TRN_ID.match(line, max(line.rfind("("), 0)):
            yield Record(number, match[1], line[: match.start()])
        else:
            yield Record(number, "", BadRecord("a trn line must end with its id in parentheses"))
