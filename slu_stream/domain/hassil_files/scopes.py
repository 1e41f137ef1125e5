"""Rules and lists under names of their own, so that a block's local ones can stand beside the global ones."""

import re
from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from hassil.util import check_excluded_context, check_required_context, is_template

from slu_stream.domain.document import PlacedText, unknown_name
from slu_stream.domain.hassil_files.documents import Document, Written
from slu_stream.domain.templates import check_depth, parse_template

HOME_LISTS = ("name", "area", "floor")
"""Home Assistant fills these from a home."""

_REFERENCE = re.compile(r"\\.|<([^<>]*)>|\{([^{}]*)\}")
_RANGE = re.compile(r"(\d{1,9})\.\.(\d{1,9})(?:,(\d{1,9}))?")
_BUILT_IN = "or, if it is Home Assistant's own, pip install home-assistant-intents"

Blanks = dict[tuple[str, str], None]
"""An ordered set of slots, each with the name of a list that fills it."""


class Definitions:
    """Those that some sentence uses. Their references to each other are by these names."""

    def __init__(self) -> None:
        self.rules: dict[str, PlacedText] = {}
        self.lists: dict[str, Document] = {}
        self.first_use: dict[str, PlacedText] = {}  # by list
        self.shared: set[str] = set()  # the lists that are not local to a block
        self._names: dict[tuple[int, str, str], str] = {}

    def name(self, table: dict[str, Any], name: str, definition: Any) -> str:
        """The written name, with a number if that already stands for something else."""
        content = definition.text if isinstance(definition, PlacedText) else repr(definition)
        if (key := (id(table), name, content)) not in self._names:
            self._names[key] = name if name not in table else f"{name}#{len(table)}"
            table[self._names[key]] = definition
        return self._names[key]


class Scope:
    """What names mean in one data block."""

    def __init__(
        self, block: Document, document: Document, built_in: Mapping[str, Any], found: Definitions
    ) -> None:
        self._block, self._found, self._has_built_in = block, found, bool(built_in)
        self._rules, self._lists = (
            ChainMap(*(each.get(section, {}) for each in (block, document, built_in)))
            for section in ("expansion_rules", "lists")
        )
        self._known: dict[str, tuple[str, Blanks]] = {}
        self._open: list[str] = []
        self.local: set[str] = set()  # the lists that the block defines itself

    def rewrite(self, text: str, used_at: PlacedText) -> tuple[PlacedText, Blanks]:
        """A template with the new names, and its blanks. A built-in one is placed where it is used."""
        line = text.place if isinstance(text, Written) else used_at._replace(text=text)
        blanks: Blanks = {}
        parse_template(line)

        def renamed(match: re.Match[str]) -> str:
            if match[0][0] == "\\":
                return match[0]
            if match[0] in self._open:
                line.fail(f"{match[0]} uses itself; write the repeats out, with [optional] parts")
            if match[0] not in self._known:
                check_depth(len(self._open), line)
                self._open.append(match[0])
                self._known[match[0]] = (
                    self._blank(match[2], line) if match[1] is None else self._rule(match[1], line)
                )
                self._open.pop()
            blanks.update(self._known[match[0]][1])
            return self._known[match[0]][0]

        return line._replace(text=_REFERENCE.sub(renamed, line.text)), blanks

    def _rule(self, name: str, line: PlacedText) -> tuple[str, Blanks]:
        if name not in self._rules:
            line.fail(unknown_name("rule", name, self._rules, self._advice("expansion_rules")))
        body, blanks = self.rewrite(self._rules[name], line)
        return f"<{self._found.name(self._found.rules, name, body)}>", blanks

    def _blank(self, reference: str, line: PlacedText) -> tuple[str, Blanks]:
        """A capture, which fills no slot, keeps the `@` before its name."""
        source, _, slot = (part.strip() for part in reference.partition(":"))
        source, slot = source.removeprefix("@"), slot or source
        if bounds := _RANGE.fullmatch(source):
            low, high, step = (int(number or 1) for number in bounds.groups())
            if low > high or not step or slot == source:
                line.fail(f"write the range {{{reference}}} as {{low..high:slot}} or {{low..high,step:slot}}")
            fields: Document = {"range": {"from": low, "to": high, "step": step}}
        elif source in self._lists or source in HOME_LISTS:
            fields = self._allowed(self._lists.get(source, {"values": []}), line)
        else:
            line.fail(unknown_name("list", source, self._lists, self._advice("lists")))
        name = self._found.name(self._found.lists, source.replace("..", " to "), fields)
        self._found.first_use.setdefault(name, line)
        (self.local if source in self._block.get("lists", ()) else self._found.shared).add(name)
        written = (
            name if name == slot else f"{name}:{'@' * slot.startswith('@')}{slot}"
        )  # hassil takes one off
        return f"{{{written}}}", {(slot, name): None}

    def _allowed(self, fields: Document, line: PlacedText) -> Document:
        """A list with only the values whose context the block allows, if there are any."""
        if "values" not in fields:
            return fields
        needed, excluded = (self._block.get(key, {}) for key in ("requires_context", "excludes_context"))
        values = [self._value(value, line) for value in fields["values"]]
        allowed = [
            value
            for value in values
            if check_required_context(needed, value.get("context"), allow_missing_keys=True)
            and check_excluded_context(excluded, value.get("context"))
        ]
        return {"values": allowed or values}

    def _value(self, value: str | Document, line: PlacedText) -> Document:
        if isinstance(value, str):
            value = {"in": value} if is_template(value) else {"in": value, "out": value}
        return {**value, "in": self.rewrite(value["in"], line)[0].text} if is_template(value["in"]) else value

    def _advice(self, section: str) -> str:
        return f"define it under '{section}:'" + ("" if self._has_built_in else f" {_BUILT_IN}")
