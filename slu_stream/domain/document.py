"""A YAML file as nodes that know their line. Scalars stay the text that was written: `no` is not False."""

import math
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import yaml

from slu_stream.errors import InputError
from slu_stream.labels import Origin

MAX_BYTES = 4_000_000
MAX_NODES = 200_000  # counted as they are read, so that YAML aliases cannot multiply a small file

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTE_IT = "put text in quotes if it starts with [ or {, or holds ': '"


class PlacedText(NamedTuple):
    """Some text and its place in a file."""

    text: str
    path: str
    line: int

    @property
    def origin(self) -> Origin:
        return Origin(Path(self.path).name, self.line, self.text)

    def fail(self, cause: str) -> NoReturn:
        raise InputError(self.path, self.line, cause)


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {each.lower(): each for each in known}
    found = get_close_matches(name.lower(), spellings, 1, cutoff)
    return spellings[found[0]] if found else None


def unknown_name(kind: str, name: str, known: Collection[str], otherwise: str | None = None) -> str:
    """The message for a misspelt name.

    >>> unknown_name("slot", "rom", ["room", "guests"])
    "unknown slot 'rom'; did you mean 'room'?"
    """
    if meant := closest(name, known):
        return f"unknown {kind} {name!r}; did you mean {meant!r}?"
    return f"unknown {kind} {name!r}; {otherwise or 'choose from ' + ', '.join(known)}"


class EmptyFile(InputError):
    """It has nothing but comments."""


@dataclass(slots=True)
class _OpenFile:
    path: str
    nodes_read: int = 0


class YamlNode:
    """A YAML node, which is read as the shape that the caller expects or else reported."""

    def __init__(self, node: yaml.Node, file: _OpenFile, key_line: int | None = None) -> None:
        self._node, self._file, self.path = node, file, file.path
        self.key_line = key_line or self.line  # of the name that it stands under
        file.nodes_read += 1
        if file.nodes_read > MAX_NODES:
            self.fail(f"the file has more than {MAX_NODES:,} entries; shorten its lists")

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._node, yaml.MappingNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self._node, yaml.SequenceNode)

    @property
    def is_empty(self) -> bool:
        return not self._node.value

    @property
    def line(self) -> int:
        return self._node.start_mark.line + 1

    def fail(self, cause: str) -> NoReturn:
        raise InputError(self._file.path, self.line, cause)

    @property
    def is_null(self) -> bool:
        return self._is_bare and _tidied(self._node.value).lower() in ("", "~", "null")

    @property
    def _is_bare(self) -> bool:
        return isinstance(self._node, yaml.ScalarNode) and not self._node.style

    def plain(self, typed: bool = False, depth: int = 20) -> Any:
        """Dicts, lists and text, with None for YAML's null. `typed` adds its numbers, true and false."""
        if not depth:
            self.fail("the YAML is nested too deeply")
        if self.is_mapping:
            return {name: node.plain(typed, depth - 1) for name, node in self.entries().items()}
        if self.is_list:
            return [node.plain(typed, depth - 1) for node in self.items()]
        if typed and self._is_bare:
            with suppress(yaml.YAMLError, ValueError, RecursionError):
                if isinstance(value := yaml.safe_load(self._node.value), int | float) and abs(value) < 2**63:
                    return value
        return None if self.is_null else _tidied(self._node.value)

    def placed_text(self) -> PlacedText:
        if not isinstance(self._node, yaml.ScalarNode):
            self.fail(f"expected text, not a {'list' if self.is_list else 'mapping'}; {_QUOTE_IT}")
        text = _tidied(self._node.value)
        if not text:
            self.fail("this entry is empty; fill it in or remove it")
        return PlacedText(text, self._file.path, self.line)

    def text(self) -> str:
        return self.placed_text().text

    def choice(self, kind: str, known: Collection[str]) -> str:
        if self.text() not in known:
            self.fail(unknown_name(kind, self.text(), known))
        return self.text()

    def flag(self) -> bool:
        if self.text().lower() not in FLAGS:
            self.fail(f"expected true or false, not {self.text()!r}")
        return FLAGS[self.text().lower()]

    def number(self) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            self.fail(f"expected a number such as 12 or 0.5, not {self.text()!r}")
        return int(number) if number.is_integer() else number

    def items(self) -> list["YamlNode"]:
        """A list's entries. Anything else that is not empty is a list of one."""
        if self.is_list:
            return [YamlNode(node, self._file) for node in self._node.value]
        return [] if self.is_empty else [self]

    def placed_texts(self) -> list[PlacedText]:
        """The texts of a list, or of a `|` block that has one on each line, as Rasa writes them."""
        node = self._node
        if not isinstance(node, yaml.ScalarNode) or node.style != "|":
            return [item.placed_text() for item in self.items()]
        rows = enumerate(node.value.split("\n"), node.start_mark.line + 2)
        written = [(row.strip(), number) for number, row in rows if not row.lstrip().startswith("#")]
        texts = [(_tidied(row.removeprefix("-")), number) for row, number in written]
        return [PlacedText(text, self._file.path, number) for text, number in texts if text]

    def entries(self, keys: Collection[str] | None = None) -> dict[str, "YamlNode"]:
        """A mapping's nodes by name. With `keys`, any other name is a mistake."""
        if not self.is_mapping and not self.is_empty:
            example = f"{next(iter(keys))}: ..." if keys else "name: ..."
            self.fail(f"expected lines such as '{example}', not {'a list' if self.is_list else 'text'}")
        found: dict[str, YamlNode] = {}
        first_lines: dict[str, int] = {}
        for key_node, node in self._node.value:
            key = YamlNode(key_node, self._file).placed_text()
            if key.text in found:
                key.fail(f"{key.text!r} is already given on line {first_lines[key.text]}; merge the two")
            if keys is not None and key.text not in keys:
                key.fail(unknown_name("key", key.text, keys))
            found[key.text], first_lines[key.text] = YamlNode(node, self._file, key.line), key.line
        return found


def _tidied(text: str) -> str:
    """With single spaces and composed accents, so that names that look the same are the same."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def load(path: str | PathLike[str]) -> YamlNode:
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(path, None, f"a YAML file may have {MAX_BYTES // 10**6} MB at most")
    try:
        node = yaml.compose(data, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path, error) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise InputError(path, line, f"{error.reason}; save the file as UTF-8 text") from None
    except RecursionError:
        raise InputError(path, None, "the YAML is nested too deeply; look for unclosed brackets") from None
    if node is None:
        raise EmptyFile(path, None, "the file is empty")
    return YamlNode(node, _OpenFile(str(path)))


def _syntax_error(path: str | PathLike[str], error: yaml.MarkedYAMLError) -> InputError:
    problem, context = error.problem or "", error.context or ""
    mark, advice = error.problem_mark, f"check the indentation, and {_QUOTE_IT}"
    if "'\\t'" in problem:
        advice = "indent with spaces, not tabs"
    elif "single document" in context:
        problem, advice = "a second document starts here", "remove the '---'"
    elif "quoted scalar" in context:
        mark, advice = error.context_mark, "close the quote that opens here"
    elif "flow" in context or "simple key" in context:
        mark = error.context_mark or mark
        advice = f"look for a missing bracket, comma or colon, and {_QUOTE_IT}"
    return InputError(path, mark.line + 1 if mark else None, f"not valid YAML ({problem}); {advice}")
