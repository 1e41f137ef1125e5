"""The live view: finished turns scroll up, above the open turn and a level meter."""

import sys
from typing import Self

from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.segment import Segment
from rich.text import Text

from slu_stream.audio import RATE
from slu_stream.audio.level import SILENCE, clips, decibels
from slu_stream.batch import ChunkResult
from slu_stream.commands.messages import printable
from slu_stream.commands.view import render, show_frames, terminal
from slu_stream.frames import Frame

_FLOOR = -60.0  # dB at the left end of the meter
_FALL = 60.0  # dB a second


class LiveView:
    def __init__(self, console: Console | None = None) -> None:
        self._label, self._rate = "", RATE
        self._console = console or terminal()
        self._level, self._clipped, self._seconds = SILENCE, False, 0.0
        self._open: Frame | None = None
        self._live = Live(
            self,
            console=self._console,
            transient=True,
            refresh_per_second=10,
            redirect_stderr=sys.stderr.isatty(),
        )

    def __enter__(self) -> Self:
        self._live.start(refresh=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def begin(self, label: str, rate: int, seconds: float | None = 0.0) -> None:
        """Name what is heard from now on, and set the clock, or with None let it run on."""
        self._label, self._rate, self._level = label, rate, SILENCE
        if seconds is not None:
            self._seconds = seconds

    def show(self, step: ChunkResult) -> None:
        """The newest frame stays at the bottom, where it can still change, until it is settled."""
        seconds = len(step.samples) / self._rate
        self._seconds += seconds
        self._level = max(decibels(step.samples), self._level - _FALL * seconds)
        self._clipped = clips(step.samples)
        for event in step.events:
            if isinstance(event, Frame):
                self._open = event
        if not len(step.samples) or any(frame is self._open for frame in step.settled):
            self._open = None
        if step.settled:
            self._live.refresh()
            show_frames(step.settled, self._console)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if frame := self._open:
            # What scrolls off the top could not be redrawn, so a long turn shows only its end.
            lines = console.render_lines(render(frame, options.max_width), options, pad=False)
            for line in [*lines[-max(options.size.height - 3, 1) :], []]:
                yield from line
                yield Segment.line()
        yield self._meter(options.max_width)

    def _meter(self, width: int) -> Text:
        cells = min(max(width // 4, 6), 24)
        lit = round(cells * max(1 - self._level / _FLOOR, 0))
        minutes, seconds = divmod(int(self._seconds), 60)
        return Text.assemble(
            ("█" * lit, "red" if self._clipped else "green"),
            ("░" * (cells - lit), "dim"),
            (f" {self._level:3.0f} dB  {minutes}:{seconds:02}  {printable(self._label)}", "dim"),
            no_wrap=True,
            overflow="ellipsis",
        )
