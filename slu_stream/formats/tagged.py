"""Corpora with a tag for each word: seq.in/seq.out/label, and columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from slu_stream.corpus import Example, spans_of
from slu_stream.errors import InputError
from slu_stream.formats.lines import StrPath, display_name, read_lines
from slu_stream.formats.records import BadRecord, brief
from slu_stream.frames import Word
from slu_stream.labels import Span

_OUTSIDE = ("O", "o", "null", "NULL", "null-B", "null-I", "B-null", "I-null")
_PREFIXES = {"B": "B", "S": "B", "U": "B", "I": "I", "E": "I", "L": "I"}  # BIO, BIOES and BILOU
_NO_VALUE = ("", "_", "-", "null", "O")
_COMMENT = re.compile(r"#\s*(\w[\w-]*)\s*[=:]\s*(.*)")


def bio_tag(tag: str) -> str:
    """A tag in any of its usual spellings, as BIO.

    >>> [bio_tag(tag) for tag in ("B-city", "nombre-chambre-I", "null", "S-day")]
    ['B-city', 'I-nombre-chambre', 'O', 'B-day']
    """
    if tag in _OUTSIDE:
        return "O"
    if len(tag) > 2 and tag[1] == "-" and tag[0] in _PREFIXES:
        return _PREFIXES[tag[0]] + tag[1:]
    if len(tag) > 2 and tag.endswith(("-B", "-I")):
        return f"{tag[-1]}-{tag[:-2]}"
    raise BadRecord(f"{brief(tag)} is not a tag such as B-city, city-B, O or null")


def is_tag(text: str) -> bool:
    try:
        return bool(bio_tag(text))
    except BadRecord:
        return False


def seq_file(folder: Path, name: str) -> Path | None:
    return next((path for path in (folder / name, folder / f"{name}.gz") if path.exists()), None)


def read_seq(folder: Path) -> Iterator[Example]:
    """Ids are line numbers. Without a `label` file there are no intents."""
    paths = [seq_file(folder, name) or folder / name for name in ("seq.in", "seq.out")]
    paths += filter(None, [seq_file(folder, "label")])
    columns = [[line.strip() for _, line in read_lines(path)] for path in paths]
    for lines in columns:
        while lines and not lines[-1]:
            lines.pop()
    count = max(map(len, columns))
    for path, lines in zip(paths, columns, strict=True):
        if len(lines) < count:
            longest = paths[[len(lines) for lines in columns].index(count)]
            raise InputError(path, None, f"has {len(lines)} lines, but {longest.name} has {count}")
    for number, (text, tag_line, *label) in enumerate(zip(*columns, strict=True), 1):
        words, tags = text.split(), tag_line.split()
        if not words and not tags and not any(label):
            continue
        if len(tags) != len(words):
            raise InputError(paths[1], number, f"{len(tags)} tags for {len(words)} words")
        if label == [""]:
            raise InputError(paths[2], number, "the intent is missing")
        try:
            spans = spans_of(list(map(bio_tag, tags)))
        except BadRecord as fault:
            raise InputError(paths[1], number, str(fault)) from None
        yield Example(str(number), tuple(map(Word, words)), spans, *label)


def read_columns(path: StrPath) -> Iterator[Example]:
    """A word, its tag and perhaps its value on each line, with a blank line between sentences.

    Comments such as `# id = 7` and `# intent = flight` may come before a sentence.
    """
    count = 0
    for is_blank, block in groupby(read_lines(path), key=lambda row: not row[1].strip()):
        if is_blank:
            continue
        notes: dict[str, str] = {}
        rows: list[tuple[str, str, str]] = []
        for number, line in block:
            try:
                if not _is_remark(line):
                    rows += _rows(line)
                elif note := _COMMENT.fullmatch(line.strip()):
                    notes[note[1].lower()] = note[2]
            except BadRecord as fault:
                raise InputError(display_name(path), number, str(fault)) from None
        if rows or "id" in notes:
            count += 1
            words = tuple(Word(word) for word, _, _ in rows)
            spans = _valued(spans_of([tag for _, tag, _ in rows]), [value for _, _, value in rows])
            id = notes.get("id") or notes.get("sent_id") or str(count)
            yield Example(id, words, spans, notes.get("intent") or None, notes.get("domain") or None)


def _is_remark(line: str) -> bool:
    fields = line.split()
    return fields[0] == "-DOCSTART-" or (fields[0].startswith("#") and not any(map(is_tag, fields[1:2])))


def _rows(line: str) -> list[tuple[str, str, str]]:
    """The word, tag and value. Between tabs, a cell may hold several words."""
    cells = [cell.strip() for cell in line.strip().split("\t")]
    said, *rest = cells if any(map(is_tag, cells[1:])) else line.split()
    if not rest:
        raise BadRecord(f"{brief(said)} has no tag; expected a word and its tag on each line")
    if is_tag(rest[0]) or not is_tag(rest[-1]):
        tag, value = bio_tag(rest[0]), " ".join(rest[1:])
    else:  # CoNLL's shared tasks put other columns before the tag
        tag, value = bio_tag(rest[-1]), ""
    first, *others = said.split()
    return [(first, tag, value), *((word, tag if tag == "O" else "I" + tag[1:], "") for word in others)]


def _valued(spans: Sequence[Span], values: Sequence[str]) -> tuple[Span, ...]:
    """A concept's value may stand on any of its words, or on all of them."""
    return tuple(
        span._replace(value=next((v for v in values[span.start : span.end] if v not in _NO_VALUE), None))
        for span in spans
    )
