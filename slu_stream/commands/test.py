"""`slu-stream test`: check what an application would receive, case by case."""

from pathlib import Path
from typing import Annotated, Any

import orjson
import typer

import slu_stream
from slu_stream.commands import options
from slu_stream.commands.progress import bar, downloads
from slu_stream.commands.verdict_view import show
from slu_stream.commands.view import terminal
from slu_stream.formats.output import open_output
from slu_stream.model import Model
from slu_stream.scoring.cases import Case, read_cases
from slu_stream.scoring.judging import Verdict, by_kind, check_cases, judge_case
from slu_stream.scoring.outcomes import Tally
from slu_stream.slots import Context


def command(
    files: Annotated[list[Path], typer.Argument(metavar="CASES...", help="JSON Lines or YAML files.")],
    model: options.Models = None,
    against: Annotated[
        str | None, typer.Option("--against", help="An earlier bundle: list the cases that changed.")
    ] = None,
    speak: Annotated[
        bool, typer.Option("--speak", help="Say the text cases with a synthesiser, and listen to them.")
    ] = False,
    voice: Annotated[
        str | None,
        typer.Option(
            "--voice",
            help="Speak in this flite voice (rms, slt, awb, kal16, kal), or in espeak:VOICE.",
            show_default="rms for English, else espeak-ng's",
        ),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Write one JSON object, with every case.")] = False,
    asr_model: options.AsrModel = None,
    graph: options.Graph = None,
    threshold: options.Threshold = None,
    now: options.Now = None,
    timezone: options.Timezone = None,
    expect: options.Expect = None,
    intents: options.Intents = None,
    values: options.Values = None,
) -> None:
    """Check what an application would receive. The exit status is 1 if a case fails."""
    cases = [case for file in files for case in read_cases(file)]
    context = options.context(now, timezone, expect, intents, values, live=True)
    loaded = slu_stream.load(model, asr_model=asr_model, threshold=threshold, graph=graph)
    rival = against and slu_stream.load(against, asr_model=asr_model, threshold=threshold, graph=graph)
    loaded.check(context)
    check_cases(loaded, cases)
    if speak and not voice:
        from slu_stream.audio.synthesis import usual_voice

        voice = usual_voice(loaded.language)
    verdicts = _judged(loaded, cases, voice, context)
    earlier = _judged(rival, cases, voice, context) if rival else []
    changes = [(old, new) for old, new in zip(earlier, verdicts, strict=False) if new.differs_from(old)]
    if json:
        changed = [new.to_dict() | {"before": old.to_dict()} for old, new in changes]
        result = _totals(loaded, verdicts) | {
            "voice": voice,
            "cases": [verdict.to_dict() for verdict in verdicts],
            "against": _totals(rival, earlier) | {"changed": changed} if rival else None,
        }
        with open_output(None) as stream:
            stream.write(orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE))
    else:
        show(verdicts, voice, against, earlier, changes)
    raise typer.Exit(0 if all(verdict.passed for verdict in verdicts) else 1)


def _judged(model: Model, cases: list[Case], voice: str | None, context: Context) -> list[Verdict]:
    if voice or any(case.audio for case in cases):
        with downloads():
            model.prepare()
    with bar(terminal(stderr=True)) as progress:
        tracked = progress.track(cases, description="Testing")
        return [judge_case(model, case, voice, context) for case in tracked]


def _totals(model: Model, verdicts: list[Verdict]) -> dict[str, Any]:
    return {
        "system": model.name,
        "failed": sum(not verdict.passed for verdict in verdicts),
        **Tally.of(verdicts).to_dict(),
        "kinds": {kind: tally.to_dict() for kind, tally in by_kind(verdicts).items()},
    }
