"""Test cases, from JSON Lines or YAML: an input, and what an application should receive for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from slu_stream.errors import InputError, SluError
from slu_stream.formats.json_stream import Objects, read_objects
from slu_stream.formats.lines import StrPath, display_name, plain_name, read_lines
from slu_stream.formats.records import BadRecord, objects_in, string_in, words_of
from slu_stream.slots import read_moment

NEEDS_INTENT = 'the case needs an "intent", which is null if the frame must not be ok'


Slots = dict[str, list[Any]]
"""Each slot's values, in the order spoken."""


class Request(NamedTuple):
    intent: str | None  # None for a bundle without intents
    slots: Slots  # if there are items, those of no item
    items: tuple[Slots, ...] = ()  # in any order
    is_refused: bool = False  # among a turn's requests, one that must not be ok

    def to_dict(self) -> dict[str, Any]:
        items = {"items": list(map(_written, self.items))} if self.items else {}
        return {"intent": self.intent, "slots": _written(self.slots), **items}


def _written(slots: Slots) -> dict[str, Any]:
    return {name: values[0] if len(values) == 1 else values for name, values in slots.items()}


@dataclass(frozen=True, slots=True)
class Case:
    file: str
    line: int
    text: str | None
    audio: Path | None  # if there is a recording, `text` only describes it
    requests: tuple[Request, ...]  # none if the frame must not be ok
    expect: str | None = None
    now: datetime | None = None
    kind: str | None = None  # any label, to count by
    intents: Sequence[str] | None = None
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)


def read_cases(path: StrPath) -> list[Case]:
    """Every case of a file. The first that is malformed raises InputError."""
    name, cases = display_name(path), []
    is_yaml = plain_name(path).suffix.lower() in (".yaml", ".yml")
    for line, fields in _yaml_objects(path) if is_yaml else read_objects(read_lines(path)):
        try:
            if isinstance(fields, BadRecord):
                raise fields
            cases.append(_case(name, line, fields))
        except (BadRecord, SluError) as fault:
            raise InputError(name, line, str(fault)) from None
    if not cases:
        raise InputError(name, None, "holds no case")
    return cases


def _yaml_objects(path: StrPath) -> Objects:
    from slu_stream.domain.document import load

    root = load(path)
    for node in root.items() if root.is_list else [root]:
        if not root.is_list or not node.is_mapping:
            node.fail("expected a list of cases, each like '- {text: hello, intent: null}'")
        yield node.line, node.plain()


def _case(file: str, line: int, fields: Mapping[str, Any]) -> Case:
    text, audio, now = (string_in(fields, key) for key in ("text", "audio", "now"))
    if text is not None:
        words_of({"text": text})  # holds it to the limits of any other input
    elif not audio:
        raise BadRecord('the case needs a "text" or an "audio"')
    return Case(
        file,
        line,
        text,
        Path(file).parent / audio if audio else None,
        tuple(_requests(fields)),
        string_in(fields, "expect"),
        None if now is None else read_moment('"now"', now),
        string_in(fields, "kind"),
        None if fields.get("intents") is None else _texts('"intents"', fields["intents"]),
        {
            slot: _texts(f"the values of {slot[:40]!r}", own)
            for slot, own in _object(fields, "values").items()
        },
    )


def _texts(name: str, given: Any) -> list[str]:
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise BadRecord(f"{name} must be a list of texts")
    return given


def _object(fields: Mapping[str, Any], key: str) -> dict[str, Any]:
    found = {} if fields.get(key) is None else fields[key]
    if not isinstance(found, dict):
        raise BadRecord(f'"{key}" must be an object of names and values')
    return found


def _requests(fields: Mapping[str, Any]) -> Iterator[Request]:
    if several := objects_in(fields, "requests"):
        if fields.get("intent") is not None or fields.get("slots") or fields.get("items"):
            raise BadRecord('give either "requests", or "intent" and "slots"')
        requests = [_request(each)._replace(is_refused=each.get("intent", "") is None) for each in several]
        yield from () if all(request.is_refused for request in requests) else requests
    elif "intent" not in fields and fields.get("slots") is None and not fields.get("items"):
        raise BadRecord(NEEDS_INTENT)
    elif fields.get("intent", "") is not None:
        yield _request(fields)


def _request(fields: Mapping[str, Any]) -> Request:
    items = tuple(map(_slots, objects_in(fields, "items")))
    return Request(string_in(fields, "intent"), _slots(_object(fields, "slots")), items)


def _slots(slots: Mapping[str, Any]) -> Slots:
    listed = {name: given if isinstance(given, list) else [given] for name, given in slots.items()}
    return {name: values for name, values in listed.items() if values not in ([], [None])}
