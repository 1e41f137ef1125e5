"""CSV and TSV, with a header that names a text column, as spreadsheets save them."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from slu_stream.formats.lines import Lines
from slu_stream.formats.records import ID_KEYS, TEXT_KEYS, BadRecord, Record, Records

TITLE_ROWS = 10  # how far down the header may be
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet would run a cell that starts so
_DELIMITERS = ",\t;|"
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_NO_HEADER = f"no header names a text column; call it one of {', '.join(TEXT_KEYS)}, or pass --format text"


class Header(NamedTuple):
    delimiter: str
    names: list[str]

    def column(self, keys: Sequence[str]) -> int | None:
        return next((self.names.index(key) for key in keys if key in self.names), None)


def parse_header(line: str) -> Header | None:
    """The line as a header, under the delimiter that gives it a text column."""
    if len(line) > 10_000:
        return None
    for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        header = Header(delimiter, [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells])
        if header.column(TEXT_KEYS) is not None:
            return header
    return None


def read_records(lines: Lines) -> Records:
    titles = 0
    for number, line in lines:
        if header := parse_header(line):
            yield from _rows(lines, header, number)
            return
        titles += bool(line.strip())
        if titles > TITLE_ROWS:
            break
    if titles:
        yield Record(1, "", BadRecord(_NO_HEADER))


def _rows(lines: Lines, header: Header, offset: int) -> Records:
    texts = (_quotable(line, header.delimiter) + "\n" for _, line in lines)
    rows = csv.reader(texts, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    count = 0
    while True:
        line = offset + rows.line_num + 1
        try:
            cells = next(rows)
            if not "".join(cells).strip():
                continue
            record = _record(line, cells, header, count + 1)
        except StopIteration:
            return
        except csv.Error as error:
            last = offset + rows.line_num
            record = Record(line, "", BadRecord(f"the row that ends at line {last} is unreadable: {error}"))
        except BadRecord as fault:
            record = Record(line, "", fault)
        count += 1
        yield record


def _quotable(line: str, delimiter: str) -> str:
    """Programs write TSV without quoting and spreadsheets with it, so a TSV row is kept to its own line."""
    if delimiter != "\t" or '"' not in line:
        return line
    cells = line.split("\t")
    return "\t".join(
        cell if _QUOTED.fullmatch(cell) else '"' + cell.replace('"', '""') + '"' for cell in cells
    )


def _record(line: int, cells: list[str], header: Header, number: int) -> Record:
    text_at, id_at = header.column(TEXT_KEYS) or 0, header.column(ID_KEYS)
    width = len(header.names)
    if width == 1:  # with one column, a comma is part of the text
        return Record(line, str(number), _unguarded(", ".join(cells)))
    if len(cells) <= max(text_at, id_at or 0) or "".join(cells[width:]).strip():
        raise BadRecord(f"the header has {width} columns, and this row has {len(cells)}")
    id = str(number) if id_at is None else _unguarded(cells[id_at].strip())
    if not id:
        raise BadRecord("the row has no id")
    source = _unguarded(cells[header.names.index("source")]) if header.names[:2] == ["source", "id"] else None
    return Record(line, id, _unguarded(cells[text_at]), source)


def _unguarded(cell: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell
