"""Where parses come from, and the record by which a bundle insists on the source that it was trained with."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from slu_stream.bundle import READY_MADE
from slu_stream.errors import InputError, SluError
from slu_stream.taggers.syntax.files import ParseFiles
from slu_stream.taggers.syntax.parser import Parser, holds_models
from slu_stream.taggers.syntax.rows import Row
from slu_stream.taggers.syntax.trees import Tree

VARIABLE = "SLU_STREAM_PARSER"
BUILT_IN, _BUILT_IN_FOLDER = "built-in", READY_MADE.resolve() / "parsers"
TREES = ("dependency", "constituency")


class ParseSource(Protocol):
    name: str  # what `find_source` finds it by
    identity: str  # the same for two sources that parse alike, wherever they are kept
    parses_anything: bool  # files know only their own sentences

    def rows(self, sentences: Sequence[Sequence[str]]) -> list[tuple[Row, ...]]: ...

    def trees(self, sentences: Sequence[Sequence[str]]) -> list[Tree]: ...


def find_source(name: str | None, lang: str, trees: str = "dependency") -> ParseSource:
    """`stanza`, `stanza:PACKAGE`, `built-in`, a folder of small models, or files of parses.

    With no name, it is the one in $SLU_STREAM_PARSER, or else `stanza`.
    """
    if trees not in TREES:
        raise SluError(f"unknown trees {trees!r}; choose from {', '.join(TREES)}")
    name = name or os.environ.get(VARIABLE) or "stanza"
    prefix, _, package = name.partition(":")
    if prefix == "stanza":
        return _parser(package or "default", lang, trees)
    if name == BUILT_IN and not holds_models(_BUILT_IN_FOLDER / lang):
        raise SluError(f"there is no {BUILT_IN} parser for {lang!r}; use stanza, or train small models")
    path = _BUILT_IN_FOLDER if name == BUILT_IN else Path(name).resolve()
    for folder in (path, path / lang):
        if holds_models(folder):
            return _parser(folder, lang, trees)
    if not path.exists():
        cause = f"no such parser; set {VARIABLE} to stanza, a folder of models or a file of parses"
        raise InputError(name, None, cause)
    return ParseFiles(path, lang)


@lru_cache(maxsize=4)
def _parser(models: str | Path, lang: str, trees: str) -> Parser:
    return Parser(models, lang, constituency=trees == "constituency")


def record(source: ParseSource, trees: str = "dependency") -> dict[str, str]:
    """What a bundle keeps about its source."""
    name = BUILT_IN if Path(source.name).parent == _BUILT_IN_FOLDER else source.name
    return {"name": name, "identity": source.identity, "trees": trees}


def recorded_source(recorded: Mapping[str, str], lang: str) -> ParseSource:
    """The source that a bundle was trained with, looked for in $SLU_STREAM_PARSER or else where it was."""
    moved = None if recorded["name"] == BUILT_IN else os.environ.get(VARIABLE)
    source = find_source(moved or recorded["name"], lang, recorded["trees"])
    if source.identity != recorded["identity"]:
        raise SluError(
            f"this bundle was trained with {recorded['identity']}, but {source.name} gives "
            f"{source.identity}; set {VARIABLE} to its own parser, or train it again"
        )
    return source
