"""Real callers' answers to a prompt, as recorded and through a telephone line.

The folder has `audio/ID.flac`, `labels.jsonl` with each `id`, `expect` and `value`, and `domain.yaml`.
`--names` is a file with a name at the start of each line, such as the US census's `dist.all.last`.
Every second speaker is in the half `tuning`, on which the settings were chosen.

    python -m benchmarks.answers FOLDER --names dist.all.last
"""

import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
import psutil
import soundfile
import soxr
import typer
import yaml

import slu_stream
from benchmarks.recordings import telephone
from slu_stream import Context, Model

NOW = datetime(2027, 1, 4, 9)
LIST_SIZE, SILENCE = 50_000, 4  # names, and seconds after each answer

Row = dict[str, Any]


class Outcome(NamedTuple):
    row: Row
    frames: list[slu_stream.Frame]

    @property
    def is_right(self) -> bool:
        received = [[c.value for c in frame.concepts] for frame in self.frames if frame.status == "ok"]
        return received == [[self.row["value"]]]

    @property
    def is_wrong(self) -> bool:
        return not self.is_right and any(frame.status == "ok" for frame in self.frames)
