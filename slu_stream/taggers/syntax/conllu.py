"""CoNLL-U files, read onto spoken tokens and written from them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from slu_stream.errors import InputError
from slu_stream.taggers.syntax.rows import Row, Written, align, fold


def read_conllu(path: Path, text: str, lang: str) -> Iterator[tuple[Row, ...]]:
    """The rows of each sentence of `text` in which something is said."""
    lines = enumerate(text.split("\n"), 1)
    for filled, block in groupby(lines, key=lambda line: bool(line[1].strip())):
        body = [(number, line) for number, line in block if not line.startswith("#")]
        if filled and body and (rows := _sentence(path, body, lang)):
            yield rows


def _sentence(path: Path, lines: Sequence[tuple[int, str]], lang: str) -> tuple[Row, ...]:
    words: list[Row] = []
    written: list[Written] = []
    covered = 0  # the last word that `written` accounts for
    for number, line in lines:
        columns = line.strip().split("\t")
        if len(columns) != 10:
            raise InputError(path, number, f"CoNLL-U has 10 tab-separated columns, not {len(columns)}")
        place, form, lemma, pos, _, _, head, relation = columns[:8]
        if "." in place:  # an empty node of the enhanced graph
            continue
        first, _, last = place.partition("-")
        if first != str(len(words) + 1) or not (last or first).isdecimal():
            raise InputError(path, number, f"expected word {len(words) + 1}, not {place!r}")
        if len(words) >= covered:
            written.append(Written(form, int(last or first) - covered))
            covered = int(last or first)
        if last:
            continue
        if not head.isdecimal():
            raise InputError(path, number, f"the governor must be a word's number, not {head!r}")
        words.append(Row(form, form if lemma == "_" else lemma, pos, int(head) - 1, relation))
    if covered != len(words) or any(word.head >= len(words) for word in words):
        raise InputError(path, lines[0][0], "this sentence refers to a word that it does not have")
    try:
        return fold(words, *align(written, lang))
    except ValueError as error:
        raise InputError(path, lines[0][0], f"this sentence is not a tree: {error}") from None


def write_conllu(path: Path, sentences: Iterable[Sequence[Row]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for rows in sentences:
            file.write(f"# text = {' '.join(row.form for row in rows)}\n")
            for number, (form, lemma, pos, head, relation) in enumerate(rows, 1):
                file.write(f"{number}\t{form}\t{lemma}\t{pos}\t_\t_\t{head + 1}\t{relation}\t_\t_\n")
            file.write("\n")
