"""Home Assistant's own sentences and the user's, matched as its default agent matches them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from itertools import accumulate
from typing import Any

from hassil.intents import Intents, SlotList, TextSlotList
from hassil.recognize import RecognizeResult, recognize_ranked
from hassil.util import merge_dict, remove_punctuation
from home_assistant_intents import get_intents

from slu_stream.home.commands import Command
from slu_stream.home.records import Area, Entity, Floor, Home
from slu_stream.languages import tokenise

_CUSTOM = "is_custom"
_HYPHEN = re.compile(r"(\{[^}]*\}|<[^>]*>)|-")


def written_templates(lang: str, custom: Sequence[Mapping[str, Any]] = ()) -> dict[str, Any]:
    """The package's document for a language, with those of custom sentence files merged into it."""
    document: dict[str, Any] = get_intents(lang) or {}
    for own in deepcopy(list(custom)):
        for intent in own.get("intents", {}).values():
            for block in intent.get("data", ()):
                block["metadata"] = {**block.get("metadata", {}), _CUSTOM: True}
        merge_dict(document, own)
    return document


class Templates:
    def __init__(self, document: Mapping[str, Any], home: Home, lang: str) -> None:
        self._intents, self._home, self._lang = Intents.from_dict(dict(document)), home, lang
        self._lists: dict[str, SlotList] = {
            "name": self._listed(home.entities),
            "area": self._listed(home.areas),
            "floor": self._listed(home.floors),
        }

    def _listed(self, named: Iterable[Entity | Area | Floor]) -> TextSlotList:
        values = [
            (form, each.name, _context(each))
            for each in named
            for name in (each.name, *each.aliases)
            for form in {remove_punctuation(name).strip(), " ".join(tokenise(name, self._lang))}
            if form
        ]
        return TextSlotList.from_tuples(values, allow_template=False)

    def match(self, words: Sequence[str], area: str | None) -> Command | None:
        results = recognize_ranked(
            " ".join(words),
            self._intents,
            self._lists,
            intent_context={"area": {"value": area, "text": area}} if area else None,
            language=self._lang,
            best_metadata_key=_CUSTOM,
            best_slot_name="name",
        )
        return _command(results[0], words) if results else None


def _context(named: Entity | Area | Floor) -> dict[str, str]:
    if not isinstance(named, Entity):
        return {}
    return {"domain": named.domain} | ({"device_class": named.device_class} if named.device_class else {})


def _command(result: RecognizeResult, words: Sequence[str]) -> Command:
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    slots = {name: _plain(slot.value) for name, slot in result.entities.items()}
    spans = {
        name: (bisect_right(starts, slot.text_span[0]) - 1, bisect_left(starts, slot.text_span[1]))
        for name, slot in result.entities.items()
        if slot.text_span
    }
    if "name" in slots and "domain" in result.context:
        slots.setdefault("domain", result.context["domain"])
    return Command(result.intent.name, slots, spans, result.response or "default")


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value
