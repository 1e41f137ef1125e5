"""A home from a YAML or JSON file."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike

from slu_stream.domain.document import YamlNode, load
from slu_stream.home.records import Area, Entity, Floor, Home

_LONGEST_NAME = 255  # characters, as in Home Assistant


def read_home(path: str | PathLike[str]) -> Home:
    """Unknown keys are ignored, and a null is as good as no key.

    An area or a floor that is used but not listed is added.
    """
    root = load(path)
    sections = root.entries()
    if sections and not sections.keys() & {"floors", "areas", "entities"}:
        root.fail("this is no home; give it `entities`, such as [{name: Desk Lamp, domain: light}]")
    floors = [Floor(each.required("name"), each.aliases) for each in _listed(sections, "floors")]
    areas = [
        Area(each.required("name"), each.place("floor", floors), each.aliases)
        for each in _listed(sections, "areas")
    ]
    entities = [
        Entity(
            each.required("name"),
            each.domain,
            each.place("area", areas),
            each.optional("device_class"),
            each.aliases,
            each.optional("entity_id") or each.optional("id"),
        )
        for each in _listed(sections, "entities")
    ]
    areas += map(Area, _unlisted([entity.area for entity in entities], areas))
    floors += map(Floor, _unlisted([area.floor for area in areas], floors))
    return Home(tuple(floors), tuple(areas), tuple(entities))


class _Fields:
    def __init__(self, node: YamlNode) -> None:
        self._node = node
        self._given = {key: value for key, value in node.entries().items() if not _is_null(value)}

    def optional(self, key: str) -> str | None:
        return _text(self._given[key]) if key in self._given else None

    def required(self, key: str) -> str:
        return self.optional(key) or self._node.fail(f"this entry has no `{key}`; give it one")

    @property
    def aliases(self) -> tuple[str, ...]:
        listed = self._given["aliases"].items() if "aliases" in self._given else []
        return tuple(_text(node) for node in listed if not _is_null(node))

    @property
    def domain(self) -> str:
        if not re.fullmatch("[a-z0-9_]+", domain := self.required("domain").lower()):
            self._given["domain"].fail(f"{domain!r} is no domain; give one such as light or media_player")
        return domain

    def place(self, key: str, listed: Sequence[Area | Floor]) -> str | None:
        """The name of the area or floor under `key`, as it is listed."""
        names = {said.casefold(): place.name for place in listed for said in (*place.aliases, place.name)}
        if (name := self.optional(key)) is None or name in names.values():
            return name
        return names.get(name.casefold(), name)


def _listed(sections: dict[str, YamlNode], key: str) -> Iterator[_Fields]:
    if key in sections and not _is_null(sections[key]):
        yield from map(_Fields, sections[key].items())


def _unlisted(used: Sequence[str | None], listed: Sequence[Area | Floor]) -> list[str]:
    known = {place.name for place in listed}
    return [name for name in dict.fromkeys(used) if name and name not in known]


def _is_null(node: YamlNode) -> bool:
    return not node.is_list and not node.is_mapping and not node.plain()


def _text(node: YamlNode) -> str:
    if len(text := node.text()) > _LONGEST_NAME:
        node.fail(f"a name may have {_LONGEST_NAME} characters at most")
    return text
