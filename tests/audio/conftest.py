"""Commands that are talked to while they run, and a virtual microphone for them."""

import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import soundfile


class VirtualMicrophone:
    """A private PulseAudio server, which PortAudio reaches through ALSA."""

    def __init__(self, folder):
        self.folder, self.server = folder, None
        (folder / "alsa.conf").write_text(
            "pcm.!default { type pulse; device mic.monitor }\n"
            "pcm.headset { type pulse; device mic.monitor }\n"
        )
        self.env = {
            **os.environ,
            "ALSA_CONFIG_PATH": str(folder / "alsa.conf"),
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "PULSE_COOKIE": str(folder / "cookie"),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
            "JACK_NO_START_SERVER": "1",
        }

    def plug_in(self):
        options = "-n --exit-idle-time=-1 --use-pid-file=no --realtime=no --high-priority=no --disable-shm"
        modules = [
            f"--load=module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1",
            "--load=module-null-sink sink_name=mic rate=16000 channels=1 format=s16le norewinds=1",
        ]
        self.server = subprocess.Popen(
            ["pulseaudio", *options.split(), *modules], env=self.env, stderr=subprocess.DEVNULL
        )
        for _ in range(300):
            sinks = subprocess.run(["pactl", "list", "short", "sinks"], env=self.env, capture_output=True)
            if b"mic" in sinks.stdout:
                return
            time.sleep(0.1)
        pytest.fail("PulseAudio did not start")

    def unplug(self):
        self.server.kill()
        self.server.wait()
        (self.folder / "socket").unlink(missing_ok=True)

    @contextmanager
    def playing(self, samples):
        soundfile.write(path := self.folder / "sound.wav", samples, 16000)
        with subprocess.Popen(["paplay", "-d", "mic", path], env=self.env) as player:
            yield player
            player.kill()

    def play(self, samples):
        with self.playing(samples) as player:
            assert player.wait() == 0


@pytest.fixture
def unplugged_microphone(_real_asr_model):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        yield VirtualMicrophone(Path(folder))


@pytest.fixture
def microphone(unplugged_microphone):
    if not shutil.which("pulseaudio"):
        pytest.skip("needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2")
    unplugged_microphone.plug_in()
    yield unplugged_microphone
    unplugged_microphone.unplug()


@pytest.fixture(autouse=True)
def _real_asr_model(asr_model, monkeypatch):
    """No command here may go looking for the official download."""
    monkeypatch.setenv("SLU_STREAM_ASR_MODEL", str(asr_model))


class Running:
    """A command that is still going, whose lines can be waited for."""

    def __init__(self, arguments, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*map(str, arguments)], **pipes, **options)
        self.events, self.messages = [], []
        self.watchdog = threading.Timer(120, self.process.kill)
        self.watchdog.start()

    def until_event(self, wanted):
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if wanted(self.events[-1]):
                return self.events[-1]
        pytest.fail(f"it ended after {self.events}: {self.process.stderr.read()}")

    def until_message(self, words):
        for line in self.process.stderr:
            self.messages.append(line.decode())
            if words in self.messages[-1]:
                return
        pytest.fail(f"it ended after {self.messages}")

    def send(self, samples):
        self.process.stdin.write(samples.tobytes())
        self.process.stdin.flush()

    def finish(self, signal=None):
        """Its exit status, with stdin still open."""
        if signal:
            self.process.send_signal(signal)
        self.events += map(json.loads, self.process.stdout)
        self.messages += [line.decode() for line in self.process.stderr]
        return self.process.wait()


@pytest.fixture
def start(command):
    started = []

    def start(*arguments, **options):
        started.append(Running([*command, *arguments], **options))
        return started[-1]

    yield start
    for running in started:
        running.watchdog.cancel()
        with running.process as process:
            process.kill()


@pytest.fixture(scope="session")
def to_denver(speech):
    return speech(0.3, "show me flights from boston to denver")


@pytest.fixture(scope="session")
def to_dallas(speech):
    return speech(0.3, "i want to fly from atlanta to dallas")


@pytest.fixture(scope="session")
def route():
    """A frame's cities of departure and arrival."""

    def route(frame):
        values = {concept["name"]: concept["value"] for concept in frame["concepts"]}
        return values.get("fromloc.city_name"), values.get("toloc.city_name")

    return route
