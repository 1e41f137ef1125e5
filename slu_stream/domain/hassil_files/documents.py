"""hassil's files, checked and merged into the one document that `hassil.Intents.from_dict` takes."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from slu_stream.domain.document import EmptyFile, PlacedText, YamlNode, closest, load
from slu_stream.domain.hassil_files.finding import folder_language, sentence_files
from slu_stream.errors import InputError
from slu_stream.languages import language_and_region

Document = dict[str, Any]
_Reader = Callable[[YamlNode], Any]

log = logging.getLogger("slu_stream")


class Written(str):
    """Text that knows its place in a file."""

    place: PlacedText

    @classmethod
    def at(cls, place: PlacedText) -> Self:
        written = cls(place.text)
        written.place = place
        return written


def read_documents(path: Path, wanted: Callable[[str], bool]) -> Iterator[Document]:
    """A file, or each one of a folder. Those in a language that is not wanted are left out."""
    for file in sentence_files(path) if path.is_dir() else [path]:
        by_folder = folder_language(file)
        if path.is_dir() and by_folder and not wanted(language_and_region(by_folder)[0]):
            continue
        try:
            root = load(file)
        except EmptyFile:
            continue
        stated = root.entries().get("language")
        language = stated.placed_text() if stated and not stated.is_null else None
        language = PlacedText(by_folder, str(file), 1) if by_folder else language
        if language is None or not path.is_dir() or wanted(language_and_region(language.text)[0]):
            yield _FILE(root) | ({"language": Written.at(language)} if language else {})


def merge(document: Document, other: Document) -> None:
    """As Home Assistant does it: mappings are merged, lists are joined, and anything else is replaced."""
    for key, value in other.items():
        if isinstance(value, dict) and isinstance(document.get(key), dict):
            merge(document[key], value)
        elif isinstance(value, list) and isinstance(document.get(key), list):
            document[key] = [*document[key], *value]
        else:
            document[key] = value


def _entries(node: YamlNode, depth: int = 10) -> dict[str, YamlNode]:
    """With those that YAML's `<<` brings in."""
    own = node.entries()
    if (others := own.pop("<<", None)) and not depth:
        node.fail("the YAML is nested too deeply")
    inherited = [_entries(other, depth - 1) for other in others.items()] if others else []
    return {name: part for each in (*reversed(inherited), own) for name, part in each.items()}


def _record(*needed: str, **readers: _Reader | None) -> _Reader:
    """A mapping with these keys. One without a reader changes no meaning."""

    def read(node: YamlNode) -> Document:
        if not node.is_mapping:
            node.entries(readers)
        fields = {name: part for name, part in _entries(node).items() if not part.is_null}
        for name in sorted(fields.keys() - readers.keys()):
            meant, place = closest(name, readers), f"{node.path}:{fields[name].key_line}"
            if meant in needed and meant not in fields:
                raise InputError(
                    node.path, fields[name].key_line, f"unknown key {name!r}; did you mean {meant!r}?"
                )
            log.warning(f"{place}: {name!r} is ignored" + (f"; did you mean {meant!r}?" if meant else ""))
        for name in needed:
            if name not in fields:
                node.fail(f"'{name}:' is missing here")
        return {name: reader(part) for name, part in fields.items() if (reader := readers.get(name))}

    return read


def _named(reader: _Reader) -> _Reader:
    return lambda node: {name: reader(part) for name, part in _entries(node).items()}


def _each(reader: _Reader) -> _Reader:
    return lambda node: [reader(item) for item in node.items()]


def _text(node: YamlNode) -> Written:
    return Written.at(node.placed_text())


def _whole(node: YamlNode) -> int:
    if abs(number := node.number()) > 10**12:
        node.fail("a range's numbers may have 12 digits at most")
    return int(number)


def _choice(kind: str, *known: str) -> _Reader:
    return lambda node: node.choice(kind, known)


def _range(node: YamlNode) -> Document:
    fields: Document = _RANGE(node)
    if fields["from"] > fields["to"]:
        node.fail(f"'from' {fields['from']} is above 'to' {fields['to']}; swap them")
    if fields.get("step", 1) < 1:
        node.fail("the step must be 1 or more")
    if not (fields.get("digits", True) or fields.get("words", True)):
        node.fail("a range with neither 'digits' nor 'words' matches nothing; allow one of them")
    return fields


def _value(node: YamlNode) -> Any:
    return _VALUE(node) if node.is_mapping else _text(node)


def _list(node: YamlNode) -> Document:
    fields: Document = _LIST(node)
    if not ("values" in fields or "range" in fields or fields.get("wildcard")):
        node.fail("a list needs 'values', a 'range' or 'wildcard: true'")
    return fields


def _typed(node: YamlNode) -> Any:
    return node.plain(typed=True)


def _reply(node: YamlNode) -> str:
    return "" if node.is_empty else node.text()


_DATA = _named(_typed)
_VALUE = _record("in", **{"in": _text}, out=_typed, context=_DATA, metadata=None)
_RANGE = _record(
    "from",
    "to",
    **{"from": _whole},
    to=_whole,
    step=_whole,
    type=_choice("range type", "number", "percentage", "temperature"),
    fractions=_choice("fraction", "halves", "tenths"),
    multiplier=YamlNode.number,
    digits=YamlNode.flag,
    words=YamlNode.flag,
    words_language=None,
)
_LIST = _record(values=_each(_value), range=_range, wildcard=YamlNode.flag)
_BLOCK = _record(
    "sentences",
    sentences=_each(_text),
    slots=_DATA,
    requires_context=_DATA,
    excludes_context=_DATA,
    expansion_rules=_named(_text),
    lists=_named(_list),
    response=YamlNode.text,
    required_keywords=_each(YamlNode.text),
    **dict.fromkeys(["metadata", "settings", "inferred_domain", "name_domains", "example"]),
)
_FILE = _record(
    intents=_named(_record("data", data=_each(_BLOCK), strict=YamlNode.flag)),
    language=None,
    lists=_named(_list),
    expansion_rules=_named(_text),
    skip_words=_each(YamlNode.text),
    responses=_record(intents=_named(_named(_reply)), errors=_named(_reply)),
    settings=_record(ignore_whitespace=YamlNode.flag, filter_with_regex=None),
    refuse=_each(_text),
)
