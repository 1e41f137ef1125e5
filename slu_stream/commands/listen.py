"""`slu-stream listen`: recordings and streams to frames, through the same path as the microphone."""

import signal
import sys
import uuid
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

import slu_stream
from slu_stream.asr.store import find_model
from slu_stream.audio.blocks import MAX_RATE, MIN_RATE
from slu_stream.audio.files import RAW_SUFFIXES, SUFFIXES
from slu_stream.audio.recordings import Recording, find_recordings
from slu_stream.batch import Job
from slu_stream.commands.listen_run import Run
from slu_stream.commands.listening import Listening, with_listening_options
from slu_stream.commands.messages import say
from slu_stream.commands.process import only_our_messages
from slu_stream.commands.progress import prepare
from slu_stream.commands.resume import Journal, stamp
from slu_stream.commands.workers import cluster, processes
from slu_stream.errors import SluError
from slu_stream.formats.lines import is_stdin
from slu_stream.formats.output import open_output
from slu_stream.formats.writers import Writer, format_for

_SIDES = {"left": 0, "right": 1}
_CLUSTER_AT_ONCE = 1000
_MANY_FILES = "Many files"


@with_listening_options
def command(
    listening: Listening,
    audio: Annotated[
        list[Path],
        typer.Argument(
            metavar="AUDIO...",
            readable=False,
            help="WAV, FLAC, MP3, M4A and the like, folders, or - for stdin.",
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="Write here: JSON Lines, or by the name's ending .csv or .conll."
        ),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Write JSON Lines even to a terminal.")] = False,
    events: Annotated[
        bool, typer.Option("--events", help="Write every event as JSON, not just each turn's last frame.")
    ] = False,
    realtime: Annotated[
        bool, typer.Option("--realtime", help="Go at the speed of speech; a terminal gets the live view.")
    ] = False,
    channel: Annotated[
        str | None,
        typer.Option(help="The channel to hear: left, right, or a number from 0.", show_default="all, mixed"),
    ] = None,
    rate: Annotated[
        int | None,
        typer.Option(min=MIN_RATE, max=MAX_RATE, help="The rate of raw 16-bit PCM.", show_default="16000"),
    ] = None,
    jobs: Annotated[
        int,
        typer.Option(
            "--jobs", "-j", min=1, max=256, help="Files to hear at once.", rich_help_panel=_MANY_FILES
        ),
    ] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Hear files on this Dask cluster.", rich_help_panel=_MANY_FILES),
    ] = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Go on with an unfinished run to -o.", rich_help_panel=_MANY_FILES),
    ] = False,
) -> None:
    """Turn recordings, or audio on stdin, into frames, one for each turn."""
    output = None if output and is_stdin(output) else output
    format = "jsonl" if json else format_for(output)
    _refuse(output is not None and output.suffix.lower() in SUFFIXES | RAW_SUFFIXES, "-o names an audio file")
    _refuse(resume and not _is_plain_file(output), "--resume needs -o FILE, beside which its journal is kept")
    _refuse(events and format != "jsonl", f"--events writes JSON Lines, not {format}")
    _refuse(realtime and (jobs > 1 or bool(scheduler)), "--realtime hears one file at a time")
    _refuse(jobs > 1 and bool(scheduler), "--jobs and --scheduler cannot be used together")
    job = Job(
        tuple(
            str(Path(name).absolute()) if scheduler and Path(name).is_dir() else name
            for name in listening.model or ()
        ),
        listening.asr_model and listening.asr_model.expanduser().absolute(),
        listening.threshold,
        listening.graph,
        listening.context(live=False),
        listening.pauses(),
        _channel(channel),
        rate,
        every_event=events,
        run=uuid.uuid4().hex,
    )
    job.model().check(job.context)
    is_viewed = sys.stdout.isatty() and not (output or json or events)
    run = Run(job, None if is_viewed else Writer.for_slots(format, job.model().slots), realtime)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no draft of the output is left
    recordings = find_recordings(audio, run.report, raw=rate is not None)
    if not recordings:
        raise typer.Exit(1)
    if scheduler:  # a worker has another working folder
        recordings = [one if one.is_stream else replace(one, path=one.path.absolute()) for one in recordings]
    _hear(run, recordings, output, min(jobs, len(recordings)), scheduler, resume)


def _hear(
    run: Run, recordings: list[Recording], output: Path | None, jobs: int, scheduler: str | None, resume: bool
) -> None:
    journal, complete = None, False
    has_earlier = output is not None and output.is_file() and output.stat().st_size > 0
    kept = f"{output} is left as it was"
    _refuse(has_earlier and run.faults > 0, f"{kept}, as an input is missing")
    if not scheduler:
        prepare(run.job.model())
    try:
        with only_our_messages(), ExitStack() as stack:
            if scheduler:
                run.use(stack.enter_context(cluster(scheduler)), _CLUSTER_AT_ONCE)
            elif jobs > 1:
                run.use(stack.enter_context(processes(jobs)), 4 * jobs)
            stream = stack.enter_context(open_output(output, [recording.path for recording in recordings]))
            if output and _is_plain_file(output):
                journal = Journal(output, _settings(run, local=not scheduler))
            run.hear(recordings, stream, journal, resume)
            _refuse(has_earlier and not run.has_output, f"{kept}, as there is no frame to write")
            _refuse(has_earlier and run.faults > 0 and not resume, f"{kept}; --resume would replace it")
            if run.faults and not (run.has_output or run.heard):
                raise typer.Exit(1)  # so that no empty output appears
        complete = not (run.faults or run.interrupted)
    finally:
        if journal is not None and journal.close(keep=not complete):
            say(f"the files that are done are kept in {journal.path}; --resume hears only the others")
    if run.faults:
        if 0 < run.heard < len(recordings):
            say(f"{run.heard:,} of {len(recordings):,} recordings were heard to the end")
        raise typer.Exit(1)
    if run.interrupted:
        raise typer.Exit(128 + signal.SIGINT)


def _settings(run: Run, local: bool) -> str:
    """All that a recording's output depends on, but for the recording."""
    job, model = run.job, run.job.model()
    folders = [*model.folders, Path(slu_stream.__file__)]  # an upgrade rewrites it
    if local:
        folders.append(find_model(model.language, job.asr_model))
    return repr((job, run.writer, [stamp(folder) for folder in folders]))


def _channel(name: str | None) -> int | None:
    if name is None:
        return None
    _refuse(not (name.isdecimal() or name in _SIDES), f"--channel: {name!r} is not left, right or a number")
    return _SIDES[name] if name in _SIDES else int(name)


def _is_plain_file(path: Path | None) -> bool:
    return path is not None and (path.is_file() or not path.exists())


def _refuse(wrong: bool, message: str) -> None:
    if wrong:
        raise SluError(message)
