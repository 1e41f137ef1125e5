"""`slu-stream eval`: score a model, or saved frames, against a reference."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import orjson
import typer

import slu_stream
from slu_stream.commands import options
from slu_stream.commands.eval_inputs import Inputs, read_reference, relaxed_names
from slu_stream.commands.messages import say
from slu_stream.errors import SluError
from slu_stream.formats import CORPUS_FORMATS, FORMATS
from slu_stream.formats.output import open_output
from slu_stream.frames import Frame
from slu_stream.model import Model
from slu_stream.scoring import Score, score
from slu_stream.scoring.evaluation import Evaluation
from slu_stream.scoring.joining import relax
from slu_stream.scoring.report import render


def command(
    reference: Annotated[
        Path, typer.Argument(help="An annotated split, a corpus with a test split, or Rasa data.")
    ],
    model: options.Models = None,
    asr: Annotated[
        Path | None,
        typer.Option(
            "--asr", help="Tag this recogniser output: a file, or a folder with a file for each id."
        ),
    ] = None,
    audio: Annotated[
        Path | None, typer.Option("--audio", help="Listen to this folder, which has a recording for each id.")
    ] = None,
    frames: Annotated[Path | None, typer.Option("--frames", help="Score these saved frames.")] = None,
    against: Annotated[
        str | None,
        typer.Option("--against", help="A second system for a paired test: a file of frames, or a bundle."),
    ] = None,
    split: Annotated[
        str | None, typer.Option("--split", help="train, dev or test.", show_default="test, or the only one")
    ] = None,
    format: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            help=f"The format of the reference ({', '.join(CORPUS_FORMATS)}) or of --asr (as for tag). "
            "Give it twice for both.",
            show_default="by content",
        ),
    ] = None,
    relaxed: Annotated[
        bool, typer.Option("--relaxed", help="Drop MEDIA's specifiers from the system's concept names.")
    ] = False,
    skip_unknown: Annotated[
        bool, typer.Option("--skip-unknown", help="Leave out hypotheses whose ids the reference lacks.")
    ] = False,
    lang: Annotated[
        str | None,
        typer.Option("--lang", help="The words' language.", show_default="the bundle's, the corpus's, or en"),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Write JSON even to a terminal.")] = False,
    errors: Annotated[
        int,
        typer.Option("--errors", min=0, help="In a terminal, the rows and examples of each kind to show."),
    ] = 5,
    report: Annotated[Path | None, typer.Option("--report", help="Also write this HTML page.")] = None,
    asr_model: options.AsrModel = None,
    graph: options.Graph = None,
    threshold: options.Threshold = None,
    now: options.Now = None,
    timezone: options.Timezone = None,
    expect: options.Expect = None,
) -> None:
    """Score a model on manual text, recogniser output or audio, or score saved frames."""
    if sum(map(bool, (asr, audio, frames))) > 1:
        raise SluError("give only one of --asr, --audio and --frames")
    if frames and model:
        raise SluError(
            "--frames are scored as they are, without a model; to tag their words again, use --asr"
        )
    if frames and expect:
        raise SluError("--frames are scored as they are, so --expect would change nothing")
    corpus_format, asr_format = _formats(format or [], has_asr=asr is not None)
    if relaxed and corpus_format == "media-full":
        corpus_format = "media-relaxed"
    corpus = read_reference(reference, split, corpus_format)
    inputs = Inputs(
        corpus, options.context(now, timezone, expect, live=False), asr, asr_format, audio, skip_unknown
    )
    concepts = relaxed_names(reference, corpus) if relaxed else None

    def load(names: list[str] | str | None) -> Model:
        return slu_stream.load(names, asr_model=asr_model, threshold=threshold, graph=graph)

    loaded = None if frames else load(model)
    language = lang or (loaded.language if loaded else corpus.language) or "en"

    def scored(found: list[Frame]) -> Score:
        return score(
            corpus.test, [relax(frame, concepts) for frame in found] if concepts else found, language
        )

    with open_output(report, _files(reference, asr, frames, against)) if report else nullcontext() as page:
        main = scored(inputs.frames(loaded) if loaded else inputs.saved_frames(frames or Path()))
        manual = rival = None
        if loaded and (asr or audio) and inputs.has_manual_text:
            manual = scored(inputs.manual_frames(loaded))
        if against and Path(against).exists() and not Path(against).is_dir():
            rival = scored(inputs.saved_frames(Path(against)))
        elif against:
            rival = scored(inputs.frames(load(against)))
        system = f"{loaded.name} on {asr or audio or 'the manual text'}" if loaded else str(frames)
        evaluation = Evaluation(main, _label(reference), _label(system), manual, rival, _label(against or ""))
        if page:
            page.write(render(evaluation).encode())
    _print(evaluation, json or not sys.stdout.isatty(), errors)


def _formats(names: list[str], has_asr: bool) -> tuple[str | None, str | None]:
    """The reference's and the recogniser output's. A name that both have is taken for the latter."""
    corpus_format = asr_format = None
    for name in names:
        if has_asr and name in FORMATS and asr_format is None:
            asr_format = name
        elif name in CORPUS_FORMATS:
            corpus_format = name
        else:
            choices = dict.fromkeys([*CORPUS_FORMATS, *(FORMATS if has_asr else ())])
            raise SluError(f"unknown format {name!r}; choose from {', '.join(choices)}")
    return corpus_format, asr_format


def _files(*paths: Path | str | None) -> list[Path]:
    """Every file that may have been read. One of a split's files stands for the others too."""
    given = [Path(path) for path in paths if path]
    given += [path.parent for path in given if path.name.startswith("seq.")]
    return [
        file
        for path in given
        for file in (path.rglob("*") if path.is_dir() else [path])
        if file.suffix != ".html" or file == path
    ]


def _label(name: Path | str) -> str:
    return str(name).encode(errors="replace").decode()


def _print(evaluation: Evaluation, as_json: bool, errors: int) -> None:
    if not as_json:
        from slu_stream.commands.eval_view import show

        show(evaluation, errors)
        return
    if evaluation.score.missing:
        say(evaluation.coverage)
    with open_output(None) as stream:
        stream.write(orjson.dumps(evaluation.to_dict(), option=orjson.OPT_APPEND_NEWLINE))
