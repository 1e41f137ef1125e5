"""The `slots:` section."""

import logging
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from os import PathLike
from random import Random

from slu_stream import values
from slu_stream.domain.document import YamlNode, load
from slu_stream.errors import SluError
from slu_stream.slots import ListedValue, Slot
from slu_stream.values.shapes import ALPHABETS, Shape
from slu_stream.values.times import hours

_KEYS = (
    "values", "type", "open", "multiple", "min", "max", "prefer", "part_of", "length", "pattern", "spelled",
    "full",
)  # fmt: skip
_WITHOUT_SIZE = {
    "code",
    "letters",
    "date",
    "range",
    "date_or_range",
    "yes_no",
    "weekday",
    "month",
    "period_of_day",
}
_WITHOUT_CLOCK = {*ALPHABETS, "number", "ordinal", "money", "percent", "yes_no", "duration", "period_of_day"}
_LONGEST = 60  # symbols

log = logging.getLogger("slu_stream")


def read_slots(path: str | PathLike[str], names: Iterable[str]) -> dict[str, Slot]:
    """Declarations for a corpus's slots. Keys may be patterns such as `*.date`, and the first match wins."""
    root = load(path)
    sections = root.entries(("slots",))
    if not sections:
        root.fail("the file has no 'slots:' section")
    table = {pattern: read_slot(part) for pattern, part in sections["slots"].entries().items()}
    found: dict[str, Slot] = {}
    for name in names:
        for pattern, slot in table.items():
            if name == pattern or fnmatchcase(name, pattern):
                found.setdefault(name, slot)
    return found


def read_slot(part: YamlNode) -> Slot:
    fields = {"values": part} if part.is_list else part.entries(_KEYS)
    slot = Slot(
        type=fields["type"].choice("type", values.types()) if "type" in fields else None,
        values=tuple(map(_listed, fields["values"].items())) if "values" in fields else (),
        open="open" in fields and fields["open"].flag(),
        multiple="multiple" in fields and fields["multiple"].flag(),
        min=_bound(fields["min"], fields) if "min" in fields else None,
        max=_bound(fields["max"], fields) if "max" in fields else None,
        prefer=fields["prefer"].choice("preference", ("future", "past")) if "prefer" in fields else None,
        part_of=fields["part_of"].text() if "part_of" in fields else None,
        length=_lengths(fields["length"]) if "length" in fields else (),
        pattern=fields["pattern"].text() if "pattern" in fields else None,
        spelled="spelled" in fields and fields["spelled"].flag(),
        full="full" in fields and fields["full"].flag(),
    )
    for key in ("min", "max", "prefer"):
        if key in fields and slot.type is None:
            fields[key].fail(f"{key!r} needs a type; add 'type: {'date' if key == 'prefer' else 'number'}'")
    if slot.min is not None and slot.max is not None and slot.min > slot.max:
        fields["min"].fail(f"min {slot.min} is above max {slot.max}; swap them")
    _check_keys(slot, fields)
    try:
        if shape := Shape.of(slot):
            shape.sample(Random(0))
    except SluError as error:
        fields.get("pattern", part).fail(str(error))
    return slot


def _check_keys(slot: Slot, fields: dict[str, YamlNode]) -> None:
    """No key is passed over in silence."""
    for key in ("length", "pattern"):
        if key in fields and slot.type not in ALPHABETS:
            fields[key].fail(f"{key!r} is for the types {', '.join(ALPHABETS)}; give the slot one of them")
    if slot.full and slot.type != "date":
        fields["full"].fail("'full' is for dates; add 'type: date'")
    if slot.spelled and slot.type:
        fields["spelled"].fail(
            "'spelled' is for a list of names, without a type; for any word, use 'type: letters'"
        )
    for key, types in (("min", _WITHOUT_SIZE), ("max", _WITHOUT_SIZE), ("prefer", _WITHOUT_CLOCK)):
        if key in fields and slot.type in types:
            place = fields[key].placed_text()
            log.warning(
                f"{place.path}:{place.line}: {key!r} does nothing for the type {slot.type}; remove it"
            )


def _lengths(part: YamlNode) -> tuple[int, ...]:
    lengths = {item.number() for item in part.items()}
    if not lengths or not lengths <= set(range(1, _LONGEST + 1)):
        part.fail(f"expected a length from 1 to {_LONGEST}, or a list such as [7, 10]")
    return tuple(sorted(map(int, lengths)))


def _bound(part: YamlNode, fields: dict[str, YamlNode]) -> float:
    """A time's bounds are hours after midnight, and may be written as on a clock."""
    if "type" not in fields or fields["type"].text() != "time":
        return part.number()
    if not re.fullmatch(r"[0-3]?\d(?::[0-5]\d|\.\d+)?", part.text()):
        part.fail(f"expected a time on the 24-hour clock, such as 8, 17.5 or 08:30, not {part.text()!r}")
    return hours(part.text()) if ":" in part.text() else part.number()


def _listed(part: YamlNode) -> ListedValue:
    if not part.is_mapping:
        return ListedValue(part.text())
    fields = part.entries(("value", "say"))
    if "value" not in fields:
        part.fail("'say' needs a 'value' beside it, such as {value: twin, say: [two beds]}")
    aliases = fields["say"].placed_texts() if "say" in fields else []
    return ListedValue(fields["value"].text(), tuple(alias.text for alias in aliases))
