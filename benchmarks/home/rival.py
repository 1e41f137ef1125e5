"""hassil with Home Assistant's own sentences, called as its default agent calls it."""

from typing import Any

from hassil import Intents, TextSlotList, recognize_best
from hassil.util import remove_punctuation
from home_assistant_intents import get_intents

from slu_stream.home.records import Home

Request = tuple[str, dict[str, Any]]  # an intent and its slots


class Rival:
    def __init__(self, lang: str) -> None:
        self._lang, self._intents = lang, Intents.from_dict(get_intents(lang))

    def understand(self, text: str, home: Home, area: str | None) -> list[Request]:
        lists = {
            slot: TextSlotList.from_tuples(
                [
                    (remove_punctuation(name).strip(), each.name, _context(each))
                    for each in listed
                    for name in (each.name, *each.aliases)
                ],
                allow_template=False,
            )
            for slot, listed in (("name", home.entities), ("area", home.areas), ("floor", home.floors))
        }
        context = {"area": {"value": area, "text": area}} if area else None
        found = recognize_best(
            text, self._intents, lists, intent_context=context, language=self._lang, best_slot_name="name"
        )
        return (
            [(found.intent.name, {name: slot.value for name, slot in found.entities.items()})]
            if found
            else []
        )


def _context(named: Any) -> dict[str, str]:
    return {key: value for key in ("domain", "device_class") if (value := getattr(named, key, None))}
