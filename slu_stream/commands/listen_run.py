"""The work of `listen`: each recording is heard here, or by a worker, or found in the journal, in order."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import BinaryIO, cast

from rich.console import Console
from rich.progress import TextColumn

from slu_stream.audio.blocks import Samples
from slu_stream.audio.recordings import Recording
from slu_stream.batch import Job, Result, hear_all, steps
from slu_stream.commands.live import LiveView
from slu_stream.commands.messages import say
from slu_stream.commands.process import Stop
from slu_stream.commands.progress import bar
from slu_stream.commands.resume import Journal
from slu_stream.commands.view import show_frames, terminal
from slu_stream.errors import InputError
from slu_stream.formats.writers import Writer, json_line
from slu_stream.frames import Event, Frame

_TICK_SECONDS = 0.05


class Run:
    def __init__(self, job: Job, writer: Writer | None, realtime: bool) -> None:
        """Without a writer, frames are shown to a person."""
        self.job, self.writer, self._realtime = job, writer, realtime
        self.heard = self.faults = 0
        self.has_output = self.interrupted = False
        self._executor: Executor | None = None
        self._at_once = 0
        self._view = LiveView() if realtime and writer is None else None
        self._console = terminal(stderr=writer is not None)

    def use(self, executor: Executor, at_once: int) -> None:
        self._executor, self._at_once = executor, at_once

    def report(self, fault: InputError) -> None:
        say(str(fault))
        self.faults += 1

    def hear(
        self, recordings: list[Recording], stream: BinaryIO, journal: Journal | None, resume: bool
    ) -> None:
        self._stream, self._journal = stream, journal
        files = [recording for recording in recordings if not recording.is_stream]
        saved = self._saved(files, resume)
        left = [file for file in files if file not in saved]
        # A bar would tear JSON that goes to the same terminal.
        has_bar = bool(left) and not self._view and not (self.writer and stream.isatty())
        self._bar = _FileProgress(self._console, left, has_bar)
        with self._view or self._bar.progress:
            sent = set(left) if self._executor else set()
            if self._executor:
                results = hear_all(self.job, left, self._executor, self._at_once, self._on_done)
            if self.writer:
                stream.write(self.writer.header())
            for recording in recordings:
                if journal is not None and recording in saved:
                    stream.write(earlier := journal.get(recording))
                    self.has_output |= bool(earlier)
                    self.heard += 1
                elif recording in sent:
                    result = next(results)
                    self._write(result.events)
                    self._count(result)
                else:
                    self._count(self._hear_here(recording))
                if self.interrupted:
                    return

    def _saved(self, files: list[Recording], resume: bool) -> set[Recording]:
        if self._journal is None:
            return set()
        saved = {file for file in files if self._journal.note(file)}
        if resume:
            say(f"resuming: {len(saved):,} of {len(files):,} files are done, and unchanged since")
        elif saved:
            say(f"starting afresh; --resume would keep the {len(saved):,} files that an earlier run did")
        return saved if resume else set()

    def _hear_here(self, recording: Recording) -> Result:
        kept: list[Event] = []
        for part in self._follow(recording):
            if self._journal is not None and not recording.is_stream:
                kept += part.events
            self._write(part.events)
        result = replace(part, events=kept)
        if not recording.is_stream:
            self._on_done(result)
        return result

    def _follow(self, recording: Recording) -> Iterator[Result]:
        """The result in parts, as they come. The last one says how the recording ended."""
        job, view, stop = self.job, self._view, Stop()
        try:
            with recording.open(job.channel, job.rate) as audio, stop:
                chunks = stop.cut(_paced(audio.chunks, audio.rate) if self._realtime else audio.chunks)
                if view:
                    view.begin(recording.source, audio.rate)
                listener = job.listener(audio.rate, recording.source, partials=job.every_event or bool(view))
                seconds = 0.0
                for step in steps(listener, chunks, stop.asked):
                    if stop.asked() and not (self._realtime or recording.is_stream):
                        break  # only a turn that is heard live is worth having in part
                    seconds += len(step.samples) / audio.rate
                    if audio.seconds:
                        self._bar.within(recording, seconds / audio.seconds)
                    if view:
                        view.show(step)
                    events = step.events if job.every_event else list[Event](step.settled)
                    yield Result(recording, [] if view else events, why_no_frame=step.why_no_frame)
        except InputError as fault:
            yield Result(recording, [], fault)
        if stop.asked() and not recording.is_stream:
            raise KeyboardInterrupt  # half a file's frames must not take the output's name
        self.interrupted = stop.asked()

    def _on_done(self, result: Result) -> None:
        self._bar.finish(result.recording)
        if self._journal is not None and not result.fault:
            self._journal.put(result.recording, self._encode(result.events))

    def _count(self, result: Result) -> None:
        if result.fault:
            return self.report(result.fault)
        self.heard += 1
        if result.why_no_frame and not self.interrupted:
            say(f"{result.recording.name}: no frame, as {result.why_no_frame}")

    def _encode(self, events: Sequence[Event]) -> bytes:
        if self.writer is None or self.job.every_event:
            return b"".join(map(json_line, events))
        return self.writer.encode(cast(Sequence[Frame], events))

    def _write(self, events: Sequence[Event]) -> None:
        if not events:
            return
        self.has_output = True
        if self.writer is None:
            show_frames(cast(Sequence[Frame], events), self._console)
        else:
            self._stream.write(self._encode(events))


class _FileProgress:
    """Progress through files, each weighed by its size."""

    def __init__(self, console: Console, files: list[Recording], shown: bool) -> None:
        self.progress = bar(console, TextColumn("{task.percentage:3.0f}%"), shown=shown)
        self._sizes = {file: _size(file) for file in files}
        self._task = self.progress.add_task(self._label(0), total=sum(self._sizes.values()))
        self._files = self._bytes = 0

    def within(self, file: Recording, share: float) -> None:
        self.progress.update(self._task, completed=self._bytes + self._sizes.get(file, 0) * min(share, 1))

    def finish(self, file: Recording) -> None:
        self._files += 1
        self._bytes += self._sizes[file]
        self.progress.update(self._task, completed=self._bytes, description=self._label(self._files))

    def _label(self, done: int) -> str:
        return f"{done:,} of {len(self._sizes):,} files"


def _size(file: Recording) -> int:
    try:
        return file.path.stat().st_size
    except OSError:
        return 0


def _paced(chunks: Iterator[Samples], rate: int) -> Iterator[Samples]:
    """The same sound in small pieces, each when it would have been spoken."""
    due, size = time.monotonic(), round(rate * _TICK_SECONDS)
    for chunk in chunks:
        for start in range(0, len(chunk), size):
            piece = chunk[start : start + size]
            due += len(piece) / rate
            time.sleep(max(due - time.monotonic(), 0))
            yield piece
