"""Real callers' answers to a prompt, as recorded and through a telephone line.

    python -m benchmarks.answers --names dist.all.last

`--names` has a name at the start of each line, as the US census's list of surnames does. Without it, the
rows for a list are left out. Every second speaker is for tuning, and the others are held out.
"""

import statistics
import time
import tracemalloc
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import orjson
import typer
import yaml

import slu_stream
from recipes import common
from recipes.speech import RATE, telephone
from slu_stream import Context, Frame, Model
from slu_stream.audio.files import read_samples
from slu_stream.domain import read_domain
from slu_stream.training.preparation import TrainingJob

NOW = datetime(2027, 1, 4, 9)
LIST_SIZE = 50_000
KINDS = {
    "Spelled, no list": "spelling",
    "Dates of birth": "birth",
    "One digit": "digit",
    "Codes": "reference",
}

Row = dict[str, Any]


class Outcome(NamedTuple):
    row: Row
    frames: list[Frame]

    @property
    def is_ok(self) -> bool:
        return any(frame.status == "ok" for frame in self.frames)

    @property
    def is_right(self) -> bool:
        received = [
            (c.name, c.value) for frame in self.frames if frame.status == "ok" for c in frame.concepts
        ]
        return received == [(self.row["expect"], self.row["value"])]


def labels(folder: Path) -> list[Row]:
    """An id is SENTENCE-SPEAKER-TAKE, or DIGIT_SPEAKER_TAKE."""
    rows = [orjson.loads(line) for line in (folder / "labels.jsonl").read_bytes().splitlines()]
    for mark in "-_":
        own = [row for row in rows if mark in row["id"]]
        speakers = sorted({row["id"].split(mark)[1] for row in own})
        tuning = speakers[::2] if len(speakers) > 3 else speakers[:1]
        for row in own:
            row |= {
                "tuning": row["id"].split(mark)[1] in tuning,
                "audio": folder / "audio" / f"{row['id']}.flac",
            }
    return rows


def hear(model: Model, row: Row, line: bool, silence: float = 0.0) -> Outcome:
    samples = np.pad(read_samples(row["audio"]), (0, round(silence * RATE)))
    listener = model.listen(
        8000 if line else RATE, context=Context(NOW, expect=row["expect"]), partials=False
    )
    events = listener.feed(telephone(samples) if line else samples) + listener.flush()
    return Outcome(row, list(slu_stream.settled(events)))


def cell(outcomes: Sequence[Outcome]) -> str:
    right, ok = sum(o.is_right for o in outcomes), sum(o.is_ok for o in outcomes)
    size = len(outcomes) or 1
    return f"{100 * right / size:.1f} / {100 * (ok - right) / size:.1f} of {len(outcomes)}"


def show(name: str, by_line: Sequence[Sequence[Outcome]]) -> None:
    parts = (part for each in by_line for part in ([o for o in each if not o.row["tuning"]], each))
    print(f"| {name} | {' | '.join(map(cell, parts))} |", flush=True)


def waits(model: Model, rows: Sequence[Row]) -> None:
    """From the end of the last word to the frame, on the audio clock."""
    for name in sorted({row["expect"] for row in rows}):
        heard = [hear(model, row, False, silence=4) for row in [r for r in rows if r["expect"] == name][:12]]
        seconds = [(o.frames[-1].at or 0) - (o.frames[-1].end or 0) for o in heard if o.is_right]
        print(f"Median wait after {name}: {statistics.median(seconds):.2f} s")


def listed_bundle(domain: Path, names: Sequence[str], work: Path) -> Path:
    fields = yaml.safe_load(domain.read_text("utf-8"))
    fields["slots"]["spelling"] = {"values": list(names), "spelled": True}
    work.mkdir(parents=True, exist_ok=True)
    (work / "listed.yaml").write_text(yaml.safe_dump(fields), "utf-8")
    return common.trained(TrainingJob(read_domain(work / "listed.yaml")), work / "answers-listed")


def against_list(bundle: Path, spelled: Sequence[Row]) -> None:
    """The bundle's list has none of the answers, until they are added."""
    model = slu_stream.load(bundle)
    missing = [[hear(model, row, line) for row in spelled] for line in (False, True)]
    model.add_values({"spelling": [row["value"] for row in spelled]})
    show(
        f"Spelled, against a list of {LIST_SIZE:,}",
        [[hear(model, r, line) for r in spelled] for line in (False, True)],
    )
    show("The same, when the name is not on the list", missing)


def time_list(model: Model, names: Sequence[str]) -> None:
    start = time.process_time()
    model.understand("w o o d", expect="spelling", values={"spelling": names})
    seconds = time.process_time() - start
    tracemalloc.start()
    model.understand("w o o d", expect="spelling", values={"spelling": names[::-1]})
    size = tracemalloc.get_traced_memory()[0] >> 20
    tracemalloc.stop()
    print(f"A caller's list of {len(names):,} is ready in {seconds:.2f} CPU s, and takes {size} MB")


def main(
    data: Path = Path("../shared/data"),
    work: Path = Path("work"),
    names: Annotated[Path | None, typer.Option(help="Surnames, the commonest first.")] = None,
    dev: Annotated[bool, typer.Option(help="Use only the speakers who are for tuning.")] = False,
) -> None:
    domain = data / "answers" / "domain.yaml"
    rows = [row for row in labels(domain.parent) if row["tuning"] or not dev]
    model = slu_stream.load(common.trained(TrainingJob(read_domain(domain)), work / "answers"))
    heard = [[hear(model, row, line) for row in rows] for line in (False, True)]
    print(
        "| Right / wrong and ok, in percent | Held out | All | Held out, by telephone | All, by telephone |"
    )
    print("|---" * 5 + "|")
    show("All answers", heard)
    for title, name in KINDS.items():
        show(title, [[o for o in outcomes if o.row["expect"] == name] for outcomes in heard])
    if names:
        answers = {row["value"] for row in labels(domain.parent)}
        written = (line.split()[0].upper() for line in names.read_text("utf-8").splitlines())
        others = [name for name in written if name not in answers][:LIST_SIZE]
        against_list(
            listed_bundle(domain, others, work), [row for row in rows if row["expect"] == "spelling"]
        )
        time_list(model, others)
    waits(model, rows)


if __name__ == "__main__":
    common.run(main)
