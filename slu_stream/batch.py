"""Recordings through the streaming path: one at a time, or many at once on any executor."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

import slu_stream
from slu_stream.audio.blocks import Samples
from slu_stream.audio.files import open_audio
from slu_stream.audio.level import decibels, why_no_words
from slu_stream.audio.recordings import Recording
from slu_stream.errors import InputError, SluError
from slu_stream.frames import Event, Frame, Hypothesis
from slu_stream.model import Model
from slu_stream.slots import Context
from slu_stream.streaming.amending import settled
from slu_stream.streaming.endpoint import Pauses
from slu_stream.streaming.listener import Listener

_UNDATED = Context(now=None)
_USUAL_PAUSES = Pauses()
_MAX_WAITING = 5000  # finished recordings that wait in memory for an earlier, longer one
_LOADING = threading.Lock()  # a Dask worker's threads share one model


class ChunkResult(NamedTuple):
    """What one chunk of sound led to."""

    samples: Samples
    events: list[Event]
    settled: list[Frame]  # the finals, of this step or an earlier one, that can no longer be amended
    why_no_frame: str | None = None  # in the last step, if the whole stream gave none


def steps(
    listener: Listener, chunks: Iterable[Samples], was_stopped: Callable[[], bool] = lambda: False
) -> Iterator[ChunkResult]:
    """Feed all the chunks and flush. If they fail part-way, the error comes after the turns before it.

    If they end because the run `was_stopped`, the open turn is cut off.
    """
    held: list[Frame] = []
    loudest, has_frame = -math.inf, False

    def step(samples: Samples, events: list[Event]) -> ChunkResult:
        nonlocal loudest, has_frame
        held[:] = settled([*held, *events])
        has_frame |= bool(held)
        if len(samples) and not has_frame:
            loudest = max(loudest, decibels(samples))
        done = held[:-1] if len(samples) and listener.amendable else held[:]
        del held[: len(done)]
        return ChunkResult(samples, events, done)

    fault = None
    try:
        for chunk in filter(len, chunks):
            yield step(chunk, listener.feed(chunk))
    except SluError as error:
        fault = error
        listener.mark_lost()
    last = step(np.zeros(0, np.int16), listener.cut_off() if was_stopped() else listener.flush())
    yield last if has_frame else last._replace(why_no_frame=why_no_words(loudest))
    if fault:
        raise fault


def frames_of_file(
    model: Model,
    path: str | PathLike[str],
    context: Context | None = None,
    channel: int | None = None,
    pauses: Pauses = _USUAL_PAUSES,
) -> list[Frame]:
    """One final frame for each turn in a file. Without a context, relative dates stay unresolved."""
    with open_audio(path, channel) as audio:
        listener = model.listen(
            audio.rate, source=Path(path).stem, context=context or _UNDATED, pauses=pauses, partials=False
        )
        return [frame for step in steps(listener, audio.chunks) for frame in step.settled]


def merged(model: Model, frames: Sequence[Frame], id: str, context: Context = _UNDATED) -> Frame:
    """One frame for all the turns of a recording, no surer than the way that each was heard allows."""
    frames = [frame for frame in frames if frame.words or frame.audio_lost]
    if len(frames) == 1:
        return replace(frames[0], id=id)
    words = tuple(word for frame in frames for word in frame.words)
    whole = model.understand(Hypothesis(words, id, frames[0].source if frames else None), context)
    for heard in frames:
        written = model.understand(Hypothesis(heard.words), context)
        for doubt in heard.all_doubts:
            if doubt not in (*written.all_doubts, *whole.doubts):
                whole = whole.doubted(doubt)
        if (heard.confidence or 0) < (written.confidence or 0):
            whole = replace(whole, confidence=min(whole.confidence or 0, heard.confidence or 0))
    return replace(whole, audio_lost=any(frame.audio_lost for frame in frames))


@dataclass(frozen=True, slots=True)
class Result:
    recording: Recording
    events: list[Event]
    fault: InputError | None = None  # why the recording was not heard to its end
    why_no_frame: str | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """How to listen. It is small enough to send to a worker, which loads the model once."""

    models: tuple[str, ...] = ()
    asr_model: Path | None = None
    threshold: float | None = None
    graph: bool | None = None
    context: Context = _UNDATED
    pauses: Pauses = _USUAL_PAUSES
    channel: int | None = None
    rate: int | None = None  # of audio without a header
    every_event: bool = False  # else only settled finals
    run: str = field(
        default="", repr=False
    )  # a worker that outlives a run reloads the model when this changes

    def model(self) -> Model:
        with _LOADING:
            return _load(self.models, self.asr_model, self.threshold, self.graph, self.run)

    def listener(self, rate: int, source: str, partials: bool) -> Listener:
        return self.model().listen(
            rate, source=source, context=self.context, pauses=self.pauses, partials=partials
        )

    def hear(self, recording: Recording) -> Result:
        self.model().prepare()  # a fault here is not the recording's
        events: list[Event] = []
        try:
            with recording.open(self.channel, self.rate) as audio:
                for step in steps(
                    self.listener(audio.rate, recording.source, self.every_event), audio.chunks
                ):
                    events += step.events if self.every_event else step.settled
        except InputError as fault:
            return Result(recording, events, fault)
        return Result(recording, events, why_no_frame=step.why_no_frame)


@lru_cache(maxsize=1)
def _load(
    models: tuple[str, ...], asr_model: Path | None, threshold: float | None, graph: bool | None, _run: str
) -> Model:
    return slu_stream.load(list(models), asr_model=asr_model, threshold=threshold, graph=graph)


def hear_all(
    job: Job,
    recordings: Iterable[Recording],
    executor: Executor,
    at_once: int = 64,
    on_done: Callable[[Result], None] | None = None,
) -> Iterator[Result]:
    """Each recording's result, in order, with `at_once` of them in the executor's hands.

    `on_done` gets a result as soon as it is ready, whatever its place.
    To give up early, shut the executor down.
    """
    waiting = iter(recordings)
    ordered: deque[Future[Result]] = deque()
    running: set[Future[Result]] = set()
    while True:
        room = min(at_once - len(running), at_once + _MAX_WAITING - len(ordered))
        for recording in islice(waiting, room):
            ordered.append(executor.submit(job.hear, recording))
            running.add(ordered[-1])
        if not ordered:
            return
        done, running = wait(running, return_when=FIRST_COMPLETED)
        for future in done:
            result = future.result()
            if on_done:
                on_done(result)
        while ordered and ordered[0] not in running:
            yield ordered.popleft().result()
