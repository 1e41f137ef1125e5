"""A virtual microphone: a private PulseAudio server, which PortAudio reaches through ALSA."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import soundfile


class VirtualMicrophone:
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

    def play(self, samples):
        soundfile.write(self.folder / "sound.wav", samples, 16000)
        subprocess.run(["paplay", "-d", "mic", self.folder / "sound.wav"], env=self.env, check=True)


@pytest.fixture
def unplugged_microphone():
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        yield VirtualMicrophone(Path(folder))


@pytest.fixture
def microphone(unplugged_microphone):
    if not shutil.which("pulseaudio"):
        pytest.skip("needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2")
    unplugged_microphone.plug_in()
    yield unplugged_microphone
    unplugged_microphone.unplug()
