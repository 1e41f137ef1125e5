"""Which format some recogniser output is in, judged from its first lines."""

import logging
import re
from collections.abc import Callable, Sequence

from slu_stream.formats import ctm, subtitles, tables, transcripts
from slu_stream.formats.lines import StrPath, display_name, plain_name
from slu_stream.formats.records import ID_KEYS, BadRecord

SAMPLE = 50  # lines
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:["}]|$)|\s*\[\s*\]?\s*$|(?:LOG|WARNING) \(Vosk')
_SPOKEN_NUMBER = re.compile(
    r"[$£€]?\d[\d:.,/-]*(?:st|nd|rd|th|[ap]\.?m\.?|h\d*|er?|%)?[,.?!]?", re.IGNORECASE
)
_PLAINLY_AN_ID = re.compile(r"[a-z]{3}.*\d|[a-z\d]_|^\d{2,}-\d{3,}-\d{4}$", re.IGNORECASE)

_log = logging.getLogger("slu_stream")


def is_json(first_line: str) -> bool:
    return _JSON.match(first_line) is not None


def detect(head: Sequence[str], path: StrPath) -> str:
    """A name in `hypotheses.FORMATS`. Whatever shows no sign of another format is plain text."""
    lines = [text[:10_000] for line in head if (text := line.strip())][:SAMPLE]
    name = plain_name(path)
    suffix = name.suffix.lower()
    if not lines:
        return "text" if suffix in ("", ".txt", ".in") else "kaldi"  # elsewhere a blank line is no utterance
    if suffix in (".json", ".jsonl") or any(map(is_json, lines[:2])):
        return "json"
    if lines[0].startswith("WEBVTT") or any(map(subtitles.TIMING.match, lines[:6])):
        return "srt"
    if _has_header(lines, suffix in (".csv", ".tsv")):
        return "csv"
    body = [line for line in lines if not ctm.is_comment(line)]
    if suffix == ".ctm" or _mostly(body, _is_ctm):
        return "ctm"
    if suffix == ".trn" or _is_trn(body):
        return "trn"
    if suffix == ".csv":
        return "csv"  # its reader says what the header lacks
    if name.name != "seq.in" and _starts_with_ids(lines, path):
        return "kaldi"
    return "csv" if suffix == ".tsv" else "text"


def _mostly(lines: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(line)) for line in lines) > len(lines)


def _has_header(lines: Sequence[str], is_table: bool) -> bool:
    for index, line in enumerate(lines[: tables.TITLE_ROWS + 1]):
        if header := tables.parse_header(line):
            below = lines[index + 1 :]
            has_rows = not below or _mostly(below, lambda row: header.delimiter in row)
            named = header.column(ID_KEYS) is not None
            return is_table or (len(header.names) > 1 and has_rows and (named or bool(below)))
    return False


def _is_ctm(line: str) -> bool:
    fields = line.split()
    try:
        ctm.parse_entry(0, fields[:5])
    except BadRecord:
        return False
    return len(fields) <= 8 and not (fields[2] + fields[3]).isdigit()  # "gate b 12 14 please" is text


def _is_trn(lines: Sequence[str]) -> bool:
    ids = [match[1] for line in lines if (match := transcripts.TRN_ID.match(line, max(line.rfind("("), 0)))]
    return 2 * len(ids) > len(lines) and _mostly(ids, lambda id: re.search(r"[\d_-]", id))


def _starts_with_ids(lines: Sequence[str], path: StrPath) -> bool:
    """Whether each line's first word is an id. Where it could be speech, say which way it was taken."""
    firsts = [line.split(None, 1)[0][:200] for line in lines]
    if all(len(line.split(None, 1)) == 1 for line in lines):
        return False
    is_varied = 2 * len(set(firsts)) > len(firsts)
    if _mostly(lines, re.compile(r"\S+\t").match) or (is_varied and _mostly(firsts, _PLAINLY_AN_ID.search)):
        return True
    if not all(re.search(r"[\d_]", first) for first in firsts) or not is_varied:
        return False
    if plain_name(path).name == "text":
        return True
    if len(firsts) == 1:
        return False
    counted = firsts in ([str(n + base) for n in range(len(firsts))] for base in (0, 1))
    padded = all(first.startswith("0") and first.isdigit() for first in firsts)
    many = len(firsts) >= 10 and all(map(str.isdigit, firsts))
    if counted or padded or many or not any(map(_SPOKEN_NUMBER.fullmatch, firsts)):
        _log.info(f"{display_name(path)}: each line's first word is taken as its id; else pass --format text")
        return True
    _log.info(f"{display_name(path)}: each line's first word is taken as speech; else pass --format kaldi")
    return False
