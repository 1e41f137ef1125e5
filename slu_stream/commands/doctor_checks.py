"""The checks of `doctor`. Each imports what it tests, so that a broken library fails only its own checks."""

import platform
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import slu_stream
from slu_stream.asr import store
from slu_stream.audio import RATE
from slu_stream.commands.devices import check_portaudio_starts
from slu_stream.errors import SluError

if TYPE_CHECKING:
    from slu_stream.frames import Frame
    from slu_stream.model import Model

Status = Literal["ok", "warning", "skipped", "failed"]
Outcome = tuple[Status, str]

_LIBRARIES = ("av", "numpy", "onnxruntime", "soundfile", "soxr", "vosk")
_EXTRAS = {"train": "onnx", "syntax": "stanza", "serve": "wyoming", "cluster": "distributed"}
_SENTENCE = "show me flights from boston to denver"
_MEANING = {"fromloc.city_name": "boston", "toloc.city_name": "denver"}
_SYNTHESISERS = (  # each is followed by a file to write, and the words
    ("flite", "-voice", "slt", "-o"),
    ("espeak-ng", "-v", "en-us", "-s", "140", "-w"),
    ("say", "--data-format=LEI16@16000", "-o"),
)
_LEVEL_SECONDS = 2
_QUIET = -60.0  # dB


class Finding(NamedTuple):
    check: str
    status: Status
    detail: str


class _Skipped(Exception):
    """A check cannot run without something that an earlier one found missing."""


def examine(
    models: list[str], asr_model: Path | None, device: str | None, download: bool
) -> Iterator[Finding]:
    stages = _Checks(models, asr_model, device, download)
    checks: dict[str, Callable[[], Outcome]] = {
        "libraries": _libraries,
        "extras": _extras,
        "cache": _cache,
        "bundles": stages.bundles,
        "speech model": stages.speech_model,
        "microphone": stages.microphone,
        "input level": stages.level,
        "text test": stages.text_test,
        "noise test": stages.noise_test,
        "speech test": stages.speech_test,
    }
    for name, check in checks.items():
        try:
            yield Finding(name, *check())
        except _Skipped as reason:
            yield Finding(name, "skipped", str(reason))
        except SluError as error:
            yield Finding(name, "failed", str(error))
        except Exception as error:  # a broken install can raise anything
            yield Finding(name, "failed", f"{type(error).__name__}: {error}")


def _libraries() -> Outcome:
    from importlib.metadata import version

    for name in _LIBRARIES:
        import_module(name)
    found = ", ".join([f"Python {platform.python_version()}", *(f"{n} {version(n)}" for n in _LIBRARIES)])
    return "ok", found


def _extras() -> Outcome:
    return "ok", ", ".join(
        f"{extra}: {'yes' if find_spec(name) else 'no'}" for extra, name in _EXTRAS.items()
    )


def _cache() -> Outcome:
    folder = store.cache_dir()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return (
            "failed",
            f"{folder} cannot be written ({error.strerror}); set SLU_STREAM_CACHE to another folder",
        )
    return "ok", str(folder)


class _Checks:
    """The checks that build on each other."""

    def __init__(self, models: list[str], asr_model: Path | None, device: str | None, download: bool) -> None:
        self._names, self._asr_model, self._device, self._download = models, asr_model, device, download
        self._loaded: Model | None = None
        self._can_hear = self._has_microphone = False

    @property
    def _model(self) -> "Model":
        if self._loaded is None:
            raise _Skipped("it needs the bundle")
        return self._loaded

    def bundles(self) -> Outcome:
        from slu_stream.bundle import Bundle, ready_made

        self._loaded = slu_stream.load(self._names, asr_model=self._asr_model)
        if self._names:
            return "ok", f"{self._loaded.name} ({self._loaded.language}, {len(self._loaded.slots)} slots)"
        return "ok", ", ".join(Bundle(name).folder.name for name in ready_made())  # some need an extra to run

    def speech_model(self) -> Outcome:
        find = store.find_model if self._download else store.local_model
        if (folder := find(self._model.language, self._asr_model)) is None:
            return (
                "warning",
                "not downloaded yet; the first `mic` or `listen` does that, or `doctor --download`",
            )
        self._model.prepare()
        self._can_hear = True
        return "ok", str(folder)

    def microphone(self) -> Outcome:
        from slu_stream.audio.microphone import choose, input_devices

        check_portaudio_starts()
        try:
            found = input_devices()
            chosen = choose(found, self._device)
        except SluError as error:  # files and servers need none
            return "failed" if self._device else "warning", str(error)
        self._has_microphone = True
        others = ", ".join(f"{device.index} ({device.name})" for device in found if device != chosen)
        return "ok", f"{chosen.index} ({chosen.name})" + (f"; there is also {others}" if others else "")

    def level(self) -> Outcome:
        if not self._has_microphone:
            raise _Skipped("it needs a microphone")
        from slu_stream.audio.blocks import Samples
        from slu_stream.audio.level import SILENCE, clips, decibels
        from slu_stream.audio.microphone import MUTED, Microphone

        blocks: list[Samples] = []
        with closing(Microphone(self._device)) as microphone:
            for block in microphone.blocks(lambda: sum(map(len, blocks)) >= _LEVEL_SECONDS * RATE):
                blocks.append(block.samples)
        loudest = max(map(decibels, blocks))
        heard = f"at most {loudest:.0f} dB in {_LEVEL_SECONDS} s"
        if loudest == SILENCE:
            return "warning", MUTED
        if loudest < _QUIET:
            return "warning", f"{heard}; if you were speaking, turn the input up"
        if any(map(clips, blocks)):
            return "warning", f"{heard}, and clipping; turn the input down"
        return "ok", heard

    def text_test(self) -> Outcome:
        """A flight request, or for any other bundle one of its own values as the answer to a question."""
        model = self._model
        if not self._names:
            return _compare([model.understand(_SENTENCE)], _SENTENCE, _MEANING)
        for name, slot in model.slots.items():
            if slot.values and not slot.type:
                value = slot.values[0].value
                return _compare([model.understand(value, expect=name)], value, {name: value})
        raise _Skipped("this bundle lists no value to ask it about")

    def noise_test(self) -> Outcome:
        import numpy as np

        listener = self._hearing_model().listen(8000)
        hiss = np.random.default_rng(0).integers(-100, 100, 2 * 8000, dtype=np.int16)
        events = [event.to_dict() for event in listener.feed(hiss.tobytes()) + listener.flush()]
        if heard := [event["text"] for event in events if event.get("status") == "ok"]:
            return "failed", f"faint hiss was understood as {heard[-1]!r}"
        return "ok", "2 s of hiss at 8 kHz went through the recogniser, and was not taken for a request"

    def speech_test(self) -> Outcome:
        from slu_stream.batch import frames_of_file

        model = self._hearing_model()
        if model.language != "en":
            raise _Skipped("its sentence is English")
        if self._names:
            model = slu_stream.load(asr_model=self._asr_model)
        command = next((command for command in _SYNTHESISERS if shutil.which(command[0])), None)
        if command is None:
            raise _Skipped("it needs a speech synthesiser: flite, espeak-ng or say")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "test.wav")
            words = ("-t", _SENTENCE) if command[0] == "flite" else (_SENTENCE,)
            subprocess.run([*command, path, *words], check=True, capture_output=True, timeout=60)
            status, detail = _compare(frames_of_file(model, path), _SENTENCE, _MEANING)
        return status, f"spoken by {command[0]}, {detail}"

    def _hearing_model(self) -> "Model":
        if not self._can_hear:
            raise _Skipped("it needs the speech model")
        return self._model


def _compare(frames: "list[Frame]", said: str, meaning: dict[str, str]) -> Outcome:
    found = {concept.name: concept.value for frame in frames for concept in frame.concepts}
    gave = ", ".join(f"{name} = {value}" for name, value in found.items()) or "no concept"
    return "ok" if found == meaning else "failed", f"{said!r} gave {gave}"
