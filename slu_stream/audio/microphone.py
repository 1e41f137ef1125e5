"""A microphone as 16 kHz blocks, through PortAudio. It may go away and come back."""

import queue
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from slu_stream.audio import RATE
from slu_stream.audio.blocks import BlockResampler, Samples
from slu_stream.audio.mixing import Mixer
from slu_stream.errors import SluError

MUTED = "the microphone gives pure silence; is it muted, or is this program not allowed to use it?"

_BLOCK_SECONDS = 0.02
_BACKLOG_SECONDS = 30  # sound that waits for a busy reader; past this, it is dropped
_STALL_SECONDS = 3  # a device that sends nothing for this long is gone
_POLL_SECONDS = 0.1
_RETRY_SECONDS = 1
_ALSA_ADDRESS = re.compile(r" \(hw:\d+,\d+\)$")  # may change when a device is plugged in again


@dataclass(frozen=True, slots=True)
class Device:
    index: int
    name: str
    system: str  # ALSA, Core Audio, WASAPI...
    channels: int
    rate: int
    default: bool


@dataclass(frozen=True, slots=True)
class CapturedBlock:
    samples: Samples  # at 16 kHz
    lost: bool = False  # some sound just before these samples never arrived


class DeviceGone(SluError):
    """The microphone stopped sending sound."""


def portaudio() -> Any:
    """The sounddevice module, which loads PortAudio as it is imported."""
    try:
        import sounddevice
    except OSError as error:
        raise SluError(
            "the microphone needs the PortAudio library, which is not installed; "
            "on Debian or Ubuntu, run: sudo apt install libportaudio2"
        ) from error
    except Exception as error:  # its PortAudioError cannot be named, as the import has failed
        raise SluError(f"no microphone: {error}; is the sound server running?") from error
    return sounddevice


def input_devices() -> list[Device]:
    sd = portaudio()
    return [
        Device(
            index,
            info["name"],
            sd.query_hostapis(info["hostapi"])["name"],
            info["max_input_channels"],
            round(info["default_samplerate"]),
            default=index == sd.default.device[0],
        )
        for index, info in enumerate(sd.query_devices())
        if info["max_input_channels"] > 0
    ]


def choose(devices: list[Device], wanted: str | None) -> Device:
    """The device with this number, name or part of a name; with none given, the default one."""
    if not devices:
        raise SluError("no microphone was found; plug one in, or give `slu-stream listen` a recording")
    if wanted is None:
        found = [device for device in devices if device.default]
    elif wanted.isdecimal():
        found = [device for device in devices if device.index == int(wanted)]
    else:
        found = [device for device in devices if wanted.casefold() in device.name.casefold()]
        found = [device for device in found if wanted.casefold() == device.name.casefold()] or found
    if len({device.name for device in found}) == 1:  # Windows lists a device once for each sound system
        return found[0]
    if wanted is None:
        problem = "there is no default microphone"
    else:
        problem = f"{'several microphones match' if found else 'no microphone matches'} {wanted!r}"
    choices = ", ".join(f"{device.index} ({device.name})" for device in found or devices)
    raise SluError(f"{problem}; choose with --device from: {choices}")


class Microphone:
    """Records from the moment it is made until it is closed."""

    def __init__(self, wanted: str | None = None) -> None:
        self._follows_default = wanted is None
        self._stream: Any = None
        self._open(choose(input_devices(), wanted))

    def close(self) -> None:
        if self._stream is not None:
            self._stream.abort()
            self._stream.close()
            self._stream = None

    def blocks(self, stopped: Callable[[], bool]) -> Iterator[CapturedBlock]:
        """All the sound until `stopped()`. If the device goes first, the last sound and then DeviceGone."""
        mixer, resampler = Mixer(), BlockResampler(self.rate, round(RATE * _BLOCK_SECONDS))
        lost = False
        for data, gap in self._received(stopped):
            lost |= gap
            for block in resampler.feed(mixer.mono_of_pcm(data, self._channels)):
                yield CapturedBlock(block, lost)
                lost = False
        yield from map(CapturedBlock, resampler.flush())
        if not stopped():
            raise DeviceGone(f"the microphone {self.device.name!r} has gone away")

    def wait_for_return(self, stopped: Callable[[], bool]) -> bool:
        """Try to open the device again until `stopped()`. No other stands in for one that was named."""
        sd = portaudio()
        self.close()
        while not stopped():
            time.sleep(_RETRY_SECONDS)
            try:
                # PortAudio lists devices only as it starts, and sounddevice has no public way to restart it.
                if sd._initialized:
                    sd._terminate()
                sd._initialize()
                if device := next(filter(self._is_mine, input_devices()), None):
                    self._open(device)
                    return True
            except (SluError, sd.PortAudioError):
                continue
        return False

    def _is_mine(self, device: Device) -> bool:
        if self._follows_default:
            return device.default
        same_name = _ALSA_ADDRESS.sub("", device.name) == _ALSA_ADDRESS.sub("", self.device.name)
        return same_name and device.system == self.device.system

    def _open(self, device: Device) -> None:
        """Ask for what the recogniser hears, and fall back to the device's own rate and channels."""
        sd = portaudio()
        self._queue: queue.Queue[tuple[bytes, bool]] = queue.Queue(round(_BACKLOG_SECONDS / _BLOCK_SECONDS))
        self._dropped = False
        for rate, channels in dict.fromkeys([(RATE, 1), (device.rate, 1), (device.rate, device.channels)]):
            try:
                block = round(rate * _BLOCK_SECONDS)
                self._stream = sd.RawInputStream(
                    rate, block, device.index, channels, "int16", latency=0.1, callback=self._enqueue
                )
                self._stream.start()
            except sd.PortAudioError as error:
                self.close()
                cause = error.args[0]
            else:
                self.device, self.rate, self._channels = device, rate, channels
                return
        raise SluError(f"the microphone {device.name!r} cannot be opened: {cause}")

    def _enqueue(self, data: Any, _frames: int, _time: Any, status: Any) -> None:
        """Runs on PortAudio's thread, which must never wait."""
        try:
            self._queue.put_nowait((bytes(data), self._dropped or status.input_overflow))
            self._dropped = False
        except queue.Full:
            self._dropped = True

    def _received(self, stopped: Callable[[], bool]) -> Iterator[tuple[bytes, bool]]:
        # Polls are counted, not seconds, so that a suspended process does not take its device for gone.
        empty_polls = 0
        while not stopped() and empty_polls < _STALL_SECONDS / _POLL_SECONDS:
            try:
                yield self._queue.get(timeout=_POLL_SECONDS)
                empty_polls = 0
            except queue.Empty:
                empty_polls += 1
                if not self._stream.active:
                    break
        self.close()
        while not self._queue.empty():
            yield self._queue.get()
        if self._dropped:
            yield b"", True
