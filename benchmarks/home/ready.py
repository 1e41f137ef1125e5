"""The time until `slu-stream home-assistant` serves a home of 500 entities, on an empty cache and again."""

import json
import os
import subprocess
import time
from argparse import Namespace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.recordings import COMMAND
from slu_stream.asr.store import find_model
from slu_stream.home.home_file import read_home

_ENTITIES = 500


def run(options: Namespace) -> None:
    homes = [read_home(path) for path in sorted((Path(__file__).parent / "dev").glob("*.yaml"))]
    areas = sorted({area.name for home in homes for area in home.areas})
    entities = [
        {"name": f"{owner} {entity.name}".strip(), "domain": entity.domain, "area": entity.area}
        for owner, home in product(["", *areas], homes)
        for entity in home.entities
    ]
    with TemporaryDirectory() as scratch:
        (file := Path(scratch, "home.json")).write_text(json.dumps({"entities": entities[:_ENTITIES]}))
        arguments = [
            *COMMAND,
            "home-assistant",
            "--entities",
            file,
            "--wyoming-port=0",
            "--asr-model",
            find_model("en"),
        ]
        for cache in ("empty", "filled"):
            start, variables = time.monotonic(), os.environ | {"SLU_STREAM_CACHE": scratch}
            with psutil.Popen(arguments, env=variables, stderr=subprocess.PIPE, text=True) as process:
                next(line for line in process.stderr if "serving" in line)
                print(
                    f"ready, {cache} cache: {time.monotonic() - start:.1f} s, "
                    f"{sum(process.cpu_times()[:2]):.1f} CPU s, "
                    f"{process.memory_info().rss >> 20} MB"
                )
                process.terminate()
