"""Real PortAudio on a virtual microphone."""

import json
import signal
import subprocess
import sys
from datetime import datetime, timedelta

import numpy as np
import pytest

from slu_stream.audio.microphone import Device, choose
from slu_stream.errors import SluError

DEVICES = [
    Device(1, "USB Headset", "MME", 1, 48000, default=False),
    Device(2, "Webcam", "MME", 2, 44100, default=True),
    Device(3, "Webcam HD", "MME", 2, 44100, default=False),
    Device(7, "USB Headset", "WASAPI", 1, 48000, default=False),
]


def is_final(event):
    return event["type"] == "final"


def test_a_spoken_request_comes_out_as_its_frame_after_partials(microphone, start, speech, route):
    mic = start("mic", env=microphone.env)
    mic.until_message("listening to default")
    microphone.play(speech(0.3, "show me flights from boston to denver tomorrow"))
    frame = mic.until_event(is_final)
    assert route(frame) == ("boston", "denver")
    tomorrow = datetime.fromisoformat(frame["now"]).date() + timedelta(days=1)
    assert frame["concepts"][-1]["value"] == tomorrow.isoformat()
    assert (frame["intent"]["name"], frame["source"]) == ("atis_flight", "mic")
    assert any(event["type"] == "partial" and event["concepts"] for event in mic.events)
    assert mic.finish(signal.SIGINT) == 0


def test_ctrl_c_cuts_the_open_turn_off(microphone, start, to_denver, route):
    mic = start("mic", "--short-pause", 25, "--long-pause", 25, env=microphone.env)
    mic.until_message("listening")
    microphone.play(to_denver)
    mic.until_event(lambda event: event["type"] == "partial" and "denver" in event["text"])
    assert not any(map(is_final, mic.events))
    assert mic.finish(signal.SIGINT) == 0
    assert is_final(mic.events[-1]) and route(mic.events[-1]) == ("boston", "denver")
    assert (mic.events[-1]["status"], mic.events[-1]["doubts"]) == ("unsure", ["cut_off"])


def test_a_microphone_may_go_away_and_come_back(microphone, start, to_denver, to_dallas, route):
    mic = start("mic", "--device", "head", "--short-pause", 25, "--long-pause", 25, env=microphone.env)
    mic.until_message("listening to headset")
    microphone.play(to_denver)
    mic.until_event(lambda event: "denver" in event.get("text", ""))
    microphone.unplug()
    mic.until_message("'headset' has gone away")
    microphone.plug_in()
    mic.until_message("listening to headset")
    microphone.play(to_dallas)
    mic.until_event(lambda event: "dallas" in event.get("text", ""))
    assert mic.finish(signal.SIGTERM) == 0
    first, second = filter(is_final, mic.events)
    assert (route(first), first["audio_lost"]) == (("boston", "denver"), True)
    assert (route(second), second["amends"]) == (("atlanta", "dallas"), None)
    assert all(line.startswith("slu-stream: ") for line in mic.messages)


def test_without_reconnect_an_unplugged_microphone_is_one_line(microphone, start):
    mic = start("mic", "--no-reconnect", env=microphone.env)
    mic.until_message("listening")
    microphone.unplug()
    assert mic.finish() == 1
    assert mic.messages[-1] == "slu-stream: the microphone 'default' has gone away\n"


def test_devices_are_listed(microphone, run):
    listed = map(json.loads, run("mic", "--list-devices", env=microphone.env).stdout.splitlines())
    assert {(device["name"], device["default"]) for device in listed} >= {
        ("default", True),
        ("headset", False),
    }


def python(code, env):
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, timeout=100)
    return done.stdout + done.stderr


def test_a_device_that_refuses_16_khz_mono_is_used_as_it_is(microphone):
    time = np.arange(48000) / 16000
    code = """
import numpy, sounddevice
from slu_stream.audio.microphone import Microphone

def picky(rate, block, device, channels, *arguments, real=sounddevice.RawInputStream, **options):
    if rate != 44100:
        raise sounddevice.PortAudioError("Invalid sample rate")
    return real(rate, block, device, channels, *arguments, **options)

sounddevice.RawInputStream = picky
microphone, loud = Microphone(), []
print(microphone.rate, flush=True)
for block in microphone.blocks(lambda: len(loud) >= 50):
    loud += [block.samples] * bool(block.samples.any())
print(numpy.abs(numpy.fft.rfft(numpy.concatenate(loud), 16000)).argmax())
"""
    with subprocess.Popen(
        [sys.executable, "-c", code], env=microphone.env, stdout=subprocess.PIPE
    ) as process:
        assert int(process.stdout.readline()) == 44100
        microphone.play(0.3 * np.sin(2 * np.pi * 440 * time[:24000]))
        assert int(process.stdout.readline()) == pytest.approx(440, abs=2)


def test_sound_that_a_busy_reader_misses_is_flagged(microphone):
    code = """
import itertools, time
from slu_stream.audio import microphone as module

module._BACKLOG_SECONDS = 0.2
microphone = module.Microphone()
while not microphone._dropped:
    time.sleep(0.05)
lost = [block.lost for block in itertools.islice(microphone.blocks(lambda: False), 30)]
microphone.close()
print(lost[0], any(lost))
"""
    assert python(code, microphone.env) == "False True\n"


def test_a_missing_portaudio_is_one_line(unplugged_microphone):
    code = """
import ctypes.util, sys
ctypes.util.find_library = lambda name: None
from slu_stream.commands import main
sys.argv[1:] = ["mic"]
main()
"""
    [line] = python(code, unplugged_microphone.env).splitlines()
    assert "PortAudio" in line and "libportaudio2" in line


def test_a_portaudio_that_cannot_start_is_one_line(unplugged_microphone, run, tmp_path):
    """Only some builds of PortAudio fail so, and this stands in for one."""
    (tmp_path / "sounddevice.py").write_text(
        "class PortAudioError(Exception): pass\nraise PortAudioError('Error initializing PortAudio')"
    )
    done = run("mic", env={**unplugged_microphone.env, "PYTHONPATH": str(tmp_path)})
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "no microphone: Error initializing PortAudio" in line


@pytest.mark.parametrize(("wanted", "index"), [(None, 2), ("7", 7), ("usb", 1), ("webcam", 2), ("hd", 3)])
def test_a_device_is_chosen_by_number_or_name(wanted, index):
    assert choose(DEVICES, wanted).index == index


@pytest.mark.parametrize(
    ("devices", "wanted", "message"),
    [
        ([], None, "no microphone was found"),
        (DEVICES, "9", r"no microphone matches '9'.* 1 \(USB Headset\)"),
        (DEVICES, "web", r"several microphones match 'web'.*: 2 \(Webcam\), 3 \(Webcam HD\)$"),
        (DEVICES[:1], None, "no default microphone"),
    ],
)
def test_a_device_that_cannot_be_chosen_is_explained(devices, wanted, message):
    with pytest.raises(SluError, match=message):
        choose(devices, wanted)
