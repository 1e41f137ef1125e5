"""Domains written as a new user would write them, each with its cases. Both are model-written."""

import subprocess
from pathlib import Path

from benchmarks.recordings import COMMAND

DOMAINS = Path(__file__).parent


def bundle_of(source: Path, work: Path) -> Path:
    """A domain file's bundle, trained with default settings unless an earlier run did so."""
    if not (folder := work / source.stem).exists():
        subprocess.run([*COMMAND, "train", source, "-o", folder], check=True)
    return folder
