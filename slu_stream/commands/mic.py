"""`slu-stream mic`: the microphone to frames, while the person speaks."""

import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from typing import Annotated

import typer

from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.audio.microphone import MUTED, DeviceGone, Microphone, choose, input_devices
from slu_stream.batch import steps
from slu_stream.commands import devices
from slu_stream.commands.listening import Listening, with_listening_options
from slu_stream.commands.live import LiveView
from slu_stream.commands.messages import say
from slu_stream.commands.process import Stop, only_our_messages
from slu_stream.commands.progress import prepare
from slu_stream.formats.output import open_output
from slu_stream.formats.writers import json_line
from slu_stream.streaming.listener import Listener

_MUTED_SECONDS = 5


@with_listening_options
def command(
    listening: Listening,
    device: devices.Device = None,
    list_devices: Annotated[
        bool, typer.Option("--list-devices", "--list", help="List the microphones, and stop.")
    ] = False,
    json: Annotated[
        bool, typer.Option("--json", help="Write every event as JSON, even to a terminal.")
    ] = False,
    reconnect: Annotated[
        bool, typer.Option(help="Wait for a microphone that goes away to come back, rather than fail.")
    ] = True,
) -> None:
    """Listen to the microphone, and show each frame filling in as you speak. Ctrl-C stops."""
    is_viewed = sys.stdout.isatty() and not json
    devices.check_portaudio_starts()
    if list_devices:
        return devices.show_all(is_viewed)
    context, pauses, model = listening.context(live=True), listening.pauses(), listening.load()
    model.check(context)
    choose(input_devices(), device)  # before a download that would be for nothing
    prepare(model)
    listener = model.listen(RATE, source="mic", context=context, pauses=pauses)
    with (
        only_our_messages(),
        open_output(None) as stdout,
        Stop() as stop,
        closing(Microphone(device)) as microphone,
        LiveView() if is_viewed else nullcontext() as view,
    ):
        while True:
            label = f"listening to {microphone.device.name}; Ctrl-C stops"
            if view:
                view.begin(label, RATE, None)
            else:
                say(label)
            try:
                for step in steps(listener, _sound(microphone, listener, stop), stop.asked):
                    if view:
                        view.show(step)
                    else:
                        stdout.write(b"".join(map(json_line, step.events)))
                return
            except DeviceGone as error:
                if not reconnect:
                    raise
                say(f"{error}; waiting for it to come back")
            if view:
                view.begin("waiting for the microphone", RATE, None)
            if not microphone.wait_for_return(stop.asked):
                return
            say("the microphone is back")


def _sound(microphone: Microphone, listener: Listener, stop: Stop) -> Iterator[Samples]:
    silent: float | None = 0.0  # seconds, until there is any sound or the notice has been given
    for block in microphone.blocks(stop.asked):
        if block.lost:
            listener.mark_lost()
        if silent is not None:
            silent = None if block.samples.any() else silent + len(block.samples) / RATE
            if silent and silent > _MUTED_SECONDS:
                say(MUTED)
                silent = None
        yield block.samples
