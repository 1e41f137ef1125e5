"""A YAML file as parts that know their line. Scalars stay the text that was written: `no` is not False."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import NamedTuple, NoReturn

import yaml

from slu_stream.corpus import Origin
from slu_stream.errors import InputError

MAX_BYTES = 4_000_000
MAX_PARTS = 200_000  # counted as they are read, so that YAML aliases cannot multiply a small file

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_QUOTE_IT = "put text in quotes if it starts with [ or {, or holds ': '"


class Line(NamedTuple):
    """Some text and its place in a file."""

    text: str
    path: str
    number: int

    @property
    def origin(self) -> Origin:
        return Origin(Path(self.path).name, self.number, self.text)

    def fail(self, cause: str) -> NoReturn:
        raise InputError(self.path, self.number, cause)


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {each.lower(): each for each in known}
    found = get_close_matches(name.lower(), spellings, 1, cutoff)
    return spellings[found[0]] if found else None


def unknown(kind: str, name: str, known: Collection[str], otherwise: str | None = None) -> str:
    """The message for a misspelt name.

    >>> unknown("slot", "rom", ["room", "guests"])
    "unknown slot 'rom'; did you mean 'room'?"
    """
    if meant := closest(name, known):
        return f"unknown {kind} {name!r}; did you mean {meant!r}?"
    return f"unknown {kind} {name!r}; {otherwise or 'choose from ' + ', '.join(known)}"


@dataclass(slots=True)
class _File:
    path: str
    parts: int = 0


class Part:
    """A YAML node, which is read as the shape that the caller expects or else reported."""

    def __init__(self, node: yaml.Node, file: _File) -> None:
        self._node, self._file = node, file
        file.parts += 1
        if file.parts > MAX_PARTS:
            self.fail(f"the file has more than {MAX_PARTS:,} entries; shorten its lists")

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._node, yaml.MappingNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self._node, yaml.SequenceNode)

    def fail(self, cause: str) -> NoReturn:
        raise InputError(self._file.path, self._node.start_mark.line + 1, cause)

    def line(self) -> Line:
        if not isinstance(self._node, yaml.ScalarNode):
            self.fail(f"expected text, not a {'list' if self.is_list else 'mapping'}; {_QUOTE_IT}")
        text = " ".join(self._node.value.split())
        if not text:
            self.fail("this entry is empty; fill it in or remove it")
        return Line(text, self._file.path, self._node.start_mark.line + 1)

    def text(self) -> str:
        return self.line().text

    def choice(self, kind: str, known: Collection[str]) -> str:
        if self.text() not in known:
            self.fail(unknown(kind, self.text(), known))
        return self.text()

    def flag(self) -> bool:
        if self.text().lower() not in _FLAGS:
            self.fail(f"expected true or false, not {self.text()!r}")
        return _FLAGS[self.text().lower()]

    def number(self) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            self.fail(f"expected a number such as 12 or 0.5, not {self.text()!r}")
        return int(number) if number.is_integer() else number

    def items(self) -> list["Part"]:
        """A list's entries. Anything else that is not empty is a list of one."""
        if self.is_list:
            return [Part(node, self._file) for node in self._node.value]
        return [self] if self._node.value else []

    def lines(self) -> list[Line]:
        """The texts of a list, or of a `|` block that has one on each line, as Rasa writes them."""
        node = self._node
        if not isinstance(node, yaml.ScalarNode) or node.style != "|":
            return [item.line() for item in self.items()]
        rows = enumerate(node.value.split("\n"), node.start_mark.line + 2)
        written = [(row.strip(), number) for number, row in rows if not row.lstrip().startswith("#")]
        texts = [(" ".join(row.removeprefix("-").split()), number) for row, number in written]
        return [Line(text, self._file.path, number) for text, number in texts if text]

    def entries(self, keys: Collection[str] | None = None) -> dict[str, "Part"]:
        """A mapping's parts by name. With `keys`, any other name is a mistake."""
        if not self.is_mapping and self._node.value:
            example = f"{next(iter(keys))}: ..." if keys else "name: ..."
            self.fail(f"expected lines such as '{example}', not {'a list' if self.is_list else 'text'}")
        found: dict[str, Part] = {}
        first_lines: dict[str, int] = {}
        for key_node, node in self._node.value:
            key = Part(key_node, self._file).line()
            if key.text in found:
                key.fail(f"{key.text!r} is already given on line {first_lines[key.text]}; merge the two")
            if keys is not None and key.text not in keys:
                key.fail(unknown("key", key.text, keys))
            found[key.text], first_lines[key.text] = Part(node, self._file), key.number
        return found


def load(path: str | PathLike[str]) -> Part:
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(path, None, f"a domain file may have {MAX_BYTES // 10**6} MB at most")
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
        raise InputError(path, None, "the file is empty")
    return Part(node, _File(str(path)))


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
