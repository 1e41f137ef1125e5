"""Naming and listing microphones on the command line."""

import sys
from typing import Annotated

import orjson
import typer

from slu_stream.commands.messages import printable, say

Device = Annotated[
    str | None,
    typer.Option(
        "--device", "-d", help="A microphone's number, or part of its name.", show_default="the system's"
    ),
]


def show_all(is_viewed: bool) -> None:
    from slu_stream.audio.microphone import input_devices

    devices = input_devices()
    if not devices:
        say("no microphone was found")
    for device in devices:
        if is_viewed:
            mark = "*" if device.default else " "
            print(f"{mark}{device.index:3}  {printable(device.name)}  ({device.system}, {device.rate} Hz)")
        else:
            sys.stdout.buffer.write(orjson.dumps(device, option=orjson.OPT_APPEND_NEWLINE))
