"""The work of `tag`: records go in batches to a model, here or in other processes, and come back in order."""

import gc
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import slu_stream
from slu_stream.errors import InputError, SluError
from slu_stream.formats.hypotheses import read_records
from slu_stream.formats.lines import StrPath, display_name
from slu_stream.formats.records import BadRecord, Record, hypothesis_of
from slu_stream.formats.writers import Writer
from slu_stream.frames import Frame, Hypothesis
from slu_stream.model import Model
from slu_stream.slots import Context

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

BATCH_WORDS = 16_000  # about 1,000 sentences: enough to fill the network's batches of equal length


class Batch(NamedTuple):
    path: str
    source: str
    records: list[Record]


class Tagged(NamedTuple):
    output: bytes | list[Frame]  # frames, where no writer was asked for
    written: int
    errors: list[InputError]


@cache
def load_model(names: tuple[str, ...], threshold: float | None) -> Model:
    """Once in each process."""
    model = slu_stream.load(list(names), threshold=threshold)
    gc.freeze()  # the model lives to the end, so collections need not walk it
    gc.set_threshold(100_000)  # frames hold no cycles, and a batch makes tens of thousands of objects
    return model


@dataclass(frozen=True)
class Task:
    """All that a worker needs to turn a batch into output."""

    models: tuple[str, ...]
    threshold: float | None
    context: Context
    writer: Writer | None

    def __call__(self, batch: Batch) -> Tagged:
        heard: list[tuple[int, Hypothesis]] = []
        errors = []
        for record in batch.records:
            try:
                heard.append((record.line, hypothesis_of(record, batch.source)))
            except BadRecord as fault:
                errors.append(InputError(batch.path, record.line, str(fault)))
        model = load_model(self.models, self.threshold)
        try:
            frames = model.understand_many([hypothesis for _, hypothesis in heard], self.context)
        except SluError:  # find which it was, and keep the others
            frames = []
            for line, hypothesis in heard:
                try:
                    frames.append(model.understand(hypothesis, self.context))
                except SluError as error:
                    errors.append(InputError(batch.path, line, str(error)))
        return Tagged(self.writer.encode(frames) if self.writer else frames, len(frames), errors)


class Pipeline:
    """Feeds files to a task and its results to `deliver`, with a bounded amount in hand."""

    def __init__(
        self, task: Task, deliver: Callable[[Tagged], None], pool: "Executor | None", jobs: int
    ) -> None:
        self._task, self._deliver, self._pool = task, deliver, pool
        self._window = 3 * jobs
        self._running: deque[Future[Tagged]] = deque()

    def feed(self, path: StrPath, source: str, format: str | None) -> bool:
        """False if the file holds only blank lines. When a pipe runs dry, what has come is answered first."""
        records: list[Record] = []
        words, is_blank = 0, True

        def submit() -> None:
            nonlocal records, words
            batch, records, words = Batch(display_name(path), source, records), [], 0
            if batch.records:
                self._submit(batch)

        def answer() -> None:
            submit()
            self.drain()

        try:
            for record in read_records(path, format, answer):
                records.append(record)
                words += _size(record)
                is_blank = is_blank and isinstance(record.content, str) and not record.content.strip()
                if words >= BATCH_WORDS:
                    submit()
        except InputError:
            answer()
            raise
        submit()
        return not is_blank

    def drain(self, keep: int = 0) -> None:
        while len(self._running) > keep:
            self._deliver(self._running.popleft().result())

    def _submit(self, batch: Batch) -> None:
        if self._pool is None:
            self._deliver(self._task(batch))
        else:
            self._running.append(self._pool.submit(self._task, batch))
            self.drain(self._window)


def _size(record: Record) -> int:
    """About how many words it has, with a few more for the cost of any frame."""
    content = record.content
    if isinstance(content, str):
        return 4 + len(content) // 6
    parts = content.values() if isinstance(content, dict) else ()
    return 4 + sum(
        len(part) // 6 if isinstance(part, str) else len(part)
        for part in parts
        if isinstance(part, str | list)
    )
