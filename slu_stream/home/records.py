"""A home: its floors, its areas and the entities that may be spoken to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Floor:
    name: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Area:
    name: str
    floor: str | None = None  # a floor's name
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entity:
    name: str
    domain: str
    area: str | None = None  # an area's name
    device_class: str | None = None
    aliases: tuple[str, ...] = ()
    id: str | None = None  # such as "light.desk"


@dataclass(frozen=True, slots=True)
class Home:
    floors: tuple[Floor, ...] = ()
    areas: tuple[Area, ...] = ()
    entities: tuple[Entity, ...] = ()

    def areas_on(self, floor: str) -> set[str]:
        return {area.name for area in self.areas if area.floor == floor}

    def matching(self, slots: Mapping[str, Any]) -> list[Entity]:
        """The entities that Home Assistant finds for these slots, whatever their state."""
        wanted = {
            key: set(value) if isinstance(value := slots[key], list) else {value}
            for key in ("name", "domain", "device_class", "area")
            if key in slots
        }
        if "floor" in slots:
            areas = self.areas_on(slots["floor"])
            wanted["area"] = wanted.get("area", areas) & areas
        return [e for e in self.entities if all(getattr(e, key) in values for key, values in wanted.items())]
