"""What is said back, from the response templates."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment

from slu_stream.home.commands import Command

_ENVIRONMENT = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
_TELLING = ("name", "area", "floor", "device_class", "brightness", "color", "temperature", "command")
_compiled: Callable[[str], Template] = cache(_ENVIRONMENT.from_string)


class Replies:
    def __init__(self, document: Mapping[str, Any]) -> None:
        self._intents: Mapping[str, Any] = document["intents"]
        self._by_intent: Mapping[str, Mapping[str, str]] = document["responses"]["intents"]
        self.not_understood: str = document["responses"]["errors"]["no_intent"]

    def to(self, command: Command, words: Sequence[str]) -> str:
        """The reply, or where it needs live state, the template for Home Assistant to render."""
        template = self._by_intent.get(command.intent, {}).get(command.response or self._key(command)) or ""
        said = {name: inert(_said(command, name, words)) for name in command.slots}
        state = {"domain": command.slots["domain"]} if "domain" in command.slots else {}
        try:
            return inert(" ".join(_compiled(template).render(slots=said, state=state).split()))
        except Exception:  # a template may ask for any of Home Assistant's states, filters and functions
            return f"{{% set slots = dict(slots, **{json.dumps(said, ensure_ascii=False)}) %}}{template}"

    def _key(self, command: Command) -> str:
        """The response of the templates that have most of the command's slots, for its domain."""

        def fit(block: Mapping[str, Any]) -> tuple[bool, int]:
            domains = (block.get("slots", {}) | block.get("requires_context", {})).get("domain", [])
            slots = block.get("metadata", {}).get("slot_combination", "")
            named = sum((name in slots) == (name in command.slots) for name in _TELLING)
            return command.slots.get("domain") in ([domains] if isinstance(domains, str) else domains), named

        blocks = self._intents.get(command.intent, {}).get("data", [{}])
        return str(max(blocks, key=fit).get("response", "default"))


def inert(text: str) -> str:
    """Home Assistant runs a reply that has braces as a template, which a user's words must never be."""
    return re.sub("[{}]", "", text)


def _said(command: Command, name: str, words: Sequence[str]) -> str:
    value = command.slots[name]
    if name in command.spans and name not in ("name", "area", "floor") and isinstance(value, str | list):
        return " ".join(words[slice(*command.spans[name])]).strip(".,?!")
    return str(value[0] if isinstance(value, list) and value else value)
