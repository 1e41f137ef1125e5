"""The options that say when a turn is over, for every command that listens."""

from typing import Annotated, Any

import typer

from slu_stream.streaming.endpoint import Pauses

USUAL = Pauses()
"""The defaults, as in `long_pause: LongPause = USUAL.long`."""


def _seconds(flag: str, help: str, show_default: bool | str = True) -> Any:
    return typer.Option(
        flag, min=0, metavar="SECONDS", help=help, show_default=show_default, rich_help_panel="Pauses"
    )


ShortPause = Annotated[
    float | None,
    _seconds("--short-pause", "The silence that ends a complete sentence.", "as soon as possible"),
]
LongPause = Annotated[float, _seconds("--long-pause", "The silence that ends an unfinished sentence.")]
Amend = Annotated[
    float,
    _seconds("--amend-window", "Speech this soon after a turn's last word goes on with it."),
]
NoInput = Annotated[float, _seconds("--no-input", "The wait for speech before a no_input event.")]
MaxTurn = Annotated[float, _seconds("--max-turn", "The longest turn.")]
