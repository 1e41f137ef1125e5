"""Parses that were made elsewhere, looked up by sentence."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from slu_stream.errors import InputError
from slu_stream.taggers.syntax.brackets import read_brackets, spoken_tree
from slu_stream.taggers.syntax.conllu import read_conllu
from slu_stream.taggers.syntax.rows import Row, Written, align
from slu_stream.taggers.syntax.trees import Tree, project

_Parse = TypeVar("_Parse")

CONLLU = (".conllu", ".conll")
BRACKETS = (".mrg", ".ptb", ".tree", ".trees")


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(path, None, "not UTF-8 text; save it as UTF-8") from None


class ParseFiles:
    """One file of CoNLL-U or of bracketed trees, or a folder of files of one kind."""

    parses_anything = False

    def __init__(self, path: Path, lang: str) -> None:
        self.name = str(path)
        self._rows: dict[tuple[str, ...], tuple[Row, ...]] = {}
        self._trees: dict[tuple[str, ...], Tree] = {}
        files = [path]
        if path.is_dir():
            files = sorted(file for file in path.iterdir() if file.suffix.lower() in CONLLU + BRACKETS)
        kinds = {file.suffix.lower() in CONLLU for file in files}
        if len(kinds) != 1:
            raise InputError(path, None, "expected Stanza models, or .conllu files, or .mrg files")
        self._bracketed = kinds == {False}
        self.identity = "files of bracketed trees" if self._bracketed else "files of CoNLL-U"
        for file in files:
            (self._add_brackets if self._bracketed else self._add_conllu)(file, lang)
        if not (self._rows or self._trees):
            raise InputError(path, None, "holds no parsed sentence")

    def _add_conllu(self, file: Path, lang: str) -> None:
        for rows in read_conllu(file, _text(file), lang):
            self._rows.setdefault(tuple(row.form for row in rows), rows)

    def _add_brackets(self, file: Path, lang: str) -> None:
        for tree in read_brackets(file, _text(file)):
            tokens, said = align([Written(word) for word in tree.words], lang)
            self._trees.setdefault(tuple(tokens), spoken_tree(tree, said))

    def _find(self, parses: Mapping[tuple[str, ...], _Parse], tokens: Sequence[str]) -> _Parse:
        if (found := parses.get(tuple(tokens))) is None:
            raise InputError(self.name, None, f"no parse of {' '.join(tokens)[:200]!r}")
        return found

    def rows(self, sentences: Sequence[Sequence[str]]) -> list[tuple[Row, ...]]:
        if self._bracketed:
            raise InputError(self.name, None, "bracketed trees give no lemmas or governors; use CoNLL-U")
        return [self._find(self._rows, tokens) if tokens else () for tokens in sentences]

    def trees(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        if self._bracketed:
            return [self._find(self._trees, tokens) if tokens else project(()) for tokens in sentences]
        return [project(rows) for rows in self.rows(sentences)]
