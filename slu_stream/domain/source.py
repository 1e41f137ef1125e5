"""What a domain file or a Rasa NLU file says, before it is checked as a whole."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple

from slu_stream.domain import markup
from slu_stream.domain.declarations import read_slot
from slu_stream.domain.document import Line, Part, load
from slu_stream.domain.markup import Filled, Pieces
from slu_stream.slots import Slot

_RASA_KINDS = ("intent", "synonym", "lookup", "regex")


class Written(NamedTuple):
    """An example sentence."""

    intent: str
    pieces: Pieces
    line: Line

    @property
    def mentions(self) -> list[Filled]:
        return [piece for piece in self.pieces if isinstance(piece, Filled)]


@dataclass(slots=True)
class DomainFile:
    language: Line | None = None
    examples: list[Written] = field(default_factory=list)
    templates: dict[str, list[Line]] = field(default_factory=dict)  # by intent
    strict: set[str] = field(default_factory=set)  # intents
    refused: list[Line] = field(default_factory=list)  # templates
    rules: dict[str, Line] = field(default_factory=dict)
    slots: dict[str, Slot] = field(default_factory=dict)
    declared_at: dict[str, Part] = field(default_factory=dict)  # by slot
    synonyms: dict[str, list[str]] = field(default_factory=dict)  # Rasa's, by value, for any entity
    lookups: dict[str, list[str]] = field(default_factory=dict)  # Rasa's, by entity

    def mentions(self) -> Iterator[tuple[Filled, Line]]:
        return ((mention, example.line) for example in self.examples for mention in example.mentions)


def read_source(path: str | PathLike[str]) -> DomainFile:
    root = load(path)
    sections = root.entries()
    if "nlu" in sections:
        source = _rasa(sections["nlu"])
    elif "version" in sections:
        root.fail("this looks like a Rasa file without an 'nlu:' section; give the one with the examples")
    else:
        source = _domain(root.entries(("intents", "language", "slots", "rules", "refuse")))
    if not source.examples and not source.templates:
        root.fail("the file has no intents; add one, with templates or examples")
    source.language = sections["language"].line() if "language" in sections else None
    return source


def _domain(sections: dict[str, Part]) -> DomainFile:
    def section(name: str) -> dict[str, Part]:
        return sections[name].entries() if name in sections else {}

    source = DomainFile(declared_at=section("slots"))
    source.slots = {name: read_slot(part) for name, part in source.declared_at.items()}
    source.rules = {name: part.line() for name, part in section("rules").items()}
    source.refused = sections["refuse"].lines() if "refuse" in sections else []
    for intent, part in section("intents").items():
        fields = part.entries(("templates", "examples", "strict"))
        if "strict" in fields and fields.pop("strict").flag():
            source.strict.add(intent)
        given = {key: lines.lines() for key, lines in fields.items()}
        if not any(given.values()):
            part.fail(f"intent {intent!r} has no sentences; give it templates or examples")
        if given.get("templates"):
            source.templates[intent] = given["templates"]
        source.examples += [Written(intent, markup.parse(line), line) for line in given.get("examples", ())]
    return source


def _rasa(nlu: Part) -> DomainFile:
    source = DomainFile()
    for item in nlu.items():
        fields = item.entries((*_RASA_KINDS, "examples", "metadata"))
        kinds = [kind for kind in _RASA_KINDS if kind in fields]
        if len(kinds) != 1 or "examples" not in fields:
            item.fail(f"expected one of {', '.join(_RASA_KINDS)}, with 'examples' beside it")
        name, lines = fields[kinds[0]].text(), _rasa_lines(fields["examples"])
        if "intent" in fields:
            source.examples += [Written(name, markup.parse(line), line) for line in lines]
        elif "regex" not in fields:  # a pattern over spelling says nothing about speech
            table = source.synonyms if "synonym" in fields else source.lookups
            table.setdefault(name, []).extend(line.text for line in lines)
    return source


def _rasa_lines(examples: Part) -> list[Line]:
    if not examples.is_list:
        return examples.lines()
    return [
        (item.entries(("text", "metadata")).get("text", item) if item.is_mapping else item).line()
        for item in examples.items()
    ]
