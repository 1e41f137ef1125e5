"""A Home Assistant's home, satellites and automations' sentences, from its registries."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from slu_stream.errors import SluError
from slu_stream.home.records import Area, Entity, Floor, Home

Fields = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Installation:
    home: Home
    places: Mapping[str, str] = field(default_factory=dict)  # a satellite's or device's id -> an area's name
    area_ids: Mapping[str, str] = field(default_factory=dict)  # by name
    triggers: tuple[str, ...] = ()  # the sentences that start automations, as hassil templates
    language: str = "en"
    is_started: bool = True  # until then, entities are still being added


def read_installation(ask: Callable[..., Any]) -> Installation:
    """`ask` gives the result of a command of the WebSocket API."""
    config = ask("get_config") or {}
    if (listed := ask("homeassistant/expose_entity/list")) is None:
        raise SluError("this Home Assistant does not list its exposed entities")
    exposed = {id for id, to in listed["exposed_entities"].items() if to.get("conversation")}
    states = {state["entity_id"]: state for state in ask("get_states")}
    wanted = sorted(id for id in states if id in exposed or id.startswith("assist_satellite."))
    entries = ask("config/entity_registry/get_entries", entity_ids=wanted) or {}
    devices = {device["id"]: device for device in ask("config/device_registry/list") or ()}
    floors = {
        floor["floor_id"]: Floor(floor["name"], _names(floor.get("aliases")))
        for floor in ask("config/floor_registry/list") or ()
    }
    areas = {
        area["area_id"]: Area(
            area["name"],
            floors[area["floor_id"]].name if area.get("floor_id") in floors else None,
            _names(area.get("aliases")),
        )
        for area in ask("config/area_registry/list") or ()
    }

    def area_of(entry: Fields) -> str | None:
        """An entity's or a device's own, or else that of the device that it is a part of."""
        if entry.get("area_id") in areas:
            return areas[entry["area_id"]].name
        owner = devices.get(entry.get("device_id") or entry.get("parent_device_id"))
        return area_of(owner) if owner else None

    # Since a null alias came to stand for an entity's own name, one without it does not answer to that name.
    lists_own_name = any(None in (entry.get("aliases") or ()) for entry in entries.values() if entry)
    entities = []
    for id in filter(exposed.__contains__, wanted):
        entry, attributes = entries.get(id) or {}, states[id]["attributes"]
        domain, _, slug = id.partition(".")
        shown = str(attributes.get("friendly_name") or slug.replace("_", " "))
        aliases = list(entry.get("aliases") or ())
        own = (
            [_full_name(entry, devices) or shown] if None in aliases or not (entry and lists_own_name) else []
        )
        if names := _names([*own, *aliases]):
            entities.append(
                Entity(names[0], domain, area_of(entry), attributes.get("device_class"), names[1:], id)
            )
    speakers = {id: entry for id, entry in entries.items() if id.startswith("assist_satellite.") and entry}
    return Installation(
        Home(tuple(floors.values()), tuple(areas.values()), tuple(entities)),
        {id: area for id, entry in (devices | speakers).items() if (area := area_of(entry))},
        {area.name: id for id, area in areas.items()},
        tuple((ask("conversation/sentences/list") or {}).get("trigger_sentences", ())),
        config.get("language") or "en",
        config.get("state", "RUNNING") == "RUNNING",
    )


def _names(names: Iterable[str | None] | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.strip() for name in names or () if name and name.strip()))


def _full_name(entry: Fields, devices: Mapping[str, Fields]) -> str | None:
    """The name that intents match, in versions where that can be another than the friendly name."""
    if "next_name_part" not in entry:
        return None
    parts = [entry["original_name"] if entry["name"] is None else entry["name"]]
    while (link := entry.get("next_name_part")) in ("device", "parent_device"):
        entry = devices.get(entry.get(f"{link}_id", ""), {})
        parts.insert(0, entry.get("name_by_user") or entry.get("name"))
    return " ".join(filter(None, parts))
