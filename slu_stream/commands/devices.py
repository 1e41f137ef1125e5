"""Naming and listing microphones on the command line."""

import subprocess
import sys
from typing import Annotated

import orjson
import typer

from slu_stream.commands.messages import printable, say
from slu_stream.errors import SluError

Device = Annotated[
    str | None,
    typer.Option(
        "--device", "-d", help="A microphone's number, or part of its name.", show_default="the system's"
    ),
]


def check_portaudio_starts() -> None:
    """On some ALSA configurations PortAudio aborts the process that loads it, so another one tries first."""
    trial = subprocess.run([sys.executable, "-P", "-c", "import sounddevice"], capture_output=True)
    if trial.returncode < 0:
        raise SluError("no microphone: PortAudio crashes as it starts; check ALSA's configuration")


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
