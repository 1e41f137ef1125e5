"""What a domain says, before it is checked as a whole, and how a domain file says it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from slu_stream.domain import markup
from slu_stream.domain.declarations import read_slot
from slu_stream.domain.document import PlacedText, YamlNode
from slu_stream.domain.markup import FilledSlot, MarkedSentence
from slu_stream.slots import Slot


class WrittenExample(NamedTuple):
    """An example sentence."""

    intent: str
    pieces: MarkedSentence
    line: PlacedText

    @property
    def mentions(self) -> list[FilledSlot]:
        return [piece for piece in self.pieces if isinstance(piece, FilledSlot)]


@dataclass(slots=True)
class DomainSource:
    language: PlacedText | None = None
    default_language: PlacedText | None = None  # a Rasa project's, which the caller may overrule
    examples: list[WrittenExample] = field(default_factory=list)
    templates: dict[str, list[PlacedText]] = field(default_factory=dict)  # by intent
    strict: set[str] = field(default_factory=set)  # intents
    refused: list[PlacedText] = field(default_factory=list)  # templates
    rules: dict[str, PlacedText] = field(default_factory=dict)
    items: dict[str, PlacedText] = field(default_factory=dict)  # rules of which each use is one item
    slots: dict[str, Slot] = field(default_factory=dict)
    declared_at: dict[str, YamlNode] = field(default_factory=dict)  # by slot
    synonyms: dict[str, list[str]] = field(default_factory=dict)  # Rasa's, by value, for any entity
    hassil: dict[str, Any] | None = None  # for hassil's files, what a bundle keeps of them
    lookups: dict[str, list[str]] = field(default_factory=dict)  # Rasa's, by entity

    def mentions(self) -> Iterator[tuple[FilledSlot, PlacedText]]:
        return ((mention, example.line) for example in self.examples for mention in example.mentions)


def read_own_format(root: YamlNode) -> DomainSource:
    sections = root.entries(("intents", "language", "slots", "rules", "items", "refuse"))

    def section(name: str) -> dict[str, YamlNode]:
        return sections[name].entries() if name in sections else {}

    source = DomainSource(declared_at=section("slots"))
    source.language = sections["language"].placed_text() if "language" in sections else None
    source.slots = {name: read_slot(part) for name, part in source.declared_at.items()}
    source.rules = {name: part.placed_text() for name, part in section("rules").items()}
    source.items = {name: part.placed_text() for name, part in section("items").items()}
    for name in source.items.keys() & source.rules.keys():
        source.items[name].fail(f"{name!r} is both an item and a rule; keep one of them")
    source.refused = sections["refuse"].placed_texts() if "refuse" in sections else []
    for intent, part in section("intents").items():
        fields = part.entries(("templates", "examples", "strict"))
        if "strict" in fields and fields.pop("strict").flag():
            source.strict.add(intent)
        given = {key: lines.placed_texts() for key, lines in fields.items()}
        if not any(given.values()):
            part.fail(f"intent {intent!r} has no sentences; give it templates or examples")
        if given.get("templates"):
            source.templates[intent] = given["templates"]
        source.examples += [
            WrittenExample(intent, markup.parse(line), line) for line in given.get("examples", ())
        ]
    return source
