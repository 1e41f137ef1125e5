"""Options that several commands share."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from slu_stream.errors import SluError
from slu_stream.slots import Context, read_moment, read_zone

Models = Annotated[
    list[str] | None,
    typer.Option(
        "--model",
        "-m",
        help="A ready-made bundle (flights, flights-attention, flights-recnn, assistant-en, "
        "assistant-fr) or a folder. Give it more than once for a consensus.",
        show_default="flights",
    ),
]
AsrModel = Annotated[
    Path | None,
    typer.Option(
        "--asr-model",
        envvar="SLU_STREAM_ASR_MODEL",
        help="A Vosk model folder.",
        show_default="the official small model, downloaded once",
    ),
]
Graph = Annotated[
    bool | None,
    typer.Option(
        "--graph/--stock",
        help="Recognise with the bundle's own graph, or with Vosk's general one.",
        show_default="the bundle's choice",
    ),
]
Threshold = Annotated[
    float | None,
    typer.Option(
        "--threshold",
        min=0,
        max=1,
        help="The confidence that a frame needs to be ok. Higher gives fewer false accepts and more misses.",
        show_default="0.5",
    ),
]
Now = Annotated[
    str | None,
    typer.Option("--now", help="When the words were spoken, such as 2027-01-08T09:00, or 'now'."),
]
Timezone = Annotated[
    str | None, typer.Option("--timezone", help="The speaker's time zone, such as Europe/Paris.")
]
Expect = Annotated[
    str | None, typer.Option("--expect", help="The slot that was just asked for, which a bare answer fills.")
]
Intents = Annotated[
    list[str] | None, typer.Option("--intent", help="Allow only this intent. Give it once for each.")
]
Values = Annotated[
    list[str] | None,
    typer.Option(
        "--values", metavar="SLOT=FILE", help="More values for a slot, one on each line of the file."
    ),
]


def context(
    now: str | None,
    timezone: str | None,
    expect: str | None,
    intents: list[str] | None = None,
    values: list[str] | None = None,
    *,
    live: bool,
) -> Context:
    """The turn's context from its options. Only live audio is taken to be spoken at this moment."""
    zone = read_zone("--timezone", timezone) if timezone else None
    asked = Context("clock", zone, expect, _listed(values or []), intents or None)
    if now == "now" or (now is None and live):
        return asked
    return replace(asked, now=None if now is None else read_moment("--now", now))


def _listed(options: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for option in options:
        from slu_stream.formats.lines import read_lines

        slot, _, path = option.partition("=")
        if not (slot and path):
            raise SluError(f"--values: {option[:40]!r} is not a slot and a file, such as surname=names.txt")
        found.setdefault(slot, []).extend(line.strip() for _, line in read_lines(path) if line.strip())
    return found
