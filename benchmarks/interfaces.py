"""The CPU time of each command and API call, on a small input and on a large one.

    python -m benchmarks.interfaces [commands] [api]

The text is from MASSIVE's and ATIS's dev splits, and the audio is the coffee orders. `flights` stands for a
corpus's bundle, and the hotel example for a domain file's. A command's time includes its start-up.
"""

import argparse
import json
import resource
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile

import slu_stream
from benchmarks import recordings
from benchmarks.domains import bundle_of
from benchmarks.recordings import COMMAND, ROOT
from slu_stream import Context, Hypothesis, Model, values
from slu_stream.audio import RATE
from slu_stream.formats import read_corpus
from slu_stream.frames import MAX_WORDS

WORK = ROOT / "work" / "interfaces"
HOTEL = ROOT / "examples" / "hotel-en.yaml"
_MANY, _NAMES, _MINUTES = 1000, 5000, 5


class Job(NamedTuple):
    what: str
    small: Callable[[], object]
    large: Callable[[], object]


def _spent(job: Callable[[], object]) -> float:
    def clock() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = clock()
    job()
    return clock() - start


def _command(*arguments: object) -> Callable[[], None]:
    def run() -> None:
        done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)
        if done.returncode and not (arguments[0] == "test" and done.stdout):  # a case may fail
            raise SystemExit(done.stderr)

    return run


def _written(name: str, lines: Sequence[str]) -> Path:
    (path := WORK / name).write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path


def _longest(texts: Sequence[str]) -> str:
    return " ".join(islice(" ".join(texts).split(), MAX_WORDS))


def _audio(options: argparse.Namespace) -> tuple[np.ndarray, np.ndarray]:
    orders = recordings.speech(options)
    return orders[0], np.concatenate(orders)[: _MINUTES * 60 * RATE]


def commands(options: argparse.Namespace, bundle: str, texts: Sequence[str]) -> Iterator[Job]:
    def both(what: str, name: str, small: object, large: object, *more: object) -> Job:
        return Job(what, *(_command(name, each, "-m", bundle, *more) for each in (small, large)))

    sizes = (1, _MANY)
    lines = [_written(f"{size}.txt", texts[:size]) for size in sizes]
    yield both(f"`tag`: 1 line, {_MANY:,} lines", "tag", *lines)
    cases = [json.dumps({"text": text, "intent": None, "slots": None}) for text in texts]
    yield both(
        f"`test`: 1 case, {_MANY:,} cases", "test", *(_written(f"{n}.jsonl", cases[:n]) for n in sizes)
    )
    yield both(f"`explain`: a sentence, {MAX_WORDS:,} words", "explain", texts[0], _longest(texts))
    rows = ["".join(f"{word}\tO\n" for word in text.split()) for text in texts]
    columns = [_written(f"{size}.conll", rows[:size]) for size in sizes]
    yield both(f"`eval --report`: 1 sentence, {_MANY:,}", "eval", *columns, "--report", WORK / "report.html")
    for name, samples in zip(("one", "long"), _audio(options), strict=True):
        soundfile.write(WORK / f"{name}.wav", samples, RATE)
    yield both(f"`listen`: one order, {_MINUTES} minutes", "listen", WORK / "one.wav", WORK / "long.wav")


def api(options: argparse.Namespace, bundle: str, texts: Sequence[str]) -> Iterator[Job]:
    def both(what: str, call: Callable[..., object], small: object, large: object) -> Job:
        return Job(what, lambda: call(small), lambda: call(large))

    def hear(samples: np.ndarray) -> None:
        listener = model.listen()
        listener.feed(samples), listener.flush()

    model = slu_stream.load(bundle)
    model.prepare()
    model.understand_many([Hypothesis.from_text(text) for text in texts[-50:]])  # loads what is lazy
    many, longest = [Hypothesis.from_text(text) for text in texts[:_MANY]], _longest(texts)
    yield both(f"`understand`: a sentence, {MAX_WORDS:,} words", model.understand, texts[_MANY], longest)
    yield both(f"`understand_many`: 10 sentences, {_MANY - 10}", model.understand_many, many[:10], many[10:])
    explained = map(Hypothesis.from_text, (texts[_MANY + 1], _longest(texts[1:])))
    yield both(f"`explain`: a sentence, {MAX_WORDS:,} words", model.explain, *explained)
    yield both(f"`Listener.feed`: one order, {_MINUTES} minutes", hear, *_audio(options))
    words = sorted({word for text in texts for word in text.split() if word.isalpha() and len(word) > 3})
    names = [f"{first} {last}" for first, last in zip(islice(cycle(words), _NAMES), cycle(words[::-7]))]
    lists = [{_open_slot(model): names[:size]} for size in (10, _NAMES)]
    yield both(
        f"`understand`, first with a caller's values: 10, {_NAMES:,}",
        lambda listed: model.understand(texts[0], Context(values=listed)),
        *lists,
    )
    yield both(f"`add_values`, with its graph: 10, {_NAMES:,}", model.add_values, *lists)
    now = datetime(2027, 1, 4, 9)
    yield both(
        f"`values.parse`: a date, {MAX_WORDS:,} words",
        lambda text: values.parse("date", text, now=now),
        "the day after next friday",
        longest,
    )


def _open_slot(model: Model) -> str:
    return next(
        name for name, slot in model.slots.items() if name.endswith(("city_name", "name")) and not slot.type
    )


def main() -> None:
    parts = {part.__name__: part for part in (commands, api)}
    parser = recordings.parser(__doc__)
    parser.add_argument("parts", nargs="*", default="all", choices=["all", *parts])
    options = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    everyday = read_corpus(options.data / "massive" / "en-US.jsonl").dev
    flights = cycle(read_corpus(options.data / "atis").dev)
    texts = list(dict.fromkeys(each.text for pair in zip(everyday, flights, strict=False) for each in pair))
    bundles = [options.model] if options.model else ["flights", str(bundle_of(HOTEL, WORK))]
    for bundle in bundles:
        slu_stream.load(bundle).prepare()  # compiles the graph, which only a first run pays for
    print(f"| CPU seconds: small / large | {' | '.join(Path(bundle).name for bundle in bundles)} |")
    print("|---" * (len(bundles) + 1) + "|")
    for name in parts if "all" in options.parts else options.parts:
        columns = [
            {
                job.what: f"{_spent(job.small):.2g} / {_spent(job.large):.3g}"
                for job in parts[name](options, bundle, texts)
            }
            for bundle in bundles
        ]
        for what in columns[0]:
            print(f"| {what} | {' | '.join(column[what] for column in columns)} |", flush=True)


if __name__ == "__main__":
    main()
