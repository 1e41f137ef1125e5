"""What can be done to each kind of entity, and the cues and values that ask for it."""

from collections.abc import Mapping
from collections.abc import Set as Senses
from dataclasses import dataclass, field
from typing import Any

HARMLESS = frozenset(
    {"set", "move", "put", "take", "back", "fully", "particle"}
)  # senses that go with any action
_SWITCHED = (
    "light switch fan input_boolean climate humidifier media_player water_heater siren remote automation"
)


@dataclass(frozen=True, eq=False)
class Action:
    name: str  # of its wordings in the vocabulary
    intent: str
    domains: str
    when: str  # the senses that ask for it: alternatives between commas, each of which needs all its senses
    allows: str = ""  # other senses that may be there
    takes: Mapping[str, str] = field(default_factory=dict)  # the slot for each role of value; it needs one
    fixed: Mapping[str, Any] = field(default_factory=dict)
    implies: str = ""  # senses or roles that tell the domain, so that no device need be named
    of_a_room: str = ""  # the domains that are meant when only a place is named

    def is_asked_by(self, senses: Senses[str]) -> bool:
        return any(set(needed.split()) <= senses for needed in self.when.split(","))

    def strays(self, senses: Senses[str]) -> Senses[str]:
        """The senses that this action does not account for."""
        own = [needed for needed in self.when.split(",") if set(needed.split()) <= senses]
        return senses - HARMLESS - set(" ".join([*own, self.allows]).split())


def _media(name: str, intent: str, when: str, allows: str = "", **more: Any) -> Action:
    implies = "media volume pause resume play next previous mute unmute"
    implies += " pronoun" * (when in ("up", "down"))  # "turn it up"
    return Action(name, intent, "media_player", when, f"on media track {allows}", implies=implies, **more)


def _level(slot: str) -> dict[str, str]:
    return {"percent": slot, "number": slot}


_UNMUTE = "unmute, off mute, cancel mute, on volume, resume volume"
_RESUME = "resume, play, off pause, cancel pause, start media, on media, put media"
_RECALL = "dock, back, previous, stop, off"
_LOUDEST, _BRIGHTEST = {"volume_level": 100}, {"brightness": 100}
_STEP = "volume_step"
_LIGHT = {**_level("brightness"), "color": "color", "kelvin": "temperature"}
_POSITION, _SPEED = _level("position"), {**_level("percentage"), "speed": "percentage"}
_DEGREES = {"degrees": "temperature", "number": "temperature"}

# Of those that a clause asks for, the first that suits an entity is taken.
ACTIONS = (
    _media("unmute", "HassMediaPlayerUnmute", _UNMUTE, "volume"),
    _media("mute", "HassMediaPlayerMute", "mute, off volume, stop volume", "volume"),
    _media("previous", "HassMediaPrevious", "previous, back next, back track", "play resume"),
    _media("next", "HassMediaNext", "next", "play"),
    _media("resume", "HassMediaUnpause", _RESUME),
    _media("pause", "HassMediaPause", "pause, stop, off media", "play"),
    _media("volume", "HassSetVolume", "", "volume up down", takes=_level("volume_level")),
    _media("volume", "HassSetVolume", "fully up, fully volume, fully media", "volume", fixed=_LOUDEST),
    _media("volume_up", "HassSetVolumeRelative", "up", "volume", fixed={_STEP: "up"}),
    _media("volume_down", "HassSetVolumeRelative", "down", "volume", fixed={_STEP: "down"}),
    _media("volume_step", "HassSetVolumeRelative", "up, down", "volume", takes=_level(_STEP)),
    Action(
        "temperature", "HassClimateSetTemperature", "climate", "", "temperature up down on", _DEGREES,
        implies="temperature degrees",
    ),
    Action(
        "light", "HassLightSet", "light", "", "brightness color temperature dim up down on", _LIGHT,
        implies="brightness color kelvin", of_a_room="light",
    ),
    Action("light", "HassLightSet", "light", "fully", "brightness up on", {}, _BRIGHTEST, "brightness"),
    Action("speed", "HassFanSetSpeed", "fan", "", "speed up down on start", _SPEED),
    Action("speed", "HassFanSetSpeed", "fan", "fully", "speed up on start", fixed={"percentage": 100}),
    Action("position", "HassSetPosition", "cover valve", "", "position open close up down", _POSITION),
    Action("open", "HassTurnOn", "cover", "open, up"),
    Action("close", "HassTurnOff", "cover", "close, down"),
    Action("flow", "HassTurnOn", "valve", "open, on, start, resume"),
    Action("flow", "HassTurnOn", "valve", "water", "on start", of_a_room="valve"),
    Action("stem", "HassTurnOff", "valve", "close, off, stop", "water", implies="water"),
    Action("lock", "HassTurnOn", "lock", "lock", "close", implies="lock"),
    Action("unlock", "HassTurnOff", "lock", "unlock"),
    Action("dock", "HassVacuumReturnToBase", "vacuum", _RECALL, "clean on", implies="clean"),
    Action("clean", "HassVacuumStart", "vacuum", "start, on, clean, resume", "off out", implies="clean"),
    Action("park", "HassLawnMowerDock", "lawn_mower", _RECALL, "mow", implies="mow"),
    Action("mow", "HassLawnMowerStartMowing", "lawn_mower", "start, on, mow, resume", implies="mow"),
    Action("activate", "HassTurnOn", "scene script", "on, start, play, set, resume"),
    Action("press", "HassTurnOn", "button input_button", "press, on"),
    Action("on", "HassTurnOn", _SWITCHED, "on, start, resume", "up", of_a_room="light"),
    Action("off", "HassTurnOff", "light", "out"),
    Action("off", "HassTurnOff", _SWITCHED, "off, stop, close down", "close down", of_a_room="light"),
)  # fmt: skip

LIST_ACTIONS = (
    Action("complete_item", "HassListCompleteItem", "todo", "complete", "off on"),
    Action("remove_item", "HassListRemoveItem", "todo", "cancel, take off", "on off"),
    Action("add_item", "HassListAddItem", "todo", "", "add on down"),
)

TIMER_ACTIONS = (
    Action("extend_timer", "HassIncreaseTimer", "", "timer add", "on", {"duration": ""}),
    Action("start_timer", "HassStartTimer", "", "timer", "start on", {"duration": ""}),
    Action("pause_timer", "HassPauseTimer", "", "timer pause", "on"),
    Action("resume_timer", "HassUnpauseTimer", "", "timer resume"),
    Action("cancel_timer", "HassCancelTimer", "", "timer cancel, timer stop, timer off", "close"),
)
