"""Requests that let someone in are taken only in their own words."""

from slu_stream.frames import Doubt
from slu_stream.home.clauses import Clause
from slu_stream.home.commands import Command
from slu_stream.home.descriptions import Description
from slu_stream.home.names import Names
from slu_stream.home.records import Entity

STRICT = Doubt("strict", None, "unlocking, disarming and opening a garage or a gate need their own words")

_WAYS_IN = frozenset({"lock", "alarm_control_panel", "cover.garage", "cover.gate", "cover.door"})
_STAND_INS = ("switch", "input_boolean", "script", "scene", "automation", "button", "input_button")
_OWN_SENSES = frozenset({"open", "unlock", "on", "off", "start", "press"})


def is_guarded(entity: Entity, command: Command, names: Names) -> bool:
    """A switch or a script that is named after a door or an alarm may do anything to it."""
    is_named_so = any(kind.fits & _WAYS_IN for kind in names.kinds[entity])
    if entity.domain == "cover":
        is_way_in = f"cover.{entity.device_class}" in _WAYS_IN or (is_named_so and not entity.device_class)
        return is_way_in and command.intent != "HassTurnOff" and command.slots.get("position") != 0
    return (
        command.intent == "HassTurnOff"
        if entity.domain in _WAYS_IN
        else is_named_so and entity.domain in _STAND_INS
    )


def is_spelled_out(clause: Clause, said: Description, entity: Entity) -> bool:
    """With the action's own verb and nothing unknown. Just "the door" is not the garage's."""
    is_named = not said.is_general or any(kind.takes_in(entity) for noun in said.nouns for kind in noun.kinds)
    senses = clause.senses - {"set", "particle"}
    return clause.is_plain and bool(senses) and senses <= _OWN_SENSES and (is_named or entity in said.named)
