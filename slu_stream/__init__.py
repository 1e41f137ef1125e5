"""Streaming speech to intents and typed values.

>>> import slu_stream
>>> frame = slu_stream.load("flights").understand("flights to boston on friday")
>>> [(concept.name, concept.value) for concept in frame.concepts]
[('toloc.city_name', 'boston'), ('depart_date.day_name', 'friday')]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from slu_stream import telemetry
from slu_stream.errors import SluError

if TYPE_CHECKING:
    from slu_stream import values
    from slu_stream.frames import Concept, Event, Frame, Hypothesis, Intent, Rival, Signal, Word
    from slu_stream.model import Model, load
    from slu_stream.slots import Context
    from slu_stream.streaming.amending import settled
    from slu_stream.streaming.endpoint import Pauses
    from slu_stream.streaming.listener import Listener

__all__ = [
    "Concept",
    "Context",
    "Event",
    "Frame",
    "Hypothesis",
    "Intent",
    "Listener",
    "Model",
    "Pauses",
    "Rival",
    "Signal",
    "SluError",
    "Word",
    "load",
    "settled",
    "values",
]

telemetry.turn_off()

# Imported when first asked for, as some bring in numpy, ONNX Runtime or Vosk.
_HOMES = {
    **dict.fromkeys(
        ("Concept", "Event", "Frame", "Hypothesis", "Intent", "Rival", "Signal", "Word"), "frames"
    ),
    "Context": "slots",
    "Listener": "streaming.listener",
    "settled": "streaming.amending",
    "Model": "model",
    "load": "model",
    "Pauses": "streaming.endpoint",
}


def __getattr__(name: str) -> Any:
    if name == "values":
        return import_module(f"{__name__}.values")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
