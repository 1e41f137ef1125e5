"""Which format some recogniser output is in, judged from its first lines."""

import logging
import re
from collections.abc import Callable, Sequence

from slu_stream.formats import nist, subtitles, tables, transcripts
from slu_stream.formats.lines import StrPath, display_name, plain_name
from slu_stream.formats.records import ID_KEYS, BadRecord, Fields

SAMPLE = 50  # lines
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:["}]|$)|\s*\[\s*\]?\s*$|(?:LOG|WARNING) \(Vosk')
_SPOKEN_NUMBER = re.compile(
    r"[$£€]?\d[\d:.,/-]*(?:st|nd|rd|th|[ap]\.?m\.?|h\d*|er?|%)?[,.?!]?", re.IGNORECASE
)
_PLAINLY_AN_ID = re.compile(
    r"^(?:utt|id|seg|spk|rec|sent|dev|test|train|call|clip|file|wav)[a-z]*-?\d|[a-z\d]_|^\d{2,}-\d{3,}-\d{4}$",
    re.IGNORECASE,
)
_CELLS = re.compile(r'[^\s\d_]*+[\d_]\S{0,200}?[,;|]"?[^\W\d]')  # an id or a time, a delimiter, and no space
_LIKELY_AN_ID = re.compile(r"[a-z]{3}.*\d", re.IGNORECASE)
_CODE = re.compile(r"(?:[a-z]{2,3}|(?-i:[A-Z]+))-?[1-9]\d{1,4}[a-z]?[,.?!]?", re.IGNORECASE)  # DAL123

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
    body = [line for line in lines if not nist.is_comment(line)]
    labels = [line for line in body if not line.startswith("\\")]
    if _mostly(labels, transcripts.LABEL.match) or _mostly(labels, transcripts.PRINTED_SEGMENT.match):
        return "labels"
    if suffix == ".ctm" or (suffix != ".stm" and _mostly(body, _is_ctm)):
        return "ctm"
    if suffix == ".stm" or _mostly(body, _is_stm):
        return "stm"
    if suffix == ".trn" or _is_trn(body):
        return "trn"
    if suffix == ".csv" or (len(lines) > 1 and all(map(_CELLS.match, lines))):
        return "csv"  # its reader says what the header lacks
    if name.name != "seq.in" and _starts_with_ids(lines, path):
        return "kaldi"
    has_columns = len(lines) > 1 and "\t" in lines[0] and len({line.count("\t") for line in lines}) == 1
    return "csv" if suffix == ".tsv" or has_columns else "text"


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
    """STM has a number too where CTM has its word, if its speakers are numbered."""
    fields = line.split()
    is_stm = len(fields) > 4 and fields[2].isdigit() and not fields[4].isdigit() and _is_stm(line)
    return len(fields) <= 8 and _has_times(nist.parse_ctm, fields[:5], 2) and not is_stm


def _is_stm(line: str) -> bool:
    return _has_times(nist.parse_stm, line.split()[:5], 3)


def _has_times(parse: Callable[[list[str]], Fields], fields: list[str], at: int) -> bool:
    try:
        return (
            bool(parse(fields)) and not (fields[at] + fields[at + 1]).isdigit()
        )  # not "gate b 12 14 please"
    except BadRecord:
        return False


def _is_trn(lines: Sequence[str]) -> bool:
    ids = [match[1] for line in lines if (match := nist.TRN_ID.match(line, max(line.rfind("("), 0)))]
    return 2 * len(ids) > len(lines) and _mostly(ids, lambda id: re.search(r"[\d_-]", id))


def _starts_with_ids(lines: Sequence[str], path: StrPath) -> bool:
    """Whether each line's first word is an id. Where it could be speech, say which way it was taken."""
    firsts = [line.split(None, 1)[0][:200] for line in lines]
    if all(len(line.split(None, 1)) == 1 for line in lines):
        return False
    is_varied = 2 * len(set(firsts)) > len(firsts)
    if _mostly(lines, re.compile(r"\S+\t").match) or (is_varied and _mostly(firsts, _PLAINLY_AN_ID.search)):
        return True
    is_likely = _mostly(firsts, _LIKELY_AN_ID.search)
    if not is_varied or not (is_likely or all(re.search(r"[\d_]", first) for first in firsts)):
        return False
    if plain_name(path).name == "text":
        return True
    if len(firsts) == 1 and not is_likely:
        return False
    stem, base = re.fullmatch(r"(.*?)(\d{0,9})", firsts[0]).groups()  # type: ignore[union-attr]
    counted = [f"{stem}{int(base or 0) + n}" for n in range(len(firsts))]
    is_counted = len(firsts) > 1 and firsts == counted and (stem or base in ("0", "1"))
    padded = all(first.startswith("0") and first.isdigit() for first in firsts)
    many = len(firsts) >= 10 and all(map(str.isdigit, firsts))
    is_said = any(map(_SPOKEN_NUMBER.fullmatch, firsts)) or _mostly(firsts, _CODE.fullmatch)
    is_id = bool(is_counted or padded or many or not is_said)
    taken, other = ("its id", "text") if is_id else ("speech", "kaldi")
    _log.info(f"{display_name(path)}: each line's first word is taken as {taken}; else pass --format {other}")
    return is_id
