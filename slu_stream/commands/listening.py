"""The options of every command that listens: which model, in what context, and when a turn is over."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from slu_stream.commands import options
from slu_stream.model import Model, load
from slu_stream.slots import Context
from slu_stream.streaming.endpoint import Pauses

_USUAL = Pauses()


def _seconds(help: str, show_default: bool | str = True) -> Any:
    return typer.Option(
        min=0, metavar="SECONDS", help=help, show_default=show_default, rich_help_panel="Pauses"
    )


@dataclass(frozen=True, slots=True)
class Listening:
    model: options.Models = None
    asr_model: options.AsrModel = None
    graph: options.Graph = None
    threshold: options.Threshold = None
    now: options.Now = None
    timezone: options.Timezone = None
    expect: options.Expect = None
    intents: options.Intents = None
    values: options.Values = None
    short_pause: Annotated[
        float | None, _seconds("The silence that ends a complete sentence.", "as soon as possible")
    ] = _USUAL.short
    long_pause: Annotated[float, _seconds("The silence that ends an unfinished sentence.")] = _USUAL.long
    amend_window: Annotated[float, _seconds("Speech this soon after a turn goes on with it.")] = _USUAL.amend
    no_input: Annotated[float, _seconds("The wait for speech before a no_input event.")] = _USUAL.no_input
    max_turn: Annotated[float, _seconds("The longest turn.")] = _USUAL.max_turn
    dictation_pause: Annotated[float, _seconds("The silence that ends an unfinished number or spelling.")] = (
        _USUAL.dictation
    )

    def pauses(self) -> Pauses:
        return Pauses(
            self.short_pause,
            self.long_pause,
            self.amend_window,
            self.no_input,
            self.max_turn,
            self.dictation_pause,
        )

    def context(self, *, live: bool) -> Context:
        return options.context(self.now, self.timezone, self.expect, self.intents, self.values, live=live)

    def load(self) -> Model:
        return load(self.model, asr_model=self.asr_model, threshold=self.threshold, graph=self.graph)


def with_listening_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of `Listening` as an option, and gather them into the first parameter."""
    shared, (_, *own) = signature(Listening).parameters, signature(command).parameters.values()

    @wraps(command)
    def gathering(**given: Any) -> None:
        command(Listening(**{name: given.pop(name) for name in shared}), **given)

    parameters = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in (*shared.values(), *own)]
    gathering.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return gathering
