"""What Home Assistant would change for a request: a set of (action, entity, value)."""

from collections.abc import Iterator
from typing import Any

from benchmarks.home.rival import Request
from slu_stream.home.literal import READ_ONLY
from slu_stream.home.records import Home
from slu_stream.languages import language, tokenise

Effect = tuple[str, str | None, Any]

_ON_OFF = {"cover": ("open", "close"), "valve": ("open", "close"), "lock": ("lock", "unlock")}
# An intent's domains, and its action or the action of each of its slots:
_INTENTS: dict[str, tuple[list[str], str | dict[str, str]]] = {
    "HassLightSet": (["light"], {"brightness": "brightness", "color": "color", "temperature": "kelvin"}),
    "HassSetPosition": (["cover", "valve"], {"position": "position"}),
    "HassFanSetSpeed": (["fan"], {"percentage": "speed"}),
    "HassClimateSetTemperature": (["climate"], {"temperature": "temperature"}),
    "HassSetVolume": (["media_player"], {"volume_level": "volume"}),
    "HassSetVolumeRelative": (["media_player"], "volume_step"),
    "HassMediaPause": (["media_player"], "pause"),
    "HassMediaUnpause": (["media_player"], "resume"),
    "HassMediaNext": (["media_player"], "next"),
    "HassMediaPrevious": (["media_player"], "previous"),
    "HassMediaPlayerMute": (["media_player"], "mute"),
    "HassMediaPlayerUnmute": (["media_player"], "unmute"),
    "HassMediaSearchAndPlay": (["media_player"], "search"),
    "HassVacuumStart": (["vacuum"], "start"),
    "HassVacuumReturnToBase": (["vacuum"], "dock"),
    "HassListAddItem": (["todo"], {"item": "add_item"}),
}


def effects_of(request: Request, home: Home) -> Iterator[Effect]:
    """A command that is handed to a timer changes nothing now."""
    intent, slots = request
    if intent in READ_ONLY or "conversation_command" in slots:
        return
    if intent == "HassStartTimer":
        yield (
            "timer",
            None,
            sum(slots.get(u, 0) * s for u, s in (("hours", 3600), ("minutes", 60), ("seconds", 1))),
        )
    elif intent in ("HassCancelTimer", "HassCancelAllTimers"):
        yield "cancel_timer", None, None
    elif intent == "HassShoppingListAddItem":
        lists = [e.name for e in home.entities if e.name.lower() in ("shopping list", "liste de courses")]
        yield from (("add_item", name, slots["item"]) for name in lists)
    elif intent == "HassVacuumCleanArea":
        vacuums = home.matching({"domain": "vacuum"} | {key: slots[key] for key in ("name",) if key in slots})
        yield from (("start", entity.name, None) for entity in vacuums)
    elif intent in ("HassTurnOn", "HassTurnOff"):
        for entity in home.matching(slots):
            if "sensor" not in entity.domain:
                yield _ON_OFF.get(entity.domain, ("on", "off"))[intent == "HassTurnOff"], entity.name, None
    elif intent in _INTENTS:
        domains, action = _INTENTS[intent]
        entities = home.matching({"domain": domains} | slots)
        if action == "volume_step":
            step = slots["volume_step"]
            action = "volume_up" if step == "up" or (step != "down" and step > 0) else "volume_down"
        if intent in ("HassClimateSetTemperature", "HassMediaSearchAndPlay") and len(entities) > 1:
            return
        actions = (
            [(action, None)]
            if isinstance(action, str)
            else [(action[s], slots[s]) for s in action if s in slots]
        )
        yield from ((name, entity.name, value) for entity in entities for name, value in actions)
    else:
        yield intent, None, None


def plainest(effects: list[Effect], home: Home, lang: str) -> set[Effect]:
    """With one form for those that come to the same, such as a position of 0 and closing."""
    domains = {entity.name: entity.domain for entity in home.entities}
    small = language(lang).phrases.articles | {"de", "d'"}
    plain: set[Effect] = set()
    for action, entity, value in effects:
        if action == "position" and value in (0, 100):
            action, value = ("open" if value else "close"), None
        elif action in ("brightness", "speed") and value == 0:
            action, value = "off", None
        elif action in ("on", "off") and domains.get(entity or "") == "valve":
            action = "open" if action == "on" else "close"
        elif action == "add_item":
            value = " ".join(token for token in tokenise(value, lang) if token not in small)
        plain.add((action, entity, value))
    lit = {entity for action, entity, _ in plain if action in ("brightness", "color", "speed")}
    return {effect for effect in plain if not (effect[0] == "on" and effect[1] in lit)}
