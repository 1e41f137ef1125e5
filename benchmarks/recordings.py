"""The bundle and the recordings that the serving and endurance benchmarks run on."""

import argparse
import subprocess
import sys
from pathlib import Path

from slu_stream.audio.blocks import Samples
from slu_stream.audio.files import SUFFIXES, read_samples
from slu_stream.frames import Frame
from slu_stream.model import Model
from slu_stream.slots import Context
from slu_stream.streaming.amending import settled

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, str(ROOT / "cli.py")]


def parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument(
        "-m", "--model", help="a bundle (default: DATA/barista/domain.yaml, trained in work/)"
    )
    parser.add_argument("--audio", type=Path, help="a folder of one-turn recordings (default: barista's)")
    parser.add_argument("--recordings", type=int, default=100, help="how many of them to use")
    return parser


def bundle(options: argparse.Namespace) -> str:
    if options.model:
        return options.model
    folder = ROOT / "work" / "barista"
    if not folder.exists():
        subprocess.run(
            [*COMMAND, "train", options.data / "barista" / "domain.yaml", "-o", folder], check=True
        )
    return str(folder)


def audio_files(folder: Path) -> list[Path]:
    files = sorted(path for path in folder.glob("*") if path.suffix.lower() in SUFFIXES)
    if not files:
        raise SystemExit(f"{folder}: no recordings here")
    return files


def speech(options: argparse.Namespace) -> list[Samples]:
    files = audio_files(options.audio or options.data / "barista" / "audio")
    return [read_samples(path) for path in files[: options.recordings]]


def frames_of(model: Model, samples: Samples) -> list[Frame]:
    """What `listen` gives for this audio."""
    listener = model.listen(context=Context(None))
    return list(settled(listener.feed(samples) + listener.flush()))
