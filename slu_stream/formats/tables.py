"""CSV and TSV, with a header that names a text column, as spreadsheets save them."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import ID_KEYS, TEXT_KEYS, BadRecord, Record, Records, brief

TITLE_ROWS = 10  # how far down the header may be
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet would run a cell that starts so
REQUEST_COLUMN = "request"  # the last of those that are written: it numbers the requests of a turn
_DELIMITERS = ",\t;|"
_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_OPEN_QUOTE = re.compile(r'"(?:[^"]++|"")*+')
_NO_HEADER = f"no header names a text column; call it one of {', '.join(TEXT_KEYS)}, or pass --format text"

_Rows = Iterator[tuple[int, str, list[str] | BadRecord]]  # the line's number, the row as written, its cells


class Header(NamedTuple):
    delimiter: str
    names: list[str]
    is_spaced: bool  # a space follows its delimiters

    def column(self, keys: Sequence[str]) -> int | None:
        return next((self.names.index(key) for key in keys if key in self.names), None)


def parse_header(line: str) -> Header | None:
    """The line as a header, under the delimiter that gives it a text column."""
    if len(line) > 10_000:
        return None
    for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        names = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]
        header = Header(delimiter, names, f"{delimiter} " in line)
        if header.column(TEXT_KEYS) is not None:
            return header
    return None


def read_records(lines: Lines) -> Records:
    titles = 0
    for _, line in lines:
        if header := parse_header(line):
            yield from _records(lines, header)
            return
        titles += bool(line.strip())
        if titles > TITLE_ROWS:
            break
    if titles:
        yield Record(1, "", BadRecord(_NO_HEADER))


def _records(lines: Lines, header: Header) -> Records:
    is_tsv = header.delimiter == "\t"
    rows = _tsv_rows(lines, len(header.names)) if is_tsv else _csv_rows(lines, header.delimiter)
    filled = (row for row in rows if isinstance(row[2], BadRecord) or "".join(row[2]).strip())
    for count, (line, written, cells) in enumerate(filled, 1):
        try:
            if isinstance(cells, BadRecord):
                raise cells
            if not _is_part_of_turn(cells, header):
                yield _record(line, written, cells, header, count)
        except BadRecord as fault:
            yield Record(line, str(count), fault)


def _is_part_of_turn(cells: list[str], header: Header) -> bool:
    """Whether this is a row that was written for one request, after the row of its turn."""
    is_written = header.names[:3] == ["source", "id", "status"] and header.names[-1] == REQUEST_COLUMN
    return is_written and len(cells) == len(header.names) and cells[-1].strip().isdigit()


def _csv_rows(lines: Lines, delimiter: str) -> _Rows:
    """A quote that never closes spoils one line: those that it swallowed are read again."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def texts() -> Iterator[str]:
        while found := again.popleft() if again else next(lines, None):
            taken.append(found)
            yield found[1] + "\n"

    while True:
        try:
            for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield *taken[0], cells
                taken.clear()
            return
        except csv.Error as error:
            yield *taken[0], BadRecord(f"a quote is out of place, or a cell is too long ({error})")
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _tsv_rows(lines: Lines, width: int) -> _Rows:
    """Spreadsheets quote cells and programs do not, so an open quote takes only lines that fit its row."""
    first, held = 0, ""
    for number, line in lines:
        if held and len(held) < csv.field_size_limit() and held.count("\t") + line.count("\t") < width:
            line = f"{held}\n{line}"
        else:
            if held:
                yield first, held, tsv_cells(held)
            first = number
        held = line if '"' in line and _OPEN_QUOTE.fullmatch(line.rpartition("\t")[2]) else ""
        if not held:
            yield first, line, tsv_cells(line)
    if held:
        yield first, held, tsv_cells(held)


def tsv_cells(line: str) -> list[str]:
    return [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in line.split("\t")]


def _record(line: int, written: str, cells: list[str], header: Header, number: int) -> Record:
    text_at, id_at = header.column(TEXT_KEYS) or 0, header.column(ID_KEYS)
    width = len(header.names)
    if width == 1:  # with one column, a comma is part of the text
        return Record(line, str(number), _unguarded(", ".join(cells) if '"' in written else written))
    text, after = [*cells[text_at : text_at + 2], "", ""][:2]
    is_overfull = len(cells) > width and (after + "".join(cells[width:])).strip()
    if len(cells) <= max(text_at, id_at or 0) or is_overfull:
        raise BadRecord(f"the header has {width} columns, and this row has {len(cells)}")
    spaced = f"{header.delimiter} "  # prose has a space after a comma, and this file's columns have none
    if (
        after
        and spaced != "\t "
        and f"{text}{spaced}{after}" in written
        and not (header.is_spaced or f"{spaced}{text}" in written)
    ):
        raise BadRecord(f"the text seems to run on into the next column, at {brief(after)}; put it in quotes")
    id = str(number) if id_at is None else _unguarded(cells[id_at].strip())
    if not id:
        raise BadRecord("the row has no id")
    source = _unguarded(cells[header.names.index("source")]) if header.names[:2] == ["source", "id"] else None
    return Record(line, id, _unguarded(text), source)


def _unguarded(cell: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell
