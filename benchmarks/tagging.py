"""The speed and memory of `tag`, side by side with other taggers. Run it on a quiet Linux machine.

    python -m benchmarks.tagging [clean] [stray] [asr] [bert] [assistants] [memory] [jobs] [listen] [start]

The first three race CRFsuite on the inputs of `tagging_inputs`. Those and the rivals' models are kept in
work/tagging. Commands are timed as whole processes, in turn, and the median run counts.
It fails if a figure misses its target.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import slu_stream
from benchmarks import tagging_rivals as rivals
from benchmarks.recordings import COMMAND, ROOT, audio_files
from benchmarks.tagging_inputs import INPUTS
from slu_stream.formats import read_corpus

WORK = ROOT / "work" / "tagging"
OUTPUT = WORK / "output.jsonl"

Command = Sequence[str | Path]


class Row(NamedTuple):
    what: str
    found: str
    target: str
    is_met: bool


class Seconds(NamedTuple):
    clock: float
    cpu: float


def cached(name: str, make: Callable[[Path], None]) -> Path:
    path, draft = WORK / name, WORK / f"draft-{name}"
    if not path.exists():
        print(f"making {path}", file=sys.stderr)
        make(draft)
        draft.replace(path)
    return path


def sentences(options: argparse.Namespace, count: int, kind: str = "clean") -> tuple[Path, int]:
    count = max(1, round(count * options.scale))

    def make(path: Path) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in islice(INPUTS[kind].lines(options.data), count))

    return cached(f"{kind}-{count}{INPUTS[kind].suffix}", make), count


def tag(options: argparse.Namespace, path: Path, *more: str) -> Command:
    return [*COMMAND, "tag", "-m", options.model, path, "-o", OUTPUT, *more]


def run(command: Command, cores: int = 1) -> Seconds:
    """Held to so many cores."""
    allowed = sorted(os.sched_getaffinity(0))
    if len(allowed) < cores:
        raise SystemExit(f"this part needs {cores} cores")
    start, spent = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(
        command, check=True, cwd=ROOT, preexec_fn=partial(os.sched_setaffinity, 0, allowed[:cores])
    )
    return Seconds(time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - spent)


def race(repeats: int, *commands: Command, cores: int = 1) -> list[Seconds]:
    rounds = [[run(command, cores) for command in commands] for _ in range(repeats)]
    return [Seconds(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def against_crf(kind: str, options: argparse.Namespace) -> Row:
    def train(path: Path) -> None:
        rivals.train_crf(((e.text.split(), e.tags) for e in read_corpus(options.data / "atis").train), path)

    path, count = sentences(options, 100_000, kind)
    crf = [sys.executable, "-m", rivals.__name__, cached("atis.crfsuite", train), path, WORK / "output.tags"]
    theirs, ours = race(options.repeats, crf, tag(options, path))
    check_lines(count)
    ratio = theirs.cpu / ours.cpu
    found = f"{count / ours.cpu:,.0f} against {count / theirs.cpu:,.0f} a CPU second: "
    found += f"{ratio:.2f} times as fast, and {theirs.clock / ours.clock:.2f} by the clock"
    return Row(f"`tag` against CRFsuite, {count:,} {INPUTS[kind].what}", found, "1.5 times", ratio >= 1.5)


def latency(understand: Callable[[str], object], texts: Sequence[str]) -> float:
    """The median call, in milliseconds."""
    times = []
    for text in texts:
        start = time.perf_counter()
        understand(text)
        times.append(time.perf_counter() - start)
    return 1000 * median(times)


def assistants(options: argparse.Namespace) -> Row:
    times = {}
    for name, locale in (("assistant-en", "en-US"), ("assistant-fr", "fr-FR")):
        dev = read_corpus(options.data / "massive" / f"{locale}.jsonl").dev
        times[name] = latency(slu_stream.load(name).understand, [example.text for example in dev])
    found = ", ".join(f"{name} {taken:.2f} ms" for name, taken in times.items())
    return Row("One `understand` call on MASSIVE dev", found, "0.5 ms", max(times.values()) <= 0.5)


def against_bert(options: argparse.Namespace) -> Row:
    model = slu_stream.load(options.model)
    network = cached("bert-int8.onnx", partial(rivals.export_bert, 2 * len(model.slots) + 1))
    texts = sentences(options, 2000)[0].read_text(encoding="utf-8").splitlines()
    ours, theirs = latency(model.understand, texts), latency(rivals.bert_tagger(network), texts)
    found = f"{ours:.2f} against {theirs:.1f} ms: {theirs / ours:.0f} times as fast"
    return Row("One `understand` call against BERT-base in int8", found, "10 times", theirs / ours >= 10)


def peak_megabytes(command: Command) -> float:
    """Measured from a small parent, since a child's peak starts at the size of the process that forked it."""
    script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True); "
    script += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    return int(subprocess.check_output([sys.executable, "-c", script, *command])) * 1024 / 1e6


def memory(options: argparse.Namespace) -> Row:
    (small_path, few), (large_path, many) = sentences(options, 100_000), sentences(options, 1_000_000)
    small, large = peak_megabytes(tag(options, small_path)), peak_megabytes(tag(options, large_path))
    check_lines(many)
    found = f"{large:.0f} against {small:.0f} MB: {large / small - 1:+.1%}"
    is_met = large <= 1.1 * small and large < 300
    return Row(f"Memory on {many:,} sentences against {few:,}", found, "within 10%, under 300 MB", is_met)


def two_jobs(options: argparse.Namespace, what: str, command: Command) -> Row:
    commands = [*command, "--jobs", "1"], [*command, "--jobs", "2"]
    one, two = (taken.clock for taken in race(options.repeats, *commands, cores=2))
    return Row(
        what, f"{two:.1f} against {one:.1f} s: {one / two:.2f} times as fast", "1.7 times", one / two >= 1.7
    )


def tag_jobs(options: argparse.Namespace) -> Row:
    path, count = sentences(options, 200_000)
    row = two_jobs(options, f"`tag --jobs 2` against 1, {count:,} sentences", tag(options, path))
    check_lines(count)
    return row


def listen_jobs(options: argparse.Namespace) -> Row:
    files = audio_files(options.audio or options.data / "barista" / "audio")
    files = files[: max(2, round(len(files) * options.scale))]
    slu_stream.load(options.model).prepare()  # compiles the graph, which only a first run pays for
    command = [*COMMAND, "listen", "-m", options.model, *files, "-o", OUTPUT]
    return two_jobs(options, f"`listen --jobs 2` against 1, {len(files)} recordings", command)


def start_up(options: argparse.Namespace) -> Row:
    path = WORK / "one-line.txt"
    path.write_text("flights from boston to denver on friday after 5 pm\n", encoding="utf-8")
    commands = tag(options, path), [sys.executable, "-c", "import torch"]
    ours, theirs = (taken.cpu for taken in race(3 * options.repeats, *commands))
    found = f"{ours:.2f} against {theirs:.2f} CPU seconds: {ours / theirs:.2f} of the time"
    return Row("`tag` on one line against `import torch`", found, "under a third", ours < theirs / 3)


def check_lines(count: int) -> None:
    with OUTPUT.open("rb") as file:
        if (written := sum(1 for _ in file)) != count:
            raise SystemExit(f"tag wrote {written:,} frames for {count:,} sentences")


PARTS: dict[str, Callable[[argparse.Namespace], Row]] = {
    **{kind: partial(against_crf, kind) for kind in INPUTS},
    "bert": against_bert,
    "assistants": assistants,
    "memory": memory,
    "jobs": tag_jobs,
    "listen": listen_jobs,
    "start": start_up,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default="all", choices=["all", *PARTS])
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data")
    parser.add_argument("-m", "--model", default="flights")
    parser.add_argument("--audio", type=Path, help="a folder of recordings for listen (default: barista's)")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the size of every input")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    print("| | Measured | Target | |\n|---|---|---|---|")
    rows = []
    for name in PARTS if "all" in options.parts else options.parts:
        rows.append(row := PARTS[name](options))
        print(
            f"| {row.what} | {row.found} | {row.target} | {'met' if row.is_met else 'MISSED'} |", flush=True
        )
        OUTPUT.unlink(missing_ok=True)
    sys.exit(not all(row.is_met for row in rows))


if __name__ == "__main__":
    main()
