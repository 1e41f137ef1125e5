"""`slu-stream tag`: what a recogniser or a typist wrote, to frames."""

import signal
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from slu_stream.commands import options
from slu_stream.commands.messages import say
from slu_stream.commands.tag_batches import Pipeline, Tagged, Task, load_model
from slu_stream.errors import InputError, SluError
from slu_stream.formats.hypotheses import FORMATS, check_format, source_names
from slu_stream.formats.lines import display_name, is_stdin
from slu_stream.formats.output import open_output
from slu_stream.formats.writers import OutputFormat, Writer, format_for

if TYPE_CHECKING:
    from concurrent.futures import Executor


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Recogniser output or plain text; - is stdin.")
    ],
    model: options.Models = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format", help=f"The input's format: {', '.join(FORMATS)}.", show_default="by content"
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write here, and not to stdout.")
    ] = None,
    to: Annotated[
        OutputFormat | None,
        typer.Option("--to", help="The output's format.", show_default="by the name after -o, or else jsonl"),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Write JSON Lines even to a terminal.")] = False,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, max=256, help="Processes to tag in.")] = 1,
    threshold: options.Threshold = None,
    now: options.Now = None,
    timezone: options.Timezone = None,
    expect: options.Expect = None,
    intents: options.Intents = None,
    values: options.Values = None,
) -> None:
    """Turn recogniser output or plain text into frames, one for each utterance."""
    check_format(format)
    for file in files:
        if not is_stdin(file) and (Path(file).is_dir() or not Path(file).exists()):
            raise InputError(
                file, None, "is a folder; name its files" if Path(file).is_dir() else "no such file"
            )
    names, context = tuple(model or ()), options.context(now, timezone, expect, intents, values, live=False)
    loaded = load_model(names, threshold)
    loaded.check(context)
    is_viewed = not (output or to or json) and sys.stdout.isatty()
    writer = Writer.for_slots(to or ("jsonl" if json else format_for(output)), loaded.slots)
    task = Task(names, threshold, context, None if is_viewed else writer)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no draft of the output is left
    with _workers(jobs) as pool, open_output(output, files) as stream:
        stream.write(writer.header())
        results = _Results(stream)
        pipeline = Pipeline(task, results.take, pool, jobs)
        empty = []
        for file, source in zip(files, source_names(files), strict=True):
            try:
                if not pipeline.feed(file, source, format):
                    empty.append(display_name(file))
            except InputError as error:
                if output:  # what could be read is not the whole result, so it must not take the name
                    raise
                results.take(Tagged(b"", 0, [error]))
        pipeline.drain()
        if len(empty) == len(files) and output and output.is_file() and output.stat().st_size:
            raise InputError(", ".join(empty), None, f"holds no utterance, so {output} stays as it was")
        for name in empty:
            say(f"{name}: holds no utterance")
        if results.faults and not results.written:
            raise typer.Exit(1)
    if results.faults:
        raise SluError(f"{results.written:,} written, and {results.faults:,} left out for the reasons above")


def _workers(jobs: int) -> AbstractContextManager["Executor | None"]:
    if jobs == 1:
        return nullcontext()
    from slu_stream.commands.workers import processes  # slow to import

    return processes(jobs)


class _Results:
    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.written = self.faults = 0

    def take(self, tagged: Tagged) -> None:
        for error in tagged.errors:
            say(str(error))
        if isinstance(tagged.output, bytes):
            self.stream.write(tagged.output)
        else:
            from slu_stream.commands.view import show_frames

            show_frames(tagged.output)
        self.written += tagged.written
        self.faults += len(tagged.errors)
